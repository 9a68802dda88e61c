"""Columns' widths and styles. cellrune cannot save once it has made two neighbours alike."""

from book import Book
from dabhand_kit.parts import add_child
from dabhand_kit.workbook.package import Element, Package
from ordering import add_in_order

Settings = dict[int, dict[str, str]]

_LAST_COLUMN = 16_384


def set_widths(package: Package, sheet: str, widths: dict[int, float]) -> None:
    tree = package.tree(package.sheets()[sheet])
    settings = _take(tree)
    for column, width in widths.items():
        settings[column] = settings.get(column, {}) | {"width": f"{width:g}", "customWidth": "1"}
    _put(tree, settings, apart=set(widths))


def shift_columns(book: Book, sheet: str, first: int, count: int) -> None:
    """Insert `count` columns like the one before `first`, or delete them if it is negative."""
    with book.parts() as package:
        old = _take(package.tree(package.sheets()[sheet]))
    if count > 0:
        book.change("insert_columns", sheet=sheet, column=first, count=count)
    else:
        book.change("delete_columns", sheet=sheet, first=first, last=first - count - 1)
    new = {column: given for column, given in old.items() if column < first}
    new |= {c + count: given for c, given in old.items() if first <= min(c, c + count)}
    if first - 1 in old:
        new |= dict.fromkeys(range(first, first + count), old[first - 1] | {"hidden": "0"})
    with book.parts() as package:
        _put(package.tree(package.sheets()[sheet]), new, apart=set())


def _take(sheet: Element) -> Settings:
    settings: Settings = {}
    for listed in sheet.findall("{*}cols"):
        sheet.remove(listed)
        for given in (dict(element.attrib) for element in listed):
            columns = range(int(given.pop("min")), int(given.pop("max")) + 1)
            settings |= dict.fromkeys(columns, given)
    return settings


def _put(sheet: Element, settings: Settings, apart: set[int]) -> None:
    """openpyxl sees the width of only the first column of a group, so some are kept `apart`."""
    listed: Element = add_in_order(sheet, "cols") if settings else None
    for column in sorted(column for column in settings if column <= _LAST_COLUMN):
        if column not in apart and settings.get(column - 1) == settings[column]:
            listed[-1].set("max", str(column))
        else:
            add_child(listed, "col", min=str(column), max=str(column), **settings[column])
