"""The words that name a cell's row. They hold no figure, so they last when one changes."""

from collections.abc import Iterable

from dabhand_kit.handing.numbers import figures_in

_MOST_LABELS = 6


def is_a_label(text: str) -> bool:
    return bool(text) and "{{" not in text and next(figures_in(text), None) is None


def labels_in(cells: Iterable[str]) -> list[str]:
    return [text for text in cells if is_a_label(text)][:_MOST_LABELS]
