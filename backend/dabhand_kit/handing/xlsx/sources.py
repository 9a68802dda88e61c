"""The last sheet, which says what was read from each file."""

from itertools import count, islice
from typing import Any

from dabhand_kit.handing.survey import Filling
from dabhand_kit.outline.colours import GREY, INK, RULE
from dabhand_kit.workbook.areas import address
from dabhand_kit.workbook.column_settings import set_widths
from dabhand_kit.workbook.engine import apply, ink, open_workbook
from dabhand_kit.workbook.grid import Grid
from dabhand_kit.workbook.ordering import set_up_page
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.texts import cell_texts

_NAME = "Sources"
_INTRODUCTION = "What was read from each file, and where to find it there."
_HEADINGS = ("File", "Read", "Where")
_WIDTHS = {1: 38.0, 2: 64.0, 3: 32.0}
_LINE = {"bottom": {"style": "thin", "color": ink(RULE)}}
_LOOKS: dict[str, dict[str, Any]] = {
    "title": {"font": {"bold": True, "size": 15, "color": ink(INK)}},
    "remark": {"font": {"color": ink(GREY)}},
    "heading": {"font": {"bold": True}, "border": _LINE},
    "entry": {"alignment": {"vertical": "top", "wrap_text": True}},
}
_LONGEST_TEXT = 2_000


def sheets_of_sources(package: Package) -> list[str]:
    """Known by what they say, and not by their names: the user may have a Sources of their own."""
    sheets = package.sheets()
    first = {name: dict(islice(cell_texts(package, name), 2)) for name in sheets}
    return [name for name in sheets if first[name].get("A2") == _INTRODUCTION and len(sheets) > 1]


def with_sources(package: Package, filling: Filling) -> Package:
    """In place of any that it was given before."""
    old, kind = sheets_of_sources(package), package.kind
    if not (old or filling.cited or filling.notes):
        return package
    workbook = open_workbook(package)
    for sheet in old:
        workbook.delete_sheet(sheet)
    taken = {sheet["name"].casefold() for sheet in workbook.summary()["sheets"]}
    names = (f"{_NAME} {number}".removesuffix(" 1") for number in count(1))
    name, rows = next(one for one in names if one.casefold() not in taken), _rows(filling)
    if filling.cited or filling.notes:
        workbook.add_sheet(name)
        styling = {"kind": "set_cell_format", "sheet": name}
        looks = [
            {**styling, "address": address(column, row), **_LOOKS[look]}
            for row, (look, texts) in enumerate(rows, 1)
            for column in range(1, len(texts) + 1)
        ]
        apply(workbook, looks)
    package = Package(workbook.edits_to_bytes())
    package.kind = kind
    if name in package.sheets():
        _write(package, name, [texts for _, texts in rows])
    return package


def _rows(filling: Filling) -> list[tuple[str, tuple[str, ...]]]:
    rows: list[tuple[str, tuple[str, ...]]] = [("title", (_NAME,)), ("remark", (_INTRODUCTION,))]
    if filling.notes:
        rows += [("entry", ()), ("heading", ("Notes", "", ""))]
        rows += [("entry", ("", note)) for note in filling.notes]
    rows += [("entry", ()), ("heading", _HEADINGS)]
    return rows + [("entry", (file, *one)) for file, read in filling.cited.items() for one in read]


def _write(package: Package, sheet: str, rows: list[tuple[str, ...]]) -> None:
    grid = Grid(package, sheet)
    for row, texts in enumerate(rows, 1):
        for column, text in enumerate(texts, 1):
            if text:
                grid.write(column, row, {"kind": "text", "value": text[:_LONGEST_TEXT]})
    grid.close()
    set_widths(package, sheet, _WIDTHS)
    set_up_page(package, sheet)
