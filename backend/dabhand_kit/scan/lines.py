"""Turning a place in a text into a line."""

import re
from bisect import bisect_right
from functools import cached_property

from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.notes import Finding


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self._text))]

    def number_at(self, place: int) -> int:
        return bisect_right(self._starts, place)

    def place_of(self, finding: Finding) -> int:
        return self._starts[min(finding.line, len(self._starts)) - 1] + finding.column

    def finding(self, alarm: Alarm, place: int) -> Finding:
        number = self.number_at(place)
        return Finding(alarm, number, place - self._starts[number - 1])
