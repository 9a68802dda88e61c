"""Making a list an Excel table, which has filters, grows as people type, and can be named."""

import re
from dataclasses import replace

from lxml import etree

from book import Book
from dabhand_kit.parts import add_child
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.ordering import add_counted
from dabhand_kit.workbook.package import LINK, MAIN, Package

_TABLE = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml"


def free_name(book: Book, sheet: str) -> str:
    name = re.sub(r"\W+", "_", sheet).strip("_")
    if re.fullmatch(r"(\d.*|[A-Z]{1,3}\d+|(R\d*)?(C\d*)?)", name.upper()):
        name = f"Table_{name}"  # It would read as a cell.
    tables = (t["display_name"] for s in book.engine.summary()["sheets"] for t in s["tables"])
    taken = {other.casefold() for other in (*tables, *book.names)}
    while name.casefold() in taken:
        name += "_2"
    return name


def add_table(
    package: Package, sheet: str, name: str, area: Area, totals: dict[str, str | None]
) -> None:
    """`totals` has each heading. The cells must be written already."""
    part, has_total = package.sheets()[sheet], any(totals.values())
    tree = package.tree(part)
    id = max((int(other.get("id")) for other in package.trees("table+xml")), default=0) + 1
    table = etree.fromstring(f'<table xmlns="{MAIN}" id="{id}" ref="{area}"/>')
    table.attrib.update({"name": name, "displayName": name, "totalsRowCount": str(int(has_total))})
    add_child(table, "autoFilter", ref=str(replace(area, bottom=area.bottom - has_total)))
    columns = add_child(table, "tableColumns", count=str(len(totals)))
    for number, (heading, total) in enumerate(totals.items(), 1):
        column = add_child(columns, "tableColumn", id=str(number), name=heading)
        first, last = (
            tree.findtext(f"{{*}}sheetData/*/*[@r='{address(number, row)}']/{{*}}f")
            for row in (area.top + 1, area.bottom)
        )
        if first:
            add_child(column, "calculatedColumnFormula").text = first
        if total:
            column.set("totalsRowFunction", "custom" if total.startswith("=") else total)
            if total.startswith("="):
                add_child(column, "totalsRowFormula").text = last
        elif has_total and number == 1:
            column.set("totalsRowLabel", "Total")
    add_child(table, "tableStyleInfo", showRowStripes="0")
    link = package.add(part, "table", _TABLE, table)
    add_counted(tree, "tableParts", "tablePart").set(LINK, link)
