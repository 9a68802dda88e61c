"""A document's lines as the rules see them: each under its title, and with its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, zip_longest
from typing import Self

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.fields import Field, Value
from dabhand_kit.reading.rules.scope import (
    FOR_COMPARISON,
    has_no_actuals,
    heads_other_figures,
    points_elsewhere,
)
from dabhand_kit.reading.rules.values import looks_like_value

BULLET = re.compile(r"(?:[-–*•·▪◦‣●○■]|\d{1,2}[.)])\s(?:\|\s)?")

_NUMBERED_WEEK = re.compile(r"(?:week|wk|kw) ?\d\d?|(?:\w+ )?[ws]-1", re.IGNORECASE)
_LEADS_IN = re.compile(r"^[^.]*\b(?:as follows|below)\.$")
_LONGEST_TITLE = 60
_LONGEST_LEAD_IN = 160


@dataclass(slots=True, eq=False)
class Row:
    line: Line
    cells: list[str]
    """A line of text is one cell. A list that has been read leaves its cells blank."""
    title: str
    """The nearest title above, or this row's own text if it is one."""
    is_title: bool
    elsewhere: bool
    """It stands under a title such as "Last week" or "Targets", or is quoted from older mail."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_one_cell(self) -> bool:
        return len(list(islice(filter(None, self.cells), 2))) == 1

    def overflows(self, width: int) -> bool:
        """Whether a number stands just past the headings, as when 1,204 was split at its comma."""
        return width > 0 and bool(re.fullmatch(r"\d[\d.,]*", self.cell(width)))

    def citing(self, value: str, quote: str | None = None, column: int | None = None) -> Value:
        return Value(value, self.line.locator, quote or self.line.text, self.line.ocr, cell=column)


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    row: Row
    column: int

    @classmethod
    def of(cls, row: Row, column: int) -> Self:
        return cls(row.cell(column), row, column)


def rows_in(lines: Sequence[Line], fields: Sequence[Field]) -> list[Row]:
    weekly = any("week" in field.name.lower() for field in fields)
    rows: list[Row] = []
    title, elsewhere, under_heading, level = "", False, False, 0
    for line, following in zip_longest(lines, lines[1:]):
        is_title = _is_title(line, following)
        if is_title:
            title = line.text.strip("| ")
            other = heads_other_figures(title, weekly=weekly) or _dates_others(title, rows)
            # A line that only looks like a title cannot end what a real heading began,
            # and nor can a subheading.
            if line.heading and not (under_heading and 0 < level < line.level):
                under_heading, level = other, line.level
            elsewhere = other or under_heading
        quoted = line.text.startswith("> ")
        rows.append(
            Row(line, list(line.cells or [line.text]), title, is_title, elsewhere or quoted)
        )
    return rows


def tables_in(rows: Sequence[Row]) -> Iterator[list[Row]]:
    for table, group in groupby(rows, key=lambda row: row.line.table):
        if table is not None:
            yield list(group)


def _is_title(line: Line, following: Line | None) -> bool:
    if line.heading:
        return True
    filled = [cell for cell in line.cells or [line.text] if cell]
    if len(filled) != 1 or len(text := filled[0]) > _LONGEST_LEAD_IN:
        return False
    if following and len(following.cells) < 2 and re.fullmatch(r"[\d., ]+", following.text):
        return False  # It is the label of the value below it.
    if text.endswith(":") or _NUMBERED_WEEK.fullmatch(text) or _brings_in_others(text):
        return True
    bare = re.sub(r"\([^()]*\)", "", text).strip()
    is_statement = ": " in bare or bare.endswith((".", "!", ",")) or bare[-1:].isdigit()
    ends_in_year = bool(re.fullmatch(r"[^:]* 20\d\d", bare))
    if len(bare) > _LONGEST_TITLE or BULLET.match(text) or looks_like_value(bare):
        return False
    return ends_in_year or not is_statement


def _dates_others(title: str, above: Sequence[Row]) -> bool:
    """Straight after "Forecast", "Week ending 8 November" begins nothing new."""
    before = above[-1] if above else None
    is_other = before and before.is_title and before.elsewhere and has_no_actuals(before.title)
    return bool(is_other and dates_in(title))


def _brings_in_others(text: str) -> bool:
    if text.endswith("."):
        return bool(_LEADS_IN.search(text)) and points_elsewhere(text)
    return bool(FOR_COMPARISON.match(text))
