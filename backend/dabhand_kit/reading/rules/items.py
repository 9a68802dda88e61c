"""The items of a list, and where the list ends."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dabhand_kit.reading.numbers import NotANumber, read_number
from dabhand_kit.reading.rules.labels import QUANTITY, Labels, is_label, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search

_TOTALS = {"total", "subtotal", "sum"}
_AROUND_A_TOTAL = QUANTITY | _TOTALS | {"grand", "sub", "of", "the", "top", "above", "listed"}


@dataclass(frozen=True)
class Piece:
    text: str
    row: Row
    column: int | None = None


Item = tuple[Piece, ...]
"""One piece for each column of the list's field, in their order."""


def is_total(name: str, columns: Sequence[Labels]) -> bool:
    found = {word for word in words(name) if not word.isdigit()}
    own = _AROUND_A_TOTAL.union(*(column.vocabulary for column in columns))
    return bool(found & _TOTALS or "all" in found) and found <= own and found != {"all"}


def length_of(
    entries: Sequence[tuple[str, str, bool]], columns: Sequence[Labels], search: Search
) -> tuple[int, int]:
    """How many entries are items, and how many belong to the list once its total is counted.

    Each entry is a name, a figure, and whether a gap comes before it.
    Spreadsheets and plain text often go straight on from a list to other labelled values.
    """
    gaps_tell = len(entries) < 3 or not all(gap for _, _, gap in entries[1:])
    last_gap = None
    for index, (name, figure, gap) in enumerate(entries):
        last_gap = index if gap and index and gaps_tell else last_gap
        is_another = search.is_any_label(name)
        if is_another and last_gap is not None:
            return last_gap, last_gap + (last_gap == index and _adds_up(entries[:index], figure))
        # No item is called what the list's own column of figures is.
        if is_total(name, columns) or (is_another and is_label(name, columns[1:])):
            return index, index + (is_total(name, columns) or _adds_up(entries[:index], figure))
    return len(entries), len(entries)


def _adds_up(entries: Sequence[tuple[str, str, bool]], total: str) -> bool:
    with suppress(NotANumber):
        parts = (read_number(figure, whole=True) for _, figure, _ in entries)
        return sum(parts) == read_number(total, whole=True)
    return False
