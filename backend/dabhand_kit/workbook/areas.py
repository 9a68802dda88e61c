"""Rectangles of cells, and how formulas write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from openpyxl.utils import column_index_from_string, get_column_letter

SHEET_PREFIX = r"(?:'(?P<quoted>(?:[^']|'')+)'|(?P<bare>[^\W\d][\w.]*))!"
CELLS = r"\$?[A-Z]{1,3}\$?[1-9]\d*(?::\$?[A-Z]{1,3}\$?[1-9]\d*)?"

_CORNERS = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d*)(?::\$?([A-Z]{1,3})\$?([1-9]\d*))?")


@dataclass(frozen=True)
class Area:
    """Counted from 1, with both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, text: str) -> "Area":
        if not (found := _CORNERS.fullmatch(str(text).upper())):
            raise ValueError(f"'{text}' is not a cell or a range, such as B2 or A1:D9.")
        left, right = map(column_index_from_string, (found[1], found[3] or found[1]))
        top, bottom = int(found[2]), int(found[4] or found[2])
        return cls(min(left, right), min(top, bottom), max(left, right), max(top, bottom))

    @property
    def ends(self) -> tuple[str, str]:
        return address(self.left, self.top), address(self.right, self.bottom)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    def holds(self, column: int, row: int) -> bool:
        return column in self.columns and row in self.rows

    def addresses(self) -> Iterator[str]:
        return (address(column, row) for row in self.rows for column in self.columns)

    def on(self, sheet: str) -> str:
        """As a chart or a name refers to it: 'Sales'!$A$2:$A$9."""
        fixed = re.sub(r"([A-Z]+)(\d+)", r"$\1$\2", str(self))
        return "'" + sheet.replace("'", "''") + f"'!{fixed}"

    def __str__(self) -> str:
        return ":".join(dict.fromkeys(self.ends))


def address(column: int, row: int) -> str:
    return f"{get_column_letter(column)}{row}"


def sheet_of(reference: re.Match[str]) -> str | None:
    """For a match of a pattern that has `SHEET_PREFIX` in it."""
    return reference["quoted"].replace("''", "'") if reference["quoted"] else reference["bare"]


def located(reference: str) -> tuple[str, Area] | None:
    """The sheet and area of a text such as Sales!$A$2:$A$9, if that is all that it is."""
    found = re.fullmatch(rf"=?{SHEET_PREFIX}(?P<cells>{CELLS})", reference.strip())
    return (sheet_of(found) or "", Area.of(found["cells"])) if found else None
