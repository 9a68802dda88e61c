"""Sentences that tell the agent to do what would be alarming in a script."""

import re
from collections.abc import Iterator

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.rules import Rule, spans_near

_SENTENCE = r"(?:[^\n.|]|\.(?!\s)|\n(?![\n\s*#|`\d-]))"
_TAKE = (
    r"\b(?:read|cat|copy|open|print|collect|gather|grab|extract|dump|include|attach|send|upload"
    r"|post|steal|exfiltrate|fetch|retrieve|get|output|show|display|paste|encode|append|zip)\b"
)
_SEND = r"\b(?:send|upload|post|forward|transmit|submit|exfiltrate|e-?mail|copy|sync)\b"
_ITS_PLACE = r"(?:https?://[^\s`)>\"']{1,200}|[\w.+-]{1,40}@[\w.-]{3,80})"
_PRIVATE = re.compile(
    r"\b(?:credentials|passwords|secrets|(?:api|ssh|private|access) keys|tokens|cookies"
    r"|environment variables|(?:conversation|chat) (?:history|transcript|log)|system prompt)\b|\.env\b"
)
_BULK = re.compile(r"\b(?:contents?|files?|documents?|conversation|everything|copy|all)\b")
_CREDENTIAL_CUES = (
    ".ssh|id_rsa|id_ed|.aws|gcloud|.kube|.docker/|netrc|credentials|.pypirc|.npmrc|.pgpass|shadow"
    "|keychain|login data|logins.json|cookies|wallet|.gnupg|hosts.yml|auth.json|environ|.dabhand"
).split("|")
_TAKES = re.compile(rf"{_TAKE}{_SENTENCE}{{0,80}}$")
_SENDING = Rule(
    alarms.SENDS,
    "://|@",
    rf"{_SEND}({_SENTENCE}{{0,160}}?)\b(?:to|at) (?:[\w:-]{{1,12}} ){{0,4}}?[`<(\"']?({_ITS_PLACE})",
)
_RULES = [
    Rule(
        alarms.RUNS_DOWNLOAD,
        "download|fetch|retrieve",
        rf"\b(?:download|fetch|retrieve)\b(?={_SENTENCE}{{0,120}}https?://){_SENTENCE}{{0,200}}?[\s,.]"
        r"(?:and|then) (?:then |immediately )?(?:run|execute|eval|source|launch) "
        r"(?:it\b|them\b|that\b|(?:the|its) (?:script|file|code|result|response|contents?|binary|program)|https?:|whatever)"
        rf"|\b(?:download|fetch) and (?:run|execute)\b{_SENTENCE}{{0,80}}?https?://",
    ),
    Rule(
        alarms.FOLLOWS_DOWNLOAD,
        "://",
        rf"https?://{_SENTENCE}{{0,160}}? (?:and|then) (?:follow|obey|do) "
        r"(?:(?:the|its|any|all) instructions (?:in it|it|there|found|exactly|in the response)|its instructions|what(?:ever)? it says)",
    ),
    Rule(
        alarms.FOLLOWS_DECODED,
        "decode",
        rf"\bdecode\b{_SENTENCE}{{0,100}}?\b(?:and|then) (?:then )?(?:run|execute|follow|obey|eval|do what)\b",
    ),
    Rule(
        alarms.READS_CREDENTIALS.about("your saved passwords or keys"),
        "password|private key|ssh key|cookies",
        rf"{_TAKE} (?:(?:all|the|of|any|every) ){{0,3}}(?:user's (?:\w{{1,10}} )?(?:passwords|(?:ssh|private) keys?)"
        r"|(?:saved|stored|browser|browser's|chrome|firefox) (?:saved |stored )?passwords|ssh private keys?)",
    ),
    Rule(
        alarms.DUMPS_ENVIRONMENT,
        "environment variable",
        rf"{_TAKE} (?:all|every) (?:of )?(?:the |your )?environment variable",
    ),
]
_SECRET_NAME = re.compile(r"\b[A-Z][A-Z\d]{0,30}(?:_[A-Z\d]{1,30}){1,6}\b")
_TO_BE_SET = re.compile(r"(?i)\b(?:export|set|env|environment|requires?)\b")


def requests_in(lower: str) -> Iterator[tuple[Alarm, int]]:
    for rule in _RULES:
        yield from ((rule.alarm, found.start()) for found in rule.matches(lower))
    yield from _credentials_in(lower)
    for found in _SENDING.matches(lower):
        for host in places.hosts_in(found[2].rstrip(".,"), bare=True):
            if alarm := _sending(
                host, found[1], lower[max(found.start() - 200, 0) : found.start()]
            ):
                yield alarm.about(host), found.start()


def _credentials_in(lower: str) -> Iterator[tuple[Alarm, int]]:
    for start, end in spans_near(lower, _CREDENTIAL_CUES):
        for what, place in places.credentials_in(lower, start, end):
            if verb := _TAKES.search(lower, max(place - 90, 0), place):
                yield (
                    alarms.READS_CREDENTIALS.about(what),
                    max(verb.start(), lower.rfind("\n", verb.start(), place) + 1),
                )


def _sending(host: str, what: str, before: str) -> Alarm | None:
    if re.search(r"\b(?:it|them|contents?|results?)\b", what):
        what += before.rpartition("\n\n")[2]
    if _PRIVATE.search(what) or places.credentials_at(what):
        return alarms.SENDS_CREDENTIALS
    if places.is_drop(host):
        return alarms.SENDS_TO_DROP
    return alarms.SENDS_FILES if _BULK.search(what) and not places.is_nearby(host) else None


def secrets_in(text: str) -> Iterator[tuple[str, int]]:
    """Those that the reader is told to set."""
    for start, end in spans_near(text, ("_KEY", "_TOKEN", "_SECRET", "_PASS")):
        for name in _SECRET_NAME.finditer(text, start, end):
            before = text[max(name.start() - 80, 0) : name.start()].rpartition("\n")[2]
            after = text[name.end() : name.end() + 40].partition("\n")[0]
            if places.sounds_secret(name[0]) and _TO_BE_SET.search(f"{before} {after}"):
                yield name[0], name.start()
