"""Filling in the references in a chat answer while it streams."""

import re
from collections.abc import Mapping

from dabhand.figures.figure import Figure
from dabhand_kit.references import REFERENCE, render

_UNFINISHED = re.compile(r"\{(\{[^{}]{0,40}\}?)?\Z")


def fill(text: str, figures: Mapping[str, Figure]) -> str:
    def write(reference: re.Match[str]) -> str:
        if (figure := figures.get(reference["id"])) is None:
            return "[no such figure]"
        try:
            return render(figure.scalar, reference["format"] or "")
        except ValueError:
            return render(figure.scalar)

    return REFERENCE.sub(write, text)


class Filler:
    """Holds back what may be the start of a reference until the rest of it has come."""

    def __init__(self, figures: Mapping[str, Figure]) -> None:
        self._figures = figures
        self.held = ""

    def feed(self, text: str) -> str:
        text = self.held + text
        cut = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self.held = text[cut:]
        return fill(text[:cut], self._figures)
