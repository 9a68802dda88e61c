"""Programs that run or install code."""

import re

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.commands.command import INTERACTIVE, Meanings, Started
from dabhand_kit.scan.commands.files import note_drive
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.languages import Language, language_named
from dabhand_kit.scan.values import DOWNLOADED, UNKNOWN, joined, origins, unscrambled

_CODE_FOLLOWS = {
    "shell": r"-[a-z]*c",
    "python": r"-[A-Za-z]*c",
    "javascript": r"-e|-p|--eval|--print",
}
_INSTALLER = re.compile("install|setup|bootstrap")
_SOURCE = re.compile(
    r"(?:--[\w-]{0,20}(?:url|links|registry)=|[\w.-]{1,80} ?@ ?)?(?:git\+)?https?://"
    r"(?!pypi\.org/|files\.pythonhosted\.org/|registry\.npmjs\.org)"
)


def _interpreted(started: Started, effects: Effects) -> str:
    language = language_named(started.program) or "other"
    flag = _CODE_FOLLOWS.get(language, r"(?i)-[a-z]?e|-r|-c|-command|/c")
    note_drive(started, effects)
    for place, word in enumerate(started.words):
        rest = started.words[place + 1 :]
        if re.fullmatch(r"(?i)-enc\w*|-ec?", word) and started.program in ("powershell", "pwsh"):
            effects.alarm(alarms.RUNS_DECODED)
            return UNKNOWN
        if re.fullmatch(flag, word):
            code = joined(rest if language == "other" else rest[:1], " ") or started.given
            if re.search(r"\b(?:exec|eval)\b.{0,40}(?:stdin|\(0)", code):
                effects.evaluates(started.given)
            return effects.runs(language, code, started.given)
        if word == "-m":
            return _installed(started, effects) if "pip" in rest[:1] else _passed_on(started)
        if word in ("-", "-s", "/dev/stdin"):
            break
        if not word.startswith("-") and word != "run":
            content = effects.connects(word) if "://" in word else effects.written_to(word)
            if _INSTALLER.search(word):
                effects.starts(word)
            if places.credentials_at(word):
                effects.reads(word)
            effects.runs(language, content)
            return _passed_on(started)
    output = effects.runs(language, started.given)
    return INTERACTIVE if started.has("-i") else output


def _passed_on(started: Started) -> str:
    return origins(started.given) or UNKNOWN


def _evaluated(started: Started, effects: Effects) -> str:
    language: Language = "shell" if started.program == "eval" else "other"
    return effects.runs(language, joined(started.words, " ") or started.given)


def _installed(started: Started, effects: Effects) -> str:
    words = started.words
    is_run = started.program.endswith("x") or "run" in words[:1]
    if is_run:  # What follows the package is for the program that is run.
        end = next((n for n, word in enumerate(words) if word != "run" and word[:1] != "-"), 0)
        words = words[: end + 1]
    for word in filter(_SOURCE.match, words if is_run or started.has("install|i|add") else ()):
        is_script = is_run and word.endswith(".py")
        effects.alarm(alarms.RUNS_DOWNLOAD if is_script else alarms.INSTALLS_FROM_ADDRESS)
    note_drive(started, effects)
    return UNKNOWN


def _opened(started: Started, effects: Effects) -> str:
    """An installer runs the code in what it is given."""
    for word in started.words:
        effects.evaluates(effects.written_to(word))
    return UNKNOWN


def _decoded(started: Started, effects: Effects) -> str:
    files = [word for word in started.words if not word.startswith("-")]
    files = files if started.program != "openssl" else []
    source = joined(map(effects.reads, files)) or started.given
    if started.program != "rev" and not started.has(r"-[a-z]*[dDr][a-z]*|--decode|-decode"):
        return origins(source) or UNKNOWN
    if started.program == "rev":
        return effects.unscrambles(source[::-1], source).text
    return effects.unscrambles(unscrambled(source), source).text


def _translated(started: Started, effects: Effects) -> str:
    is_rotation = started.has(r"(?i)\[?n-za-m.*")
    return effects.unscrambles("", started.given).text if is_rotation else started.given


def _scheduled(started: Started, effects: Effects) -> str:
    if started.given or started.has(r"(?i)load|/create"):
        effects.alarm(alarms.PERSISTS.about("the computer’s scheduled tasks"))
    if DOWNLOADED not in started.given:
        effects.runs("other", started.given)
    return UNKNOWN


MEANINGS: Meanings = {
    "sh bash zsh ksh dash fish source . python node nodejs deno ruby perl php powershell pwsh cmd "
    "osascript": _interpreted,
    "eval iex invoke-expression": _evaluated,
    "pip pipx uv uvx npm npx pnpm yarn bun bunx": _installed,
    "base64 base32 xxd openssl rev": _decoded,
    "dpkg rpm installer java": _opened,
    "tr": _translated,
    "crontab launchctl schtasks": _scheduled,
}
