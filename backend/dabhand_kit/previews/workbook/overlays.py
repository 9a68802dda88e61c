"""Formatting that belongs to a range and not to its cells: tables' styles, and simple rules."""

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from openpyxl.utils import range_boundaries

from dabhand_kit.previews.parts import Element, setting
from dabhand_kit.previews.workbook.book import Cell
from dabhand_kit.previews.workbook.colours import Colours
from dabhand_kit.previews.workbook.styles import Look, Styles

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_TABLE_STYLE = re.compile(r"TableStyle(Light|Medium|Dark)(\d+)")
_CONSTANT = re.compile(r'(-?\d+(?:\.\d+)?)|"([^"]*)"')
_TESTS: dict[str, Callable[..., Any]] = {
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
    "equal": operator.eq,
    "notEqual": operator.ne,
    "greaterThanOrEqual": operator.ge,
    "greaterThan": operator.gt,
    "between": lambda value, low, high: low <= value <= high,
    "notBetween": lambda value, low, high: not low <= value <= high,
}


def area(name: str) -> tuple[range, range]:
    """The rows and columns of "B2:D9", "B:D" or "B2"."""
    left, top, right, bottom = range_boundaries(name)
    rows = range(top or 1, (bottom or _MOST_ROWS) + 1)
    return rows, range(left or 1, (right or _MOST_COLUMNS) + 1)


def of_table(table: Element, cells: list[Cell], colours: Colours) -> Iterator[tuple[Cell, Look]]:
    """Near to Excel's built-in styles, which come in sevens: grey, then the six accents."""
    if not (style := _TABLE_STYLE.fullmatch(setting(table, "tableStyleInfo", "name"))):
        return
    shade = (int(style[2]) - 1) % 7
    theme = shade + 3 if shade else 1
    heading: Look = {"bold": True, "bottom": f"1px solid {colours.of_theme(theme)}"}
    if style[1] != "Light" or 8 <= int(style[2]) <= 14:
        heading |= {"fill": colours.of_theme(theme), "colour": "#ffffff"}
    is_striped = setting(table, "tableStyleInfo", "showRowStripes") in ("1", "true")
    stripe = {"fill": colours.of_theme(theme, 0.8)}
    rows, columns = area(table.get("ref", "A1"))
    first = rows.start + int(table.get("headerRowCount", "1"))
    for cell in cells:
        if cell.row in rows and cell.column in columns:
            if cell.row < first:
                yield cell, heading
            elif is_striped and (cell.row - first) % 2 == 0:
                yield cell, stripe


def of_rules(sheet: Element, cells: list[Cell], styles: Styles) -> Iterator[tuple[Cell, Look]]:
    """Those that compare a cell with a constant. The one that counts most comes last."""
    rules = [
        (rule, list(map(area, group.get("sqref", "").split())))
        for group in sheet.iterfind("{*}conditionalFormatting")
        for rule in group.iterfind("{*}cfRule[@type='cellIs'][@dxfId]")
    ]
    for rule, areas in sorted(rules[:200], key=lambda each: -int(each[0].get("priority", "0"))):
        found = [_CONSTANT.fullmatch(f.text or "") for f in rule.iterfind("{*}formula")]
        test = _TESTS.get(rule.get("operator", ""))
        if not test or not all(found):
            continue
        bounds = [float(each[1]) if each[1] else each[2] for each in found if each]
        look = styles.of_rule(int(rule.get("dxfId", "0")))
        for cell in cells:
            is_within = any(cell.row in rows and cell.column in columns for rows, columns in areas)
            with suppress(TypeError):  # Text is neither more nor less than a number.
                if is_within and not cell.unworked and test(cell.value, *bounds):
                    yield cell, look
