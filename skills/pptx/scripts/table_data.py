"""What a table says, from a data file or from the outline."""

from dataclasses import replace
from typing import Any

from dabhand_kit.outline.columns import columns_of
from dabhand_kit.outline.from_data import table_from
from dabhand_kit.outline.model import Table
from dabhand_kit.outline.parsing import parse_table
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
    group_by: str | None = None,
    per: Any = None,
    values: Any = None,
) -> Table:
    """With `data`, `total` names the columns to add up."""
    if data is not None:
        loaded = table_from(deck.notes, data, formats, total, group_by, per, values)
        header, rows, total = loaded["header"], loaded["rows"], loaded["total"]
    if not isinstance(header, list) or not isinstance(rows, list):
        raise ValueError("A table needs `data`, or else `header` and `rows`.")
    if len(rows) > _MOST_ROWS:
        raise ValueError(
            f"{len(rows):,} rows are too many for slides. Summarise them, or make a workbook."
        )
    table = parse_table({"header": header, "rows": rows, "total": total, "align": align})
    return replace(table, align=[column.alignment for column in columns_of(table)])
