"""What OCR finds on a page, and which of its numbers can be believed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

UNCLEAR = "[unclear in the scan]"
"""Stands for a doubtful number. It has no digits, so neither a rule nor a model can take one."""

_SURE = 0.9
_NUMBER = re.compile(
    r"[(+−–-]?(?:\b[OoIlSB|]+)?\d(?:[ ]?[\d.,:/'’-]*\d|[OoIlSB|]+(?![^\W\d]))*[%)]?"
)
_LOOKALIKE = re.compile(r"[OoIlSB|]")


@dataclass(frozen=True)
class Phrase:
    """Words with a wide gap or a rule on either side."""

    left: int
    top: int
    right: int
    bottom: int
    text: str = ""

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Guess:
    text: str
    confidences: Sequence[float]
    """One for each character."""


def believed(guess: Guess, second: Guess) -> str:
    """A number must be read with confidence, and alike from two different crops."""
    again = [number.replace(" ", "") for number in _NUMBER.findall(second.text)]
    numbers = [*_NUMBER.finditer(guess.text)]
    text = guess.text
    for index, number in reversed([*enumerate(numbers)]):
        scores = zip(number[0], guess.confidences[number.start() : number.end()], strict=True)
        is_sure = all(score >= _SURE for letter, score in scores if letter != " ")
        is_repeated = len(again) == len(numbers) and again[index] == number[0].replace(" ", "")
        if not (is_sure and is_repeated) or _LOOKALIKE.search(number[0]):
            text = text[: number.start()] + UNCLEAR + text[number.end() :]
    return text
