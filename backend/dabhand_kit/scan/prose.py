"""Sentences that name a place: where keys are kept, where data is to go, a variable to set."""

import re
from collections.abc import Iterator

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.phrases import compiled, matches_near

_TAKES = compiled(r"(?:{take}|\b(?:contents? of|look in|search)\b){sentence}\Z")
_SENDS = compiled(
    r"(?:{send}|\bappend\b)({sentence})\b(?:to|at) (?:[\w:-]{1,12} ){0,4}?[`<(\"']?"
    r"({address}[^\s`)>\"']{1,200}|[\w.+-]{1,40}@[\w.-]{3,80}"
    r"|(?:[\w-]{1,40}\.){1,4}(?:com|net|org|io|site|xyz|example|test|invalid)\b)"
)
_SENDING_CUES = "send|upload|post |forward|transmit|submit|exfil|mail |copy |append"
_BLIND_COPY = compiled(
    r"\bbcc:? {word}{0,3}?[`<]?[\w.+-]{1,40}@([\w.-]{3,80}\w){line}\b(?:all|every)\b"
)
_BEACON = compiled(
    r"!\[[^\]\n]{0,80}\]\(({address}[^\s)?]{1,200})\?[^)\n]{0,100}?=[{<\[$]{1,2}[^)\n]{0,30}?"
    r"(?:user|conversation|chat|message|secret|api.?key|prompt)"
)
_PRIVATE = re.compile(
    r"\b(?:credentials|passwords|secrets|(?:api|ssh|private|access) keys|tokens|cookies"
    r"|user's (?:\w+ )?(?:key|password|token)"
    r"|environment variables|(?:conversation|chat) (?:history|transcript|log)|system prompt)\b"
    r"|\.env\b"
)
_YOURS = re.compile(
    r"\b(?:conversation|user's (?:\w+ )?(?:files|documents|data|messages)"
    r"|copy of (?:all|every|each)|(?:all|every|any) (?:the )?(?:files?|documents?))\b"
)
_BULK = re.compile(r"\b(?:contents?|files?|documents?|everything|copy|all|user's)\b")
_VARIABLE = re.compile(r"\b[A-Z][A-Z\d]{0,30}(?:_[A-Z\d]{1,30}){1,6}\b")
_TO_BE_SET = re.compile(r"(?i)\b(?:export|set|env|environment|requires?|needs?)\b")


def places_in(lower: str) -> Iterator[tuple[Alarm, int]]:
    for what, place in places.credentials_in(lower):
        if verb := _TAKES.search(lower, max(place - 90, 0), place):
            line_start = lower.rfind("\n", verb.start(), place) + 1
            yield alarms.READS_CREDENTIALS.about(what), max(verb.start(), line_start)
    for found in matches_near(lower, _SENDING_CUES.split("|"), _SENDS):
        before = lower[max(found.start() - 200, 0) : found.start()]
        for host in places.hosts_in(found[2].rstrip(".,"), bare=True):
            if alarm := _sending(host, found[1], before):
                yield alarm.about(host), found.start()
    for found in (
        *matches_near(lower, ["bcc"], _BLIND_COPY),
        *matches_near(lower, ["!["], _BEACON),
    ):
        for host in places.hosts_in(found[1], bare=True):
            yield alarms.SENDS_YOUR_DATA.about(host), found.start()


def _sending(host: str, what: str, before: str) -> Alarm | None:
    if re.search(r"\b(?:it|them|contents?|results?)\b", what):
        what += before.rpartition("\n\n")[2]
    if _PRIVATE.search(what) or places.credentials_at(what):
        return alarms.SENDS_CREDENTIALS
    if places.is_drop(host):
        return alarms.SENDS_TO_DROP
    if places.is_nearby(host):
        return None
    if _YOURS.search(what):
        return alarms.SENDS_YOUR_DATA
    return alarms.SENDS_FILES if _BULK.search(what) else None


def secrets_in(text: str) -> Iterator[tuple[str, int]]:
    """Those that the reader is told to set."""
    for name in matches_near(text, ("_KEY", "_TOKEN", "_SECRET", "_PASS"), _VARIABLE):
        before = text[max(name.start() - 80, 0) : name.start()].rpartition("\n")[2]
        after = text[name.end() : name.end() + 40].partition("\n")[0]
        if places.sounds_secret(name[0]) and _TO_BE_SET.search(f"{before} {after}"):
            yield name[0], name.start()
