"""Columns' widths and styles. cellrune cannot save once it has made two neighbours alike."""

from dabhand_kit.parts import add_child
from dabhand_kit.workbook.ordering import add_in_order
from dabhand_kit.workbook.package import Element, Package

Settings = dict[int, dict[str, str]]

USUAL_WIDTH = 8.43

_LAST_COLUMN = 16_384


def set_widths(package: Package, sheet: str, widths: dict[int, float]) -> None:
    tree = package.tree(package.sheets()[sheet])
    settings = take_settings(tree)
    for column, width in widths.items():
        settings[column] = settings.get(column, {}) | {"width": f"{width:g}", "customWidth": "1"}
    put_settings(tree, settings, apart=set(widths))


def widths_of(package: Package, sheet: str) -> dict[int, float]:
    """Of the columns that have one."""
    given = package.tree(package.sheets()[sheet]).iterfind("{*}cols/*[@width]")
    return {
        column: float(one.get("width"))
        for one in given
        for column in range(int(one.get("min")), int(one.get("max")) + 1)
    }


def take_settings(sheet: Element) -> Settings:
    settings: Settings = {}
    for listed in sheet.findall("{*}cols"):
        sheet.remove(listed)
        for given in (dict(element.attrib) for element in listed):
            columns = range(int(given.pop("min")), int(given.pop("max")) + 1)
            settings |= dict.fromkeys(columns, given)
    return settings


def put_settings(sheet: Element, settings: Settings, apart: set[int]) -> None:
    """openpyxl sees the width of only the first column of a group, so some are kept `apart`."""
    listed: Element = add_in_order(sheet, "cols") if settings else None
    for column in sorted(column for column in settings if column <= _LAST_COLUMN):
        if column not in apart and settings.get(column - 1) == settings[column]:
            listed[-1].set("max", str(column))
        else:
            add_child(listed, "col", min=str(column), max=str(column), **settings[column])
