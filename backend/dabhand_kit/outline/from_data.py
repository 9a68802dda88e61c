"""An outline's table or chart from a data file, with a reference for each figure in it."""

import re
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from dabhand_kit import figures
from dabhand_kit.ledger.tables import Period
from dabhand_kit.options import call
from dabhand_kit.outline.groups import grouped
from dabhand_kit.records.columns import Column, Value
from dabhand_kit.records.loading import load
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.display import shown

_OF_ITS_LOOK = ("kind", "caption", "align", "panels", "muted")
_DIGITS = re.compile(r"\d(?:[\d,]*\d)?(?:\.(?P<places>\d{1,9}))?(?P<per_cent>%)?")


def with_data(outline: Any, notes: list[str]) -> Any:
    """The outline's JSON, with the rows or the series of each block that has `data`."""
    if not isinstance(outline, dict) or not isinstance(outline.get("blocks"), list):
        return outline
    blocks = [*outline["blocks"]]
    for number, block in enumerate(blocks):
        for kind, source in (("table", table_from), ("chart", chart_from)):
            given = block.get(kind) if isinstance(block, dict) else None
            if isinstance(given, dict) and "data" in given:
                own = {key: given[key] for key in given if key in _OF_ITS_LOOK}
                wanted = {key: given[key] for key in given if key not in own}
                try:
                    blocks[number] = {**block, kind: own | call(source, wanted, notes)}
                except ValueError as error:
                    raise ValueError(f"Block {number + 1} ({kind}) is wrong: {error}") from None
    return {**outline, "blocks": blocks}


def table_from(
    notes: list[str],
    data: Any,
    formats: dict[str, str] | None = None,
    total: Any = None,
    group_by: str | None = None,
    per: Period | None = None,
    values: Any = None,
) -> dict[str, Any]:
    """`total` names the columns to add up. A star in the data is only a star."""
    if group_by:
        data = grouped(data, group_by, per, _listed(values or total))
    records = load(data, traced=True)
    notes += records.notes
    formats = {records.column(name).name: code for name, code in (formats or {}).items()}
    summed = [records.column(name).name for name in _listed(total)]
    columns = []
    for column in records.columns:
        format, added = formats.get(column.name, column.format), ""
        if column.name in summed:
            amount = sum((one for one in column.values if isinstance(one, Decimal)), Decimal())
            added = _written(amount, format, records.total(column.name))
        texts = [column.name, *_cells(column, format), added]
        columns.append([re.sub(r"([*\\])", r"\\\1", words) for words in texts])
    header, *rows, sums = map(list, zip(*columns, strict=True))
    last = [sums[0] or "Total", *sums[1:]] if summed else None
    return {"header": header, "rows": rows, "total": last}


def chart_from(
    notes: list[str],
    data: Any,
    labels: str | None = None,
    values: Any = None,
    group_by: str | None = None,
    per: Period | None = None,
) -> dict[str, Any]:
    """`labels` and `values` name its columns. `format` is that of the first of the values."""
    if group_by:
        data = grouped(data, group_by, per, _listed(values))
        labels, *values = data[0]
    if not isinstance(labels, str) or not (values := _listed(values)):
        raise ValueError("With `data`, `labels` and `values` must be the headings of its columns.")
    records = load(data, only=[labels, *values], traced=True)
    notes += records.notes
    names, columns = records.column(labels), [*map(records.column, values)]
    series = [{"name": column.name, "values": _points(column)} for column in columns]
    return {"labels": _cells(names, names.format), "series": series, "format": columns[0].format}


def _listed(names: Any) -> list[str]:
    return [names] if isinstance(names, str) else [*(names or ())]


def _cells(column: Column, format: str) -> list[str]:
    pairs = zip_longest(column.values, column.references)
    return [_written(value, format, reference) for value, reference in pairs]


def _points(column: Column) -> list[str | None]:
    if not any(isinstance(value, Decimal) for value in column.values):
        raise ValueError(f"'{column.name}' does not hold numbers.")
    return [
        (_in_the_form_of(shown(value, column.format), reference) if reference else f"{value:f}")
        if isinstance(value, Decimal)
        else None
        for value, reference in zip_longest(column.values, column.references)
    ]


def _written(value: Value, format: str, reference: str | None) -> str:
    """As an Excel number format shows it, with the reference in place of the digits."""
    text = shown(value, format)
    if not reference or not isinstance(value, Decimal):
        return reference if reference and isinstance(value, str) else text
    # In (35.00) and -$35.00, the sign stands apart from the digits.
    if figures.preview(whole := _in_the_form_of(text, reference)) not in text and value < 0:
        figure = figures.get(reference)
        whole = _in_the_form_of(text, abs(figure).ref()) if figure.value == value else whole
    return text.replace(figures.preview(whole), whole, 1)


def _in_the_form_of(text: str, reference: str) -> str:
    """The reference with the places, the commas and the per cent sign that `text` has."""
    digits, found = _DIGITS.search(text), REFERENCE.fullmatch(reference)
    if not (digits and found and isinstance(figures.get(reference).value, Decimal)):
        return reference
    format = f"{',' * (',' in digits[0])}.{len(digits['places'] or '')}{digits['per_cent'] or 'f'}"
    return f"{{{{{found['id']}:{format}}}}}"
