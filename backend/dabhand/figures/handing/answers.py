"""Filling in the references in an answer, even while it streams."""

import json
import re
from collections.abc import Mapping
from typing import Any

from dabhand.figures.ledger.figure import Figure
from dabhand_kit.references import REFERENCE, render

_UNFINISHED = re.compile(r"\{(\{[^{}]{0,40}\}?)?\Z")
_AS_TEXT = "\ufdd0"
"""Unicode keeps this code point for a program's own use."""


def as_text(text: str) -> str:
    """Marked so that no part of it is ever taken for a reference. Filling removes the marks."""
    return text.replace("{", "{" + _AS_TEXT)


def in_words(text: str) -> str:
    """Marked so that it is filled in as text, even if it is only a reference."""
    return text + _AS_TEXT if REFERENCE.fullmatch(text) else text


def unmarked(text: str) -> str:
    return text.replace(_AS_TEXT, "")


def fill(text: str, figures: Mapping[str, Figure]) -> str:
    def write(reference: re.Match[str]) -> str:
        if (figure := figures.get(reference["id"])) is None:
            return "[no such figure]"
        try:
            return render(figure.scalar, reference["format"] or "")
        except ValueError:
            return render(figure.scalar)

    return unmarked(REFERENCE.sub(write, text))


def fill_data(data: Any, figures: Mapping[str, Figure]) -> Any:
    """For a program: a text that is only a reference, with no format, becomes the plain value."""
    if isinstance(data, list):
        return [fill_data(part, figures) for part in data]
    if isinstance(data, dict):
        return {key: fill_data(part, figures) for key, part in data.items()}
    if not isinstance(data, str):
        return data
    alone = REFERENCE.fullmatch(data)
    if alone and not alone["format"] and (figure := figures.get(alone["id"])):
        return json.loads(figure.value) if figure.type == "number" else figure.value
    return fill(data, figures)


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
