"""A new sheet. It is made as a template of one row, and then filled as any other is."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from book import Book
from cells import set_cells, stored, write, write_formula
from charts import add_chart
from columns import in_row, total_formula
from dabhand_kit.options import call
from dabhand_kit.outline.colours import INK, RULE, is_dark, tint_of
from dabhand_kit.records.columns import Column
from dabhand_kit.records.loading import index_of, load
from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.engine import ink
from dabhand_kit.workbook.headings import column_of
from dabhand_kit.workbook.ordering import set_up_page
from lists import find_list
from looks import accent_of, solid
from plans import Plan, grouped, plans_of
from rows import pour
from tables import add_table, free_name


def add_sheet(
    book: Book,
    name: str,
    title: str = "",
    data: Any = None,
    group_by: str | None = None,
    columns: dict[str, Any] | None = None,
    cells: dict[str, Any] | None = None,
    charts: list[Any] | None = None,
    table: str = "",
) -> None:
    if not re.fullmatch(r"(?!')[^][\\/?*:]{1,31}(?<!')", name):
        raise ValueError(r"A sheet's name has 1 to 31 characters, and none of [ ] \ / ? * :")
    file = data.get("file") if isinstance(data, dict) else data
    if book.written and isinstance(file, str) and Path(file) == book.path:
        raise ValueError(
            "Its `data` would be the workbook as it was, without the changes before this one. "
            "Make those first, and add the sheet in a second run."
        )
    book.change("add_sheet", name=name)
    book.new_sheets.add(name)
    if title:
        write(book, name, Area.of("A1"), title)
        book.style(name, Area.of("A1"), font={"bold": True, "size": 15, "color": ink(INK)})
    if data is not None:
        records = load(data, only=[group_by] if group_by else (), traced=True)
        records = grouped(records) if group_by else records
        book.notes += records.notes
        _add_list(book, name, table, 3 if title else 1, records.columns, columns or {})
    elif columns:
        _add_list(book, name, table, 3 if title else 1, [], columns)
    set_cells(book, cells or {}, name)
    for chart in charts or ():
        call(add_chart, {"sheet": name, **chart}, book)


def _add_list(
    book: Book, sheet: str, table: str, header: int, data: list[Column], given: dict[str, Any]
) -> None:
    plans, table = plans_of(data, given), free_name(book, table or sheet)
    names, has_total = [plan.name for plan in plans], any(plan.total for plan in plans)
    area = Area(1, header, len(plans), header + 1 + has_total)
    _dress(book, sheet, area, has_total)
    for number, plan in enumerate(plans, 1):
        _align(book, sheet, Area(number, header, number, header), plan)
        total = plan.total and total_formula(plan.total, column_of(table, plan.name))
        for row, formula in ((header + 1, plan.formula), (header + 2, total)):
            if formula:
                formula = in_row(formula, row, lambda name: index_of(name, names) + 1)
                write_formula(book, sheet, Area(number, row, number, row), formula)
    with book.grid(sheet) as grid:
        if has_total and not plans[0].total:
            grid.write(1, area.bottom, stored("Total", book.epoch))
        for number, plan in enumerate(plans, 1):
            grid.write(number, header, stored(plan.name, book.epoch))
            grid.set_format(Area(number, header + 1, number, area.bottom), plan.format)
            if plan.total == "count":
                grid.set_format(Area(number, area.bottom, number, area.bottom), "#,##0")
        add_table(grid.package, sheet, table, area, {plan.name: plan.total for plan in plans})
        set_up_page(grid.package, sheet)
    book.change("set_frozen_pane", sheet=sheet, rows=header, columns=0)
    book.written.append((sheet, area))
    rows = range(header + 1, header + 2)
    if data and data[0].values:
        listing = find_list(book, sheet, [], f"A{header}")
        rows = pour(book, listing, dict(enumerate(data, 1)), afresh=True)
    book.notes.append(
        f"'{sheet}' has the table {table}, with data in rows {rows[0]} to {rows[-1]}."
    )


def _dress(book: Book, sheet: str, area: Area, has_total: bool) -> None:
    accent = accent_of(book)
    header, body, total = (
        replace(area, top=row, bottom=row) for row in range(area.top, area.top + 3)
    )
    heading = {"bold": True, "color": ink("FFFFFF" if is_dark(accent) else INK)}
    book.style(sheet, header, font=heading, fill=solid(accent), alignment={"vertical": "center"})
    book.change("set_row_height", sheet=sheet, row=area.top, height=22)
    rule = {"bottom": {"style": "thin", "color": ink(RULE)}}
    book.style(sheet, body, border=rule, alignment={"vertical": "top"})
    if has_total:
        book.style(sheet, total, font={"bold": True}, fill=solid(tint_of(accent)))


def _align(book: Book, sheet: str, heading: Area, plan: Plan) -> None:
    cell = replace(heading, top=heading.top + 1, bottom=heading.top + 1)
    if "0" in plan.format:
        # The indent keeps the heading clear of its filter button.
        book.style(sheet, heading, alignment={"horizontal": "right", "indent": 2})
    elif plan.format != "General":
        book.style(sheet, cell, alignment={"horizontal": "left"})
    if plan.wraps:
        book.style(sheet, cell, alignment={"wrap_text": True})
