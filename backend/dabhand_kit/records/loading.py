"""What a skill's `data` stands for: a file's path, an object of options, or a few rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from openpyxl.utils.escape import unescape

from dabhand_kit.names import key
from dabhand_kit.options import call
from dabhand_kit.reading.formats.lines import tidy
from dabhand_kit.reading.numbers import DecimalMark
from dabhand_kit.records.columns import Column, Value, typed
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import table_in, table_of
from dabhand_kit.values import Unreadable, decimal_mark_of

MOST_CELLS = 250_000


@dataclass(frozen=True)
class Records:
    columns: list[Column]
    notes: list[str]
    """What whoever asked for them should know."""

    @property
    def rows(self) -> list[tuple[Value, ...]]:
        return list(zip(*(column.values for column in self.columns), strict=True))

    def column(self, name: str) -> Column:
        return self.columns[index_of(name, [column.name for column in self.columns])]


def load(data: Any, only: Sequence[str] = ()) -> Records:
    """With `only`, no other column can be at fault. Raises `ValueError`."""
    if not isinstance(data, dict):
        data = {"rows": data} if isinstance(data, list) else {"file": data}
    records: Records = call(_load, data, only)
    return records


def index_of(name: str, headings: list[str]) -> int:
    for spelt in (str, key):
        if spelt(name) in (known := [*map(spelt, headings)]):
            return known.index(spelt(name))
    raise ValueError(f"There is no column '{name}'. There are: {', '.join(headings)}.")


def _load(
    only: Sequence[str],
    file: str = "",
    rows: list[Any] | None = None,
    sheet: str | None = None,
    list: str | None = None,
    columns: Any = None,
    text: Any = (),
    decimal_mark: DecimalMark | None = None,
    month_first: bool | None = None,
) -> Records:
    if decimal_mark not in (None, ".", ","):
        raise ValueError('`decimal_mark` must be "." or ",".')
    table = _table(file, rows, sheet or list)
    headings = [*_distinct(table.header)]
    mark = decimal_mark or decimal_mark_of(cell for row in table.rows[:1000] for cell in row)
    names = columns if isinstance(columns, dict) else {name: name for name in columns or headings}
    if only:
        names = dict([*names.items()][index_of(name, [*names.values()])] for name in only)
    as_text = {index_of(name, headings) for name in text}
    loaded = []
    for old, new in names.items():
        number = index_of(old, headings)
        cells = [row[number] for row in table.rows]
        if number in as_text:
            loaded.append(Column(new, [cell or None for cell in cells]))
        else:
            loaded.append(replace(typed(old, cells, mark, month_first), name=new))
    notes = [column.note for column in loaded if column.note]
    if table.has_total_row:
        notes.append(f"The total row of '{file}' was left out, so that it is not counted twice.")
    if table.header_row is None:
        notes.append(f"'{file}' seems to have no headings, so its columns were numbered.")
    return Records(loaded, notes)


def _table(file: str, rows: Any, part: str | None) -> Table:
    if rows is None and not Path(file).is_file():
        raise ValueError(f"There is no data file '{file}'.")
    try:
        table = table_in(Path(file), part) if rows is None else table_of(rows)
    except Unreadable as error:
        raise ValueError(f"'{file or 'data'}' {error}") from None
    if len(table.rows) * len(table.header) > MOST_CELLS:
        raise ValueError(
            f"'{file}' has more than {MOST_CELLS:,} cells. Summarise or split it first."
        )
    return table


def _distinct(header: list[str]) -> Iterator[str]:
    """SharePoint writes a space in a heading as _x0020_."""
    seen = set()
    for number, heading in enumerate(header, 1):
        name = tidy(unescape(heading)) or f"Column {number}"
        while name.casefold() in seen:
            name = f"{name} ({number})"
        seen.add(name.casefold())
        yield name
