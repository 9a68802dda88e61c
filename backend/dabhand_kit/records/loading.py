"""What a skill's `data` stands for: a file's path, an object of options, or a few rows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from dabhand_kit import figures
from dabhand_kit.host import Refused
from dabhand_kit.ledger.opening import opened
from dabhand_kit.names import index_of
from dabhand_kit.options import call
from dabhand_kit.reading.formats.members import content_at
from dabhand_kit.reading.numbers import DecimalMark
from dabhand_kit.records.columns import Column, Value, headings_of, mark_of, typed
from dabhand_kit.records.extractions import is_extraction, table_from
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import table_in, table_of
from dabhand_kit.records.tracing import filled_in, references_in, with_cells_of
from dabhand_kit.values import Unreadable

__all__ = ["Records", "index_of", "load"]

MOST_CELLS = 250_000


@dataclass(frozen=True)
class Records:
    columns: list[Column]
    notes: list[str]
    """What whoever asked for them should know."""
    source: figures.Table | None = None
    """If they were loaded as `traced` from a person's file: its table, for sums and groups."""
    headings: dict[str, str] = field(default_factory=dict)
    """What `source` calls each column."""

    @property
    def rows(self) -> list[tuple[Value, ...]]:
        return list(zip(*(column.values for column in self.columns), strict=True))

    def column(self, name: str) -> Column:
        return self.columns[index_of(name, [column.name for column in self.columns])]

    def total(self, name: str) -> str | None:
        """The reference of the sum of a column's numbers, if they can be traced."""
        column = self.column(name)
        numbers = [n for n, value in enumerate(column.values) if isinstance(value, Decimal)]
        if numbers and self.source is not None:
            rows, heading = self.source, self.headings[column.name]
            if column.note:
                rows = rows[rows[heading].notna()]
            return rows[heading].sum().ref()
        cells = [column.references[n] for n in numbers] if column.references else []
        if not cells or not all(cells):
            return None
        parts = [figures.get(cell) for cell in filter(None, cells)]
        if not all(isinstance(part.value, Decimal) for part in parts):
            return None
        return figures.total(parts).ref(label=f"Total of {column.name}")


def load(data: Any, only: Sequence[str] = (), *, traced: bool = False) -> Records:
    """With `only`, no other column can be at fault. Raises `ValueError`."""
    if not isinstance(data, dict):
        data = {"rows": data} if isinstance(data, list) else {"file": data}
    records: Records = call(_load, data, only, traced)
    return records


def _load(
    only: Sequence[str],
    traced: bool,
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
    written = _table(file, rows, sheet or list)
    table = filled_in(written)
    headings, mark = headings_of(table), decimal_mark or mark_of(table)
    names = columns if isinstance(columns, dict) else {name: name for name in columns or headings}
    if only:
        names = dict([*names.items()][index_of(name, [*names.values()])] for name in only)
    as_text = {index_of(name, headings) for name in text}
    loaded = []
    for old, new in names.items():
        number = index_of(old, headings)
        cells = [row[number] for row in table.rows]
        if number in as_text:
            column = Column(new, [cell or None for cell in cells])
        else:
            column = replace(typed(old, cells, mark, month_first), name=new)
        if traced:
            references = references_in([row[number] for row in written.rows])
            column = replace(column, references=references)
        loaded.append(column)
    notes = [*(column.note for column in loaded if column.note), *_notes_on(table, file)]
    records = Records(loaded, notes, headings={new: old for old, new in names.items()})
    if not traced or rows is not None or table.rows != written.rows:
        return records
    options = {"text": text, "decimal_mark": decimal_mark, "month_first": month_first}
    return _traced(records, file, sheets=[sheet or list], **options)


def _traced(records: Records, file: str, **options: Any) -> Records:
    """Rows that cannot be traced are still worth having, and `hand_over` will say so."""
    with suppress(Refused):
        source, about = opened([file], **options)
        if not about["is_made"]:
            records = replace(records, source=source)
            return replace(
                records, columns=with_cells_of(source, records.columns, records.headings)
            )
    return records


def _table(file: str, rows: Any, part: str | None) -> Table:
    try:
        if rows is not None:
            table = table_of(rows)
        elif is_extraction(content := content_at(Path(file))):
            table = table_from(Path(file), part)
        else:
            table = table_in(content, file, part)
    except (FileNotFoundError, IsADirectoryError):
        raise ValueError(f"There is no data file '{file}'.") from None
    except Unreadable as error:
        raise ValueError(f"'{file or 'data'}' {error}") from None
    if len(table.rows) * len(table.header) > MOST_CELLS:
        raise ValueError(
            f"'{file}' has more than {MOST_CELLS:,} cells. Summarise or split it first."
        )
    return table


def _notes_on(table: Table, file: str) -> list[str]:
    notes = []
    if table.has_total_row:
        notes.append(f"The total row of '{file}' was left out, so that it is not counted twice.")
    if table.header_row is None:
        notes.append(f"'{file}' seems to have no headings, so its columns were numbered.")
    return notes
