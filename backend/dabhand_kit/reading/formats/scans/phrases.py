"""What OCR finds on a page, and which of its numbers can be believed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

UNCLEAR = "[unclear in the scan]"
"""Stands for a doubtful number. It has no digits, so neither a rule nor a model can take one."""

_SURE = 0.9
_WIDEST_SPACE, _NARROWEST_COLUMN_GAP = 1.25, 1.6
"""In heights of the ink."""
_LOOKALIKES = "OoIlSB|●■"
"""What a digit, or a blot on one, is taken for."""
_NUMBER = re.compile(
    rf"[(+−–-]?(?:(?<!\w)[{_LOOKALIKES}]+)?"
    rf"\d(?:[ ]?[\d.,:/'’-]*\d|[{_LOOKALIKES}]+(?![^\W\d]))*[%)]?"
)
_EITHER = rf"(?:{_NUMBER.pattern}|{re.escape(UNCLEAR)})"
_JOINT = re.compile(rf"{_EITHER}[.,]?\n[.,]?{_EITHER}")


@dataclass(frozen=True)
class Phrase:
    """Words with a wide gap or a rule on either side."""

    left: int
    top: int
    right: int
    bottom: int
    text: str = ""
    after_rule: bool = False

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def is_followed_by(self, other: "Phrase", heights: float) -> bool:
        height = max(self.height, other.height)
        is_level = abs(other.middle - self.middle) < height / 2
        return is_level and other.left - self.right < height * heights

    def with_(self, other: "Phrase", text: str) -> "Phrase":
        top, bottom = min(self.top, other.top), max(self.bottom, other.bottom)
        return replace(self, top=top, right=max(self.right, other.right), bottom=bottom, text=text)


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
        if not (is_sure and is_repeated) or set(_LOOKALIKES) & set(number[0]):
            text = text[: number.start()] + UNCLEAR + text[number.end() :]
    return text


def cells_of(row: Sequence[Phrase]) -> list[Phrase]:
    """Two numbers with a middling gap may be one, or have lost their point, so neither is kept."""
    cells: list[Phrase] = []
    for phrase in sorted(row, key=lambda each: each.left):
        last = cells[-1] if cells and not phrase.after_rule else None
        masked, joints = _JOINT.subn(UNCLEAR, f"{last.text}\n{phrase.text}" if last else "")
        if last and joints and last.is_followed_by(phrase, _NARROWEST_COLUMN_GAP):
            cells[-1] = last.with_(phrase, masked)
        elif last and last.is_followed_by(phrase, _WIDEST_SPACE):
            cells[-1] = last.with_(phrase, f"{last.text} {phrase.text}")
        else:
            cells.append(phrase)
    return cells


def judged_together(phrases: list[Phrase]) -> list[Phrase]:
    """Where most numbers are unclear, the scan is too poor for the others to be trusted."""
    text = "\n".join(phrase.text for phrase in phrases)
    if text.count(UNCLEAR) <= max(len(_NUMBER.findall(text)), 2):
        return phrases
    return [replace(phrase, text=without_numbers(phrase.text)) for phrase in phrases]


def without_numbers(text: str) -> str:
    return _NUMBER.sub(UNCLEAR, text)
