"""The job that reads a source table for the ledger, in the shape of its `Contents`."""

import json
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.names import index_of
from dabhand_kit.reading.formats.lines import tidy
from dabhand_kit.reading.numbers import DecimalMark
from dabhand_kit.records.columns import Value, headings_of, is_blank, mark_of, typed
from dabhand_kit.records.extractions import is_extraction
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import table_in
from dabhand_kit.records.zones import on_one_clock
from dabhand_kit.values import Unreadable

_MOST_CELLS = 2_000_000


@job
def read_table(
    name: str,
    sheet: str | None,
    text: list[str],
    decimal_mark: DecimalMark | None,
    month_first: bool | None,
) -> None:
    if is_extraction(content := INPUT.read_bytes()):
        raise Unreadable("holds figures already. Open it with figures.load.")
    contents = contents_of(table_in(content, name, sheet), text, decimal_mark, month_first)
    OUTPUT.write_bytes(json.dumps(contents, ensure_ascii=False).encode(errors="replace"))


def contents_of(
    table: Table, text: Sequence[str], decimal_mark: DecimalMark | None, month_first: bool | None
) -> dict[str, Any]:
    if len(table.rows) * len(table.header) > _MOST_CELLS:
        raise Unreadable(f"has more than {_MOST_CELLS:,} cells. Split it into several files.")
    headings, mark = headings_of(table), decimal_mark or mark_of(table)
    try:
        as_text = {index_of(heading, headings) for heading in text}
    except ValueError as error:
        raise Unreadable(f"cannot be read that way. {error}") from None
    columns = []
    for index, (heading, number) in enumerate(zip(headings, table.column_numbers, strict=True)):
        codes: dict[str, int] = {}
        cells = [codes.setdefault(row[index], len(codes)) for row in table.rows]
        texts = [*codes]
        read = _as_text(texts) if index in as_text else _typed(heading, texts, mark, month_first)
        columns.append({"name": heading, "number": number, "cells": cells, **read})
    return {
        "place": table.place,
        "rows": [*table.row_numbers],
        "locators": table.locators,
        "left_out": table.left_out,
        "is_headed": table.header_row is not None,
        "ocr": table.ocr,
        "columns": columns,
    }


def _typed(
    name: str, texts: Sequence[str], mark: DecimalMark | None, month_first: bool | None
) -> dict[str, Any]:
    """A column that could be read in two ways troubles no one until it is used."""
    try:
        column = typed(name, on_one_clock(texts), mark, month_first)
    except ValueError as error:
        return {**_as_text(texts), "question": str(error)}
    kinds = {_kind(value) for value in column.values} - {"text"}
    if not kinds:
        return {**_as_text(texts), "why_text": column.note}
    kind = kinds.pop()
    return {
        "kind": kind,
        "texts": [*map(tidy, texts)],
        "values": [_written(value) if _kind(value) == kind else None for value in column.values],
        "unreadable": [
            code
            for code, (value, text) in enumerate(zip(column.values, texts, strict=True))
            if _kind(value) != kind and not is_blank(text)
        ],
        "unit": column.unit,
    }


def _as_text(texts: Sequence[str]) -> dict[str, Any]:
    tidied = [*map(tidy, texts)]
    return {"kind": "text", "texts": tidied, "values": [text or None for text in tidied]}


def _kind(value: Value) -> str:
    return "number" if isinstance(value, Decimal) else "date" if isinstance(value, date) else "text"


def _written(value: Value) -> str:
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
