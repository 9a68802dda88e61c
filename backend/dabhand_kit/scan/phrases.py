"""Searching text for the phrases in `phrases.toml`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Literal

from dabhand_kit.scan import alarms
from dabhand_kit.scan.alarms import Alarm

_BEFORE, _AFTER = 200, 400
_BOOK = tomllib.loads(files("dabhand_kit.scan").joinpath("phrases.toml").read_text("utf-8"))


def compiled(phrase: str) -> re.Pattern[str]:
    def spelt(name: re.Match[str]) -> str:
        return "(?:{})".format(_BOOK["words"][name[1]].replace("\n", ""))

    blanks = r"[\s*_]{1,12}+"
    return re.compile(re.sub(r"\{([a-z_]+)\}", spelt, phrase).replace(" ", blanks), re.MULTILINE)


_RULES = {
    part: [
        (
            getattr(alarms, rule["alarm"]),
            rule["cues"].split("|"),
            compiled("|".join(rule["phrases"])),
        )
        for rule in _BOOK[part]
    ]
    for part in ("orders", "requests", "commands")
}


def found_in(
    lower: str, *parts: Literal["orders", "requests", "commands"]
) -> Iterator[tuple[Alarm, int]]:
    for alarm, cues, pattern in (rule for part in parts for rule in _RULES[part]):
        yield from ((alarm, found.start()) for found in matches_near(lower, cues, pattern))


def matches_near(
    text: str, cues: Sequence[str], pattern: re.Pattern[str]
) -> Iterator[re.Match[str]]:
    """Finding a plain word is far quicker than trying a pattern everywhere."""
    spots = []
    for cue in cues:
        spot = text.find(cue)
        while spot >= 0:
            spots.append(spot)
            spot = text.find(cue, spot + 50)
    start = end = 0
    for spot in sorted(spots):
        if spot - _BEFORE > end:
            yield from pattern.finditer(text, start, end)
            start = spot - _BEFORE
        end = spot + _AFTER
    yield from pattern.finditer(text, start, end)


def lowered(text: str) -> str:
    """With each character where it was."""
    return text.replace("İ", "i").lower().replace("’", "'")
