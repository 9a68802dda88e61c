"""The tables in a file that have a recipe's columns, read as the server will read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from dabhand_kit import formulas
from dabhand_kit.formulas import Formula, Scalar
from dabhand_kit.names import key
from dabhand_kit.reading.numbers import DecimalMark
from dabhand_kit.reading.rules.labels import labels_of
from dabhand_kit.reading.rules.latest import latest_like
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.records.columns import headings_of, is_blank
from dabhand_kit.records.finding import Table
from dabhand_kit.records.jobs import contents_of
from dabhand_kit.reports.fields import field_of
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.periods import month_in
from dabhand_kit.reports.usage import is_an_identifier

_GROUPED = re.compile(r"\d([.,])\d{3}(?!\d)")


@dataclass(frozen=True)
class Column:
    heading: str
    of: Formula
    texts: list[str]
    cells: list[Scalar | None]
    """None where it is blank or cannot be read."""
    unit: str = ""
    question: str = ""
    """Why none of it can be read. It follows the file's name."""
    is_two_way: bool = False
    """Its dates could have the day or the month first."""


@dataclass(frozen=True, eq=False)
class Rows:
    columns: dict[str, Column]
    """By value."""
    locators: list[str]
    table: Table
    options: dict[str, Any]
    """For `figures.table`."""

    @cached_property
    def naming(self) -> list[int]:
        """The places of the columns that hold a row's own number, such as "Order ID"."""
        return [at for at, one in enumerate(self.table.header) if is_an_identifier(one)]


def best_tables(
    tables: dict[str | None, Table], values: Sequence[ReportValue]
) -> dict[str | None, Table]:
    """The likeliest, and any with all its headings or the sample's, as a sheet for each month has.

    A sheet that is named "Budget" or "Last year" is taken only for want of another.
    """
    beside = {key(heading) for value in values for heading in value.beside}

    def likeness(part: str | None) -> tuple[int, int, bool, bool]:
        table, is_actual = tables[part], not points_elsewhere(part or "")
        shared = len(beside.intersection(map(key, table.header)))
        return len(headings_for(table, values)), shared, bool(table.rows), is_actual

    if not tables or not likeness(best := max(tables, key=likeness))[0]:
        return {}
    wanted = {*map(key, tables[best].header)}
    return {
        part: table
        for part, table in tables.items()
        if likeness(part) == likeness(best)
        and ((own := {*map(key, table.header)}) == wanted or own >= (beside or wanted))
    }


def headings_for(table: Table, values: Sequence[ReportValue]) -> dict[str, str]:
    """By value. One that two headings might stand for gets neither."""
    headings, found = headings_of(table), dict[str, str]()
    for is_exact in (True, False):
        for value in (one for one in values if one.id not in found):
            free = [one for one in headings if one not in found.values()]
            labels = value.labels or (value.id,)
            if _is_the_latest(labels[0], value.beside):
                named = [] if (at := latest_like(labels[0], headings)) is None else [headings[at]]
            elif is_exact:
                named = [one for label in labels for one in free if key(one) == key(label)][:1]
            else:
                named = [*filter(labels_of(field_of(value)).match, free)]
            if len(named) == 1:
                found[value.id] = named[0]
    return found


def _is_the_latest(heading: str, beside: Sequence[str]) -> bool:
    return (at := latest_like(heading, beside)) is not None and beside[at] == heading


def rows_of(
    table: Table, part: str | None, values: Sequence[ReportValue], month_first: bool | None
) -> Rows:
    """`month_first` is only for dates that nothing in the table settles."""
    headings = headings_for(table, values)
    found = {value: headings[value.id] for value in values if value.id in headings}
    text = [name for value, name in found.items() if _is_text(value, name, table)]
    options: dict[str, Any] = {"text": text, "decimal_mark": None, "month_first": None}
    read = _by_name(contents_of(table, **options))
    for value, name in found.items():
        if "question" in read[name] and value.kind == "date":
            is_dotted = all("." in one for one in read[name]["texts"] if not is_blank(one))
            options["month_first"] = _order_in(table, False if is_dotted else month_first)
        elif "question" in read[name] and value.kind in ("number", "count"):
            options["decimal_mark"] = _mark_beside_thousands(read[name]["texts"])
    if (options["decimal_mark"], options["month_first"]) != (None, None):
        read = _by_name(contents_of(table, **options))
    locators = table.locators or [
        ", ".join(filter(None, [table.place, f"row {number}"])) for number in table.row_numbers
    ]
    columns = {value.id: _column(value, read[name]) for value, name in found.items()}
    return Rows(columns, [*locators], table, {"sheets": [part], **options})


def order_shown(table: Table) -> bool | None:
    """Whether its dates have the month first, if one of them can only be read one way."""
    dates = (re.match(r"(\d\d?)[/-](\d\d?)[/-]\d", cell) for row in table.rows for cell in row)
    orders = {int(d[2]) > 12 for d in dates if d and (int(d[1]) > 12) != (int(d[2]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def is_of_durations(texts: Sequence[str]) -> bool:
    read = [formulas.duration(one, formulas.CLOCK) for one in texts if not is_blank(one)]
    return 2 * read.count(None) < len(read)


def _order_in(table: Table, otherwise: bool | None) -> bool | None:
    return otherwise if (shown := order_shown(table)) is None else shown


def _is_text(value: ReportValue, heading: str, table: Table) -> bool:
    at = headings_of(table).index(heading)
    texts = [row[at] for row in table.rows]
    if value.is_dated:
        return value.kind == "month" and any(map(month_in, {*texts}))
    return value.kind == "text" or is_of_durations(texts)


def _mark_beside_thousands(texts: Sequence[str]) -> DecimalMark | None:
    marks = {mark for text in texts for mark in _GROUPED.findall(text)}
    return None if len(marks) != 1 else "." if "," in marks else ","


def _by_name(contents: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {column["name"]: column for column in contents["columns"]}


def _column(value: ReportValue, read: dict[str, Any]) -> Column:
    name, texts, of, question = read["name"], read["texts"], ["column", read["name"]], ""
    typed: list[Scalar | None] = [None] * len(texts)
    example = next((text for text in texts if not is_blank(text)), "")
    if "question" in read:
        ways = "two ways" if value.is_number else "with the day or the month first"
        question = f"has values under “{name}”, such as {example}, that could be read {ways}."
    elif value.is_number and read["kind"] == "number":
        typed = [one and Decimal(one) for one in read["values"]]
    elif value.is_number and is_of_durations(texts):
        typed, of = [formulas.duration(one, formulas.CLOCK) for one in texts], [formulas.CLOCK, of]
    elif value.is_dated and read["kind"] == "date":
        typed = [one and datetime.fromisoformat(one).date() for one in read["values"]]
    elif value.kind in ("month", "text"):
        typed = [*map(month_in, texts)] if value.is_dated else read["values"]
    elif example:
        wanted = "numbers in one unit" if value.is_number else "dates"
        odd = ", ".join(f"“{one[:30]}”" for one in [t for t in texts if not is_blank(t)][:3])
        question = f"should have {wanted} under “{name}”, but has {odd}."
    return Column(
        name,
        of,
        [texts[code] for code in read["cells"]],
        [typed[code] for code in read["cells"]],
        read.get("unit", ""),
        question,
        is_two_way="question" in read and value.is_dated,
    )
