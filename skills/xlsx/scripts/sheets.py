"""A new sheet. It is made as a template of one row, and then filled as any other is."""

import re
from dataclasses import dataclass, replace
from typing import Any

from book import Book
from cells import set_cells, write, write_formula
from charts import add_chart
from columns import in_row, total_formula
from dabhand_kit import figures
from dabhand_kit.options import call
from dabhand_kit.outline.colours import INK, RULE, TINT
from dabhand_kit.records.columns import Column
from dabhand_kit.records.loading import Records, index_of, load
from dabhand_kit.workbook.areas import Area
from lists import find_list
from looks import accent_of, ink, is_dark, solid
from rows import pour
from tables import add_table, free_name, set_up_page


@dataclass(frozen=True)
class Options:
    formula: str | None = None
    format: str | None = None
    total: str | None = None


def add_sheet(
    book: Book,
    name: str,
    title: str = "",
    data: Any = None,
    group_by: str | None = None,
    columns: dict[str, Any] | None = None,
    cells: dict[str, Any] | None = None,
    charts: list[Any] | None = None,
) -> None:
    if not re.fullmatch(r"(?!')[^][\\/?*:]{1,31}(?<!')", name):
        raise ValueError(r"A sheet's name has 1 to 31 characters, and none of [ ] \ / ? * :")
    book.change("add_sheet", name=name)
    book.new_sheets.add(name)
    if title:
        write(book, name, Area.of("A1"), figures.preview(title))
        book.style(name, Area.of("A1"), font={"bold": True, "size": 15, "color": ink(INK)})
    if data is not None:
        records = _grouped(load(data), group_by) if group_by else load(data)
        book.notes += records.notes
        _add_list(book, name, 3 if title else 1, records.columns, columns or {})
    elif columns:
        _add_list(book, name, 3 if title else 1, [], columns)
    set_cells(book, cells or {}, name)
    for chart in charts or ():
        call(add_chart, {"sheet": name, **chart}, book)


def _grouped(records: Records, heading: str) -> Records:
    """Each value once. SUMIFS takes "North" and "north" for the same, so they are."""
    column = records.column(heading)
    distinct = {str(v).casefold(): v for v in reversed(column.values) if v is not None}
    order = dict.fromkeys(str(v).casefold() for v in column.values if v is not None)
    blanks = column.values.count(None)
    note = f"{blanks:,} rows have no '{column.name}', and so are in no group."
    return Records([replace(column, values=[distinct[k] for k in order])], [note] * bool(blanks))


def _add_list(
    book: Book, sheet: str, header: int, data: list[Column], given: dict[str, Any]
) -> None:
    names, options = [column.name for column in data], {}
    for name, details in given.items():
        try:
            option: Options = call(Options, details)
            if not data or (option.formula and name.casefold() not in map(str.casefold, names)):
                names.append(" ".join(name.split()))
            options[index_of(name, names)] = option
        except ValueError as error:
            raise ValueError(f"Column '{name}': {error}") from None
    table = free_name(book, sheet)
    chosen = [options.get(number, Options()) for number in range(len(names))]
    has_total = any(option.total for option in chosen)
    area = Area(1, header, len(names), header + 1 + has_total)
    _dress(book, sheet, area, has_total)
    for number, (name, option) in enumerate(zip(names, chosen, strict=True)):
        top, cell, under = (
            Area(number + 1, row, number + 1, row) for row in range(header, header + 3)
        )
        column = (
            data[number]
            if number < len(data)
            else Column(name, [], "#,##0.00" if option.formula else "General")
        )
        write(book, sheet, top, name)
        if option.formula:
            write_formula(
                book,
                sheet,
                cell,
                in_row(option.formula, cell.top, lambda n: index_of(n, names) + 1),
            )
        if option.total:
            formula = total_formula(
                option.total, table + "[" + re.sub(r"([][#'])", r"'\1", name) + "]"
            )
            write_formula(
                book, sheet, under, in_row(formula, under.top, lambda n: index_of(n, names) + 1)
            )
        elif has_total and number == 0:
            write(book, sheet, under, "Total")
        _format(book, sheet, top, column, option)
    with book.parts() as package:
        add_table(
            package, sheet, table, area, dict(zip(names, (o.total for o in chosen), strict=True))
        )
        set_up_page(package, sheet)
    book.change("set_frozen_pane", sheet=sheet, rows=header, columns=0)
    rows = range(header + 1, header + 2)
    if data and data[0].values:
        listing = find_list(book, sheet, [], f"A{header}")
        rows = pour(book, listing, dict(enumerate(data, 1)), afresh=True)
    book.notes.append(
        f"'{sheet}' has the table {table}, with its data in rows {rows[0]} to {rows[-1]}."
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
        book.style(sheet, total, font={"bold": True}, fill=solid(TINT))


def _format(book: Book, sheet: str, heading: Area, column: Column, option: Options) -> None:
    texts = [value for value in column.values if isinstance(value, str)]
    # In any other format, Excel turns such text into a number or a formula once it is edited.
    is_fragile = column.format == "General" and any(
        re.match(r"[-=+@]|\d+$", text) for text in texts
    )
    format = option.format or ("@" if is_fragile and not option.formula else column.format)
    cell, under = (replace(heading, top=heading.top + n, bottom=heading.top + n) for n in (1, 2))
    if format != "General":
        book.set_number_format(sheet, cell, format)
    if option.total:
        book.set_number_format(
            sheet, under, "#,##0" if option.total == "count" or format == "@" else format
        )
    if "0" in format:
        # The indent keeps the heading clear of its filter button.
        book.style(sheet, heading, alignment={"horizontal": "right", "indent": 2})
    elif format != "General":
        book.style(sheet, cell, alignment={"horizontal": "left"})
    if any(len(text) > 60 or "\n" in text for text in texts):
        book.style(sheet, cell, alignment={"wrap_text": True})
