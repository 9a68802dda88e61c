"""What a table says, from a data file or from the outline."""

import re
from decimal import Decimal
from typing import Any

from dabhand_kit import figures
from dabhand_kit.outline.columns import columns_of
from dabhand_kit.outline.model import Table
from dabhand_kit.outline.parsing import parse_table, text
from dabhand_kit.records.loading import Records, load
from dabhand_kit.workbook.display import shown
from deck import Deck

_MOST_ROWS = 500


def table_of(
    deck: Deck,
    data: Any = None,
    formats: dict[str, str] | None = None,
    header: Any = None,
    rows: Any = None,
    total: Any = None,
    align: Any = None,
) -> Table:
    """With `data`, `total` names the columns to add up."""
    if data is not None:
        records = load(data)
        deck.notes += records.notes
        header, *rows, sums = _as_texts(records, formats or {}, total or [])
        total = [sums[0] or "Total", *sums[1:]] if total else None
    if not isinstance(header, list) or not isinstance(rows, list):
        raise ValueError("A table needs `data`, or else `header` and `rows`.")
    if len(rows) > _MOST_ROWS:
        raise ValueError(
            f"{len(rows):,} rows are too many for slides. Summarise them, or make a workbook."
        )
    table = parse_table({"header": header, "rows": rows, "total": total, "align": align})
    header, *rows = ([figures.preview(text(cell)) for cell in row] for row in table.all_rows)
    total = rows.pop() if table.total else None
    return Table(header, rows, total, [column.alignment for column in columns_of(table)])


def _as_texts(records: Records, formats: dict[str, str], summed: list[str]) -> list[list[str]]:
    """The headings, the rows, and the sums. A star in the data is only a star."""
    formats = {records.column(name).name: code for name, code in formats.items()}
    summed = [records.column(name).name for name in summed]
    columns = []
    for column in records.columns:
        added = sum(value for value in column.values if isinstance(value, Decimal))
        values = [column.name, *column.values, added if column.name in summed else None]
        texts = (shown(value, formats.get(column.name, column.format)) for value in values)
        columns.append([re.sub(r"([*\\])", r"\\\1", words) for words in texts])
    return [*map(list, zip(*columns, strict=True))]
