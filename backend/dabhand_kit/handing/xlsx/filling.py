"""Putting figures in place of a workbook's references, and calculating it again."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime

from cellrune import CellRuneError
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from dabhand_kit.handing.survey import Filled, Filling
from dabhand_kit.handing.xlsx.drawn import literal_values
from dabhand_kit.handing.xlsx.sources import with_sources
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.calculation import calculate
from dabhand_kit.workbook.claims import Claims
from dabhand_kit.workbook.column_settings import USUAL_WIDTH, set_widths, widths_of
from dabhand_kit.workbook.display import is_moment, shown
from dabhand_kit.workbook.engine import serial
from dabhand_kit.workbook.figure_names import figure_names, literal, name_references
from dabhand_kit.workbook.grid import Grid
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.texts import cell_texts, substitute

_DATE_FORMATS = {"": "d mmm yyyy", "short": "d mmm", "month": "mmmm yyyy", "iso": "yyyy-mm-dd"}


def fill(content: bytes, filling: Filling) -> bytes:
    """Raises `Unreadable`."""
    package, figures = Package(content), filling.references
    Claims().write(package)
    name_references(package)
    alone = {sheet: dict(_whole_cells(package, sheet, figures)) for sheet in package.sheets()}
    _fill_texts(package, figures)
    for sheet, cells in alone.items():
        if cells:
            _fill_cells(package, sheet, cells)
    try:
        package = with_sources(package, filling)
    except CellRuneError as error:
        raise Unreadable(f"cannot be given a sheet of sources ({error}).") from None
    if filling.digest:
        package.set_digest(filling.digest)
    return calculate(package.to_bytes()).content


def _whole_cells(
    package: Package, sheet: str, figures: Mapping[str, Filled]
) -> Iterator[tuple[Area, Filled]]:
    """A table's headings can only be text."""
    tables = map(package.tree, package.linked(package.sheets()[sheet], "table"))
    headed = [Area.of(one.get("ref")) for one in tables if one.get("headerRowCount") != "0"]
    for cell, text in cell_texts(package, sheet):
        if figure := figures.get(text.strip()):
            at = Area.of(cell)
            if not any(at.top == area.top and at.left in area.columns for area in headed):
                yield at, figure


def _fill_texts(package: Package, figures: Mapping[str, Filled]) -> None:
    def written(found: re.Match[str]) -> str | None:
        return figures[found[0]].text or " " if found[0] in figures else None

    def filled(text: str) -> str:
        return REFERENCE.sub(lambda found: written(found) or found[0], text)

    substitute(package, REFERENCE, written)
    for table in package.trees("table+xml"):
        for column in table.iter("{*}tableColumn"):
            column.set("name", filled(column.get("name", "")))
    for point in literal_values(package):
        if (figure := figures.get(point.text)) and figure.type == "number":
            point.text = literal(figure.type, figure.value)
        else:
            point.text = filled(point.text or "")
    for name in figure_names(package).values():
        if figure := figures.get((name.text or "").strip('"')):
            name.text = literal(figure.type, figure.value)


def _fill_cells(package: Package, sheet: str, cells: Mapping[Area, Filled]) -> None:
    """Text is in its cells already."""
    grid, epoch, needed = Grid(package, sheet), _epoch_of(package), defaultdict[int, int](int)
    for at, figure in cells.items():
        if (number := _number_of(figure, epoch)) is None:
            if figure.text.startswith(tuple("=+-@")):
                grid.set_format(at, "@")  # Or Excel would make it a formula once it is edited.
            continue
        format = grid.format_at(at.left, at.top)
        if format in ("General", "@") or is_moment(format) != (figure.type == "date"):
            grid.set_format(at, format := _format_of(figure))
        grid.write(at.left, at.top, {"kind": "number", "value": number})
        needed[at.left] = max(needed[at.left], len(shown(number, format, epoch)) + 1)
    grid.close()
    widths = widths_of(package, sheet)
    # A number that does not fit shows as ####. The rest of the room is for a total.
    wider = {c: size + 3.0 for c, size in needed.items() if 0 < widths.get(c, USUAL_WIDTH) < size}
    if wider:
        set_widths(package, sheet, wider)


def _number_of(figure: Filled, epoch: datetime) -> float | None:
    if figure.type == "date":
        day = date.fromisoformat(figure.value)
        return serial(day, epoch) if day.year > epoch.year else None
    return float(figure.value) if figure.type == "number" else None


def _format_of(figure: Filled) -> str:
    """The number format that shows it as its reference would."""
    format = figure.format.strip()
    if figure.type == "date":
        return _DATE_FORMATS.get(format, _DATE_FORMATS[""])
    places = len(figure.text.rstrip("%").partition(".")[2])
    is_grouped = "," in format or not format.strip("+f")
    code = "#,##" * is_grouped + "0" + "." * bool(places) + "0" * places + "%" * ("%" in format)
    return f"+{code};-{code};{code}" if format.startswith("+") else code


def _epoch_of(package: Package) -> datetime:
    settings = package.tree(package.main).iterfind("{*}workbookPr")
    is_1904 = any(one.get("date1904") in ("1", "true") for one in settings)
    return MAC_EPOCH if is_1904 else WINDOWS_EPOCH
