"""The size of a page and its margins, in points."""

from dataclasses import dataclass

MILLIMETRE = 72 / 25.4


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    top: float = 22 * MILLIMETRE
    right: float = 22 * MILLIMETRE
    bottom: float = 22 * MILLIMETRE
    left: float = 22 * MILLIMETRE

    @property
    def text_width(self) -> float:
        return self.width - self.left - self.right


PAPERS = {"a4": Paper(595.28, 841.89), "letter": Paper(612, 792)}
