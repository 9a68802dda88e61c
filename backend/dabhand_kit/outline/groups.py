"""A data file's rows added up by group, as rows of references."""

from datetime import date
from typing import Any

from dabhand_kit import figures
from dabhand_kit.ledger.tables import Period
from dabhand_kit.options import call

COUNT = "Count"
"""Among `values`, it stands for the number of rows."""


def grouped(data: Any, by: str, per: Period | None, values: list[str]) -> list[list[str]]:
    """The headings, and then a row for each group. Raises `ValueError`."""
    if not isinstance(data, str | dict):
        raise ValueError("With `group_by`, `data` must be a file.")
    table: figures.Table = call(_opened, data if isinstance(data, dict) else {"file": data})

    def cell(rows: figures.Table, name: str) -> str:
        if name.casefold() == COUNT.casefold() and name not in table.columns:
            return rows.count().ref()
        return rows[name].sum().ref() if rows[name].count() > 0 else ""

    values = values or [COUNT]
    lines = (
        [_spoken(key, per), *(cell(rows, name) for name in values)]
        for key, rows in table.groupby(by, per)
    )
    return [[by, *values], *lines]


def _spoken(key: str, per: Period | None) -> str:
    is_a_month = per == "month" and key[0].isdigit()
    return f"{date.fromisoformat(f'{key}-01'):%B %Y}" if is_a_month else key


def _opened(
    file: str | list[str],
    sheet: str | None = None,
    text: Any = (),
    decimal_mark: Any = None,
    month_first: bool | None = None,
) -> figures.Table:
    return figures.table(
        file, sheet=sheet, text=text, decimal_mark=decimal_mark, month_first=month_first
    )
