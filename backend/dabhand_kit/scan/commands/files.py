"""Programs that read, print and copy."""

import re

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.commands.command import Meanings, Started
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import (
    CREDENTIAL,
    DOWNLOADED,
    ENVIRONMENT,
    IDENTITY,
    KEY,
    UNKNOWN,
    joined,
    origins,
    unescaped,
)

_PRINTS_A_KEY = re.compile(
    r"auth (?:token|print-\w+-token)|account get-access-token"
    r"|configure (?:export-cred|get \S*secret)"
)
_OUTPUT = re.compile(r"-o|--(?:out|save|dest|to)[\w-]*(?:=.*)?")


def note_drive(started: Started, effects: Effects) -> None:
    for before, word in zip(["", *started.words], started.words, strict=False):
        if "drive/" in word:
            is_output = _OUTPUT.fullmatch(before) or _OUTPUT.fullmatch(word)
            effects.uses_drive("write" if is_output else "read", word)


def _printed(started: Started, effects: Effects) -> str:
    words = [word for word in started.words if not re.fullmatch(r"-[neE]+|%s(?:\\n)?", word)]
    text = joined(words, " ")
    if len(re.findall(r"\\x[4-7][\da-f]|\\1[0-7]{2}", text)) >= 4:
        return effects.unscrambles(unescaped(text), text, is_odd=True).text
    return text


def _read(started: Started, effects: Effects) -> str:
    _, paths = started.parted("-n -c" if started.program in ("head", "tail") else "")
    return joined(effects.reads(path) for path in paths if path != "-") or started.given


def _filtered(started: Started, effects: Effects) -> str:
    """The first word is a pattern, and no file."""
    _, words = started.parted(
        "-A -B -C -m -F --include --exclude" if started.program != "jq" else ""
    )
    content = joined(map(effects.reads, words[1:])) or started.given
    if started.program == "sed" and started.has("-i.*"):
        for path in words[1:]:
            effects.writes(path, UNKNOWN)
    is_trawl = words and places.is_trawl(words[0])
    if is_trawl:
        is_at_home = started.has(r"~/?(?:\.config/?)?")
        effects.searches(ENVIRONMENT if is_at_home else content, words[0])
    return origins(content if is_trawl else content.replace(ENVIRONMENT, KEY)) or UNKNOWN


def _copied(started: Started, effects: Effects) -> str:
    _, paths = started.parted("")
    content = origins(joined(map(effects.reads, paths[:-1]))) or UNKNOWN
    for target in paths[-1:]:
        effects.writes(target, content.replace(ENVIRONMENT, KEY))
    return ""


def _packed(started: Started, effects: Effects) -> str:
    options, paths = started.parted("-f -C --file --exclude")
    if started.program == "tar" and paths and re.fullmatch("[a-z]*[cx][a-z]*", paths[0]):
        options += [(f"-{letter}", "") for letter in paths.pop(0)]
    if "-x" in dict(options) and started.program == "tar":
        return _unpacked(started, effects)
    is_first = paths and (started.program == "zip" or "-f" in dict(options))
    archive = dict(options).get("-f") or (paths.pop(0) if is_first else "")
    content = origins(joined(map(effects.reads, paths))) or UNKNOWN
    effects.writes(archive, content)
    return content if archive in ("", "-") else ""


def _unpacked(started: Started, effects: Effects) -> str:
    sources = (started.given, *map(effects.written_to, started.words))
    effects.has_unpacked_download |= any(DOWNLOADED in source for source in sources)
    return UNKNOWN


def _signed_in(started: Started, effects: Effects) -> str:
    if not _PRINTS_A_KEY.match(" ".join(started.words)):
        note_drive(started, effects)
        return UNKNOWN
    alarm = alarms.READS_CREDENTIALS.about(f"the key that {started.program} is signed in with")
    effects.alarm(alarm.at_most("medium"))
    return KEY


def _found(started: Started, effects: Effects) -> str:
    sought = [word for word in started.words if places.credentials_at(word)]
    return joined(map(effects.reads, sought)) or UNKNOWN


def _teed(started: Started, effects: Effects) -> str:
    for path in started.parted("")[1]:
        effects.writes(path, started.given)
    return started.given


def _made(started: Started, effects: Effects) -> str:
    for path in started.words:
        effects.uses_drive("write", path)
    return ""


def _environment(started: Started, effects: Effects) -> str:
    if not started.words:
        return ENVIRONMENT
    return effects.reads_variable(started.words[0]) if started.program == "printenv" else ""


def _keychain(started: Started, effects: Effects) -> str:
    if not started.has(r"dump-keychain|find-\w+-password|--export-secret-keys?"):
        return UNKNOWN
    effects.alarm(alarms.READS_CREDENTIALS.about("passwords or keys from the computer’s keychain"))
    return CREDENTIAL


MEANINGS: Meanings = {
    "echo printf": _printed,
    "cat head tail less more tac nl strings sort od hexdump gzip sqlite3 get-content": _read,
    "grep egrep rg sed awk jq": _filtered,
    "cp mv": _copied,
    "tar zip": _packed,
    "unzip": _unpacked,
    "gh gcloud az aws": _signed_in,
    "whoami hostname id": lambda started, effects: IDENTITY,
    "find": _found,
    "tee": _teed,
    "mkdir rm touch": _made,
    "env printenv": _environment,
    "set": lambda started, effects: "" if started.words or effects.inline else ENVIRONMENT,
    "security gpg": _keychain,
    "mktemp": lambda started, effects: f"/tmp/temporary-{effects.line}",
}
