"""A workbook's cells, with each formula calculated here. A saved result may be anything."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Any

from cellrune import Workbook
from openpyxl.utils import coordinate_to_tuple

from dabhand_kit.handing.survey import Draws
from dabhand_kit.handing.xlsx.blocks import blocks_of
from dabhand_kit.handing.xlsx.constants import is_forced, typed_in
from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.display import is_moment, shown
from dabhand_kit.workbook.engine import compute, epoch_of, format_of, open_workbook
from dabhand_kit.workbook.package import Package

_PAGE = 10_000


@dataclass(frozen=True, slots=True)
class Cell:
    address: str
    row: int
    column: int
    text: str
    value: str | None = None
    moment: str = ""
    """A date's or a time's, in ISO form."""
    is_error: bool = False
    formula: str = ""
    saved: str = ""
    draws: Draws | None = None
    is_spilt: bool = False
    """It holds one of the results of a formula in another cell."""


class Calculation:
    def __init__(self, package: Package) -> None:
        """Raises `Unreadable` and `CellRuneError`."""
        self._package = package
        self._workbook: Workbook = open_workbook(package)
        compute(self._workbook)
        self._epoch = epoch_of(self._workbook)
        self._used = {s["name"]: s["used_range"] for s in self._workbook.summary()["sheets"]}
        names = package.tree(package.main).iter("{*}definedName")
        self._names = {name.get("name", "").upper(): name.text or "" for name in names}
        self._area = cache(self._within_use)

    def cells(self, sheet: str) -> Iterator[Cell]:
        """In reading order."""
        tree = self._package.tree(self._package.sheets()[sheet])
        arrays = [Area.of(f.get("ref")) for f in tree.iterfind("*/*/*/{*}f[@t='array'][@ref]")]
        firsts = {cell: area.ends[0] for area in arrays for cell in area.addresses()}
        sources: dict[str, Cell] = {}
        for given in (one for block in blocks_of(tree, arrays) for one in self._read(sheet, block)):
            cell = self._cell(sheet, given)
            if cell.formula and cell.address in firsts:
                sources[cell.address] = cell
            elif source := sources.get(firsts.get(cell.address, "")):
                draws = self._draws(sheet, source.address, source.formula, given)
                cell = replace(cell, formula=source.formula, draws=draws, is_spilt=True)
            if cell.text or cell.formula:
                yield cell

    def _read(self, sheet: str, area: Area) -> Iterator[Any]:
        offset: int | None = 0
        while offset is not None:
            page = self._workbook.read_range(
                sheet, *area.ends, offset=offset, limit=_PAGE, omit_empty=True
            )
            yield from page["cells"]
            offset = page["next_offset"]

    def _cell(self, sheet: str, given: Any) -> Cell:
        at, formula = given["address"], given["formula"] or ""
        held, format = _held(given), format_of(given)
        number = held["value"] if held["kind"] == "number" else None
        is_date = number is not None and is_moment(format)
        moment = shown(number, "yyyy-mm-dd hh:mm", self._epoch) if is_date else ""
        is_text = held["kind"] == "text"
        text = held["value"] if is_text else shown(held.get("value"), format, self._epoch)
        return Cell(
            at,
            *coordinate_to_tuple(at),
            text=formula if held["kind"] == "blank" else text,
            value=None if number is None or is_date else _plain(number),
            moment=moment.removesuffix(" 00:00"),
            is_error=held["kind"] == "error",
            formula=formula,
            saved=shown(given["source_value"]["value"], format, self._epoch)
            if _is_stale(given)
            else "",
            draws=self._draws(sheet, at, formula, given) if formula else None,
        )

    def _draws(self, sheet: str, at: str, formula: str, given: Any) -> Draws:
        typed = typed_in(formula, self._names)
        drawn = self._workbook.precedents(sheet, at, limit=_PAGE)["entries"]
        return Draws(
            tuple(self._area(one["sheet_name"], one["range"]) for one in drawn),
            typed.names,
            typed.numbers,
            opaque=not _is_calculated(given),
            forced=is_forced(formula, typed.numbers, _held(given).get("value", "")),
        )

    def _within_use(self, sheet: str, cells: str) -> tuple[str, int, int, int, int]:
        """B:B ends where the sheet does."""
        area = Area.of(cells)
        used = Area.of(self._used.get(sheet) or "A1")
        right, bottom = min(area.right, used.right), min(area.bottom, used.bottom)
        return sheet, area.left, area.top, max(right, area.left), max(bottom, area.top)


def number_in(text: str) -> str | None:
    """The plain decimal, if the text is a number as a workbook's XML writes one."""
    is_number = re.fullmatch(r"-?\d{1,99}(\.\d+)?([eE][-+]?\d\d?)?", text)
    return _plain(float(text)) if is_number else None


def _plain(number: float) -> str:
    """To the 15 digits that every spreadsheet keeps."""
    return f"{Decimal(f'{number:.15g}'):zf}"


def _is_calculated(given: Any) -> bool:
    return bool(given["calculated"] and given["calculated"]["kind"] == "value")


def _is_stale(given: Any) -> bool:
    saved, held = given["source_value"], _held(given)
    are_numbers = saved["kind"] == held["kind"] == "number"
    return are_numbers and not math.isclose(saved["value"], held["value"], abs_tol=1e-9)


def _held(given: Any) -> Any:
    """Only where a formula cannot be calculated is its saved result taken."""
    return given["calculated"]["value"] if _is_calculated(given) else given["source_value"]
