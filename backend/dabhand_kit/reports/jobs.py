"""The jobs behind the wizard's steps for a report."""

from dataclasses import asdict
from typing import Any

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.records.columns import is_blank
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import tables_in
from dabhand_kit.references import render
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.plan import value_from
from dabhand_kit.reports.pointing import sample_of
from dabhand_kit.reports.tables import Column, best_tables, order_shown, rows_of
from dabhand_kit.reports.template import prepared

Json = dict[str, Any]

_FEW = 3


@job
def sample(name: str) -> Json:
    document = read_document(INPUT.read_bytes(), name)
    return asdict(sample_of(document, [*_tables(name).values()]))


@job
def columns(name: str, values: list[Json], month_first: bool | None) -> Json:
    wanted = [*map(value_from, values)]
    tables = best_tables(_tables(name), wanted)
    read = [rows_of(table, part, wanted, month_first) for part, table in tables.items()]
    found = {
        value.id: _glimpse(value, each)
        for value in wanted
        if (each := [rows.columns[value.id] for rows in read if value.id in rows.columns])
    }
    return {"columns": found, "orders": [*{*map(order_shown, tables.values())} - {None}]}


@job
def template(keeps_text: bool | None) -> Json:
    content, about = prepared(INPUT.read_bytes(), keeps_text)
    OUTPUT.write_bytes(content)
    return asdict(about)


def _tables(name: str) -> dict[str | None, Table]:
    try:
        return tables_in(INPUT.read_bytes(), name)
    except Unreadable:
        return {}


def _glimpse(value: ReportValue, columns: list[Column]) -> Json:
    pairs = [pair for one in columns for pair in zip(one.texts, one.cells, strict=True)]
    is_share = any(one.unit == "%" for one in columns)
    gaps = [text for text, cell in pairs if cell is None and (value.required or not is_blank(text))]
    odd = next((text for text in gaps if not is_blank(text)), None)
    fault = (
        f"has “{odd[:40]}” in this column." if odd else "has a blank in this column." * bool(gaps)
    )
    shown = dict.fromkeys(
        (render(cell, ".1%") if is_share else value.shown(cell))[:60]
        for _, cell in pairs[:50]
        if cell is not None
    )
    return {
        "texts": [*shown][:_FEW],
        "count": len(pairs),
        "problem": next((one.question for one in columns if one.question), fault),
        "is_two_way": any(one.is_two_way for one in columns),
    }
