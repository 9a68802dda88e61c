"""A source table as Dabhand's reader left it: typed, and with the place of every cell."""

from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, model_validator

from dabhand_kit import formulas

Kind = Literal["number", "date", "text"]
Cell = Decimal | date | str | None
"""None is a blank. Among numbers or dates, a text is a cell that could not be read."""


class Column(BaseModel):
    """Each different cell is kept once, and `cells` says which of them each row has."""

    name: str
    number: int
    kind: Kind
    texts: list[str]
    values: list[str | None]
    cells: list[int]
    unreadable: set[int] = set()
    unit: str = ""
    """A currency, or "%"."""
    question: str = ""
    """What must be settled before it is used."""
    why_text: str = ""

    @cached_property
    def by_row(self) -> list[Cell]:
        typed = [
            self.texts[code] if code in self.unreadable else _typed(self.kind, value)
            for code, value in enumerate(self.values)
        ]
        return [typed[code] for code in self.cells]


class Contents(BaseModel):
    place: str
    rows: list[int]
    """Each one's number in the file."""
    locators: list[str]
    """Each row's, in a file that is no grid."""
    left_out: list[int]
    is_headed: bool
    ocr: bool
    columns: list[Column]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        lengths = {len(self.locators or self.rows), *(len(c.cells) for c in self.columns)}
        if not self.columns or lengths != {len(self.rows)}:
            raise ValueError("its columns differ in length")
        for column in self.columns:
            codes = range(min(len(column.texts), len(column.values)))
            if not all(code in codes for code in set(column.cells)):
                raise ValueError("a cell has no value")
        return self

    @property
    def sheet(self) -> str | None:
        _, is_sheet, name = self.place.partition("sheet ")
        return name if is_sheet and not self.locators else None

    def area(self, columns: list[Column], first: int = 0, last: int = -1) -> str:
        """From the row with one index to that with another: "sheet Sales, D2:D5001"."""
        if not self.rows:
            return self.place or "no rows"
        if self.locators:
            if first == last or len(self.rows) == 1:
                return self.locators[first]
            return self.place or f"{self.locators[first]} to {self.locators[last]}"
        numbers = [column.number for column in columns or self.columns]
        corners = (min(numbers), self.rows[first]), (max(numbers), self.rows[last])
        cells = ":".join(dict.fromkeys(f"{letters(column)}{row}" for column, row in corners))
        return f"{self.place}, {cells}" if self.place else cells

    def locator_of(self, index: int) -> str:
        """A whole row's, as a document's lines have it."""
        if self.locators:
            return self.locators[index]
        return ", ".join(filter(None, [self.place, f"row {self.rows[index]}"]))

    def texts_of(self, index: int) -> list[str]:
        return [column.texts[column.cells[index]] for column in self.columns]


def letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (letters(before) if before > 0 else "") + chr(ord("A") + last)


def _typed(kind: Kind, value: str | None) -> Cell:
    if value is None or kind == "text":
        return value
    if kind == "number":
        return formulas.number(value)
    return datetime.fromisoformat(value) if " " in value else date.fromisoformat(value)
