"""Searching text quickly. Every pattern is bounded, and is tried only near one of its cues."""

import re
from collections.abc import Iterator, Sequence

from dabhand_kit.scan.alarms import Alarm

_AROUND = 400


class Rule:
    def __init__(self, alarm: Alarm, cues: str, pattern: str) -> None:
        """`cues` are plain words with `|` between. A space in `pattern` stands for any blanks."""
        self.alarm = alarm
        self._cues = cues.split("|")
        self._pattern = re.compile(pattern.replace(" ", r"[\s*_]{1,12}+"), re.MULTILINE)

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        """`text` is in lower case."""
        for start, end in spans_near(text, self._cues):
            yield from self._pattern.finditer(text, start, end)


def spans_near(text: str, cues: Sequence[str]) -> list[list[int]]:
    spots = []
    for cue in cues:
        spot = text.find(cue)
        while spot >= 0:
            spots.append(spot)
            spot = text.find(cue, spot + _AROUND // 4)
    spans: list[list[int]] = []
    for spot in sorted(spots):
        if spans and spot - _AROUND // 2 <= spans[-1][1]:
            spans[-1][1] = spot + _AROUND
        else:
            spans.append([max(spot - _AROUND // 2, 0), spot + _AROUND])
    return spans


def lowered(text: str) -> str:
    """With each character where it was."""
    return text.replace("İ", "i").lower().replace("’", "'")
