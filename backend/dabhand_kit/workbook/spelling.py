"""Formulas as a file must hold them, which is not quite as people and libraries write them.

Excel shows #NAME? for an XLOOKUP that lacks its `_xlfn.`, refuses a file that holds `[@Price]`,
and takes one cell of the range in MAX(IF(A1:A9>0, ...)) unless it is marked as an array formula.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from cellrune import Workbook, function_catalog
from openpyxl.utils import FORMULAE

from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.engine import apply, compute, open_workbook
from dabhand_kit.workbook.package import Element, Package

Place = tuple[str, str]
"""A sheet and a cell."""

TEXT = r'"(?:[^"]|"")*"'
_HEADING = r"\[\[(?:'.|[^]'])*\]\]"
"""A quotation mark in one begins no text."""
THIS_ROW = re.compile(
    rf"{TEXT}|{_HEADING}|"
    r"(?P<table>[\w.]*)\[@(?P<wrapped>\[)?(?P<column>(?:'[][#']|[^][])+)(?(wrapped)\])\]"
)

_SHORTHAND = re.compile(r"\[@|(?<![\w[])(?<!\],)\[")
# The second and third ways are another workbook's sheets: '[1]My sheet'!A1 and [1]Sheet1!A1.
_BRACKETED = re.compile(
    rf"{TEXT}|'(?:[^']|'')+'!|\[\d+\][\w.]*!|[\w.]*\[(?:'.|[^][']|\[(?:'.|[^]'])*\])*\]"
)
_RANGE = r"(?:\w*!)?(?:\$?[A-Z]{1,3}\$?\d*:\$?[A-Z]{1,3}\$?\d*|\w+\[[^][#]+\])"
_ON_EACH_CELL = re.compile(
    rf"{_RANGE} *[-+*/^&=<>]|[-+*/^&=<>] *{_RANGE}"
    rf"|\b(?:IF|IS[A-Z]+|LEN|ABS|ROUND|YEAR|MONTH|DAY|TEXT|LEFT|RIGHT|TRIM)\({_RANGE}"
)
_SPILLS = re.compile(
    r"\b(?:FILTER|UNIQUE|SORT|SORTBY|SEQUENCE|TRANSPOSE|TEXTSPLIT|[HV]STACK|TAKE|DROP|TO(?:COL|ROW)"
    r"|CHOOSE(?:COLS|ROWS)|WRAP(?:COLS|ROWS)|BY(?:COL|ROW)|MAP|SCAN|MMULT|GROUPBY|PIVOTBY)\("
)
_PROBE = "Dabhand array sizes"


def respell(package: Package) -> tuple[Package, list[Place]]:
    """Also gives the formulas that have no room for their results."""
    _name_tables(package)
    unprefixed: dict[Place, str] = {}
    unsized: dict[Place, str] = {}
    arrays: dict[Place, str] = {}
    for place, formula in _new_formulas(package):
        bare = re.sub(rf"{TEXT}|'[^'\]]*'(?=!)", "", formula.text).upper()
        if formula.get("t") != "array" and _needs_array(bare):
            unsized[place] = formula.text
        if not _newer_functions().isdisjoint(re.findall(r"([\w.]+)\(", bare)):
            unprefixed[place] = formula.text
            if formula.attrib.pop("t", None):
                arrays[place] = formula.attrib.pop("ref", place[1])
    if unprefixed:
        workbook = open_workbook(package)
        _set_formulas(workbook, unprefixed)
        package = Package(workbook.edits_to_bytes())
    if unsized:
        arrays |= _spills(open_workbook(package), unsized)
    for place, formula in _new_formulas(package) if arrays else ():
        if place in arrays:
            formula.attrib.update({"t": "array", "ref": arrays[place]})
    return package, [p for p in unsized if p not in arrays and _SPILLS.search(unsized[p].upper())]


def _new_formulas(package: Package) -> Iterator[tuple[Place, Element]]:
    """One that has a result, or is shared between cells, has been through a spreadsheet."""
    for sheet, part in package.sheets().items():
        for formula in package.tree(part).iterfind("{*}sheetData/*/*/{*}f"):
            cell = formula.getparent()
            is_new = formula.get("t") in (None, "array") and cell.findtext("{*}v") in (None, "")
            if is_new and formula.text and cell.get("r"):
                yield (sheet, cell.get("r")), formula


def _needs_array(formula: str) -> bool:
    is_one_already = formula.startswith("SUMPRODUCT(") and "IF(" not in formula
    return bool(_SPILLS.search(formula) or (_ON_EACH_CELL.search(formula) and not is_one_already))


def _name_tables(package: Package) -> None:
    """Inside a table, people write [@Price] and [Price] and leave its name out."""
    for part in package.sheets().values():
        tables = map(package.tree, package.linked(part, "table"))
        areas = {table.get("displayName"): Area.of(table.get("ref")) for table in tables}
        for formula in package.tree(part).iterfind("{*}sheetData/*/*/{*}f"):
            if _SHORTHAND.search(formula.text or ""):
                cell = Area.of(formula.getparent().get("r"))
                own = "".join(name for name, a in areas.items() if a.holds(cell.left, cell.top))
                formula.text = _in_full(formula.text, own)


def _in_full(formula: str, own_table: str) -> str:
    def this_row(found: re.Match[str]) -> str:
        table = found["table"] or own_table
        return f"{table}[[#This Row],[{found['column']}]]" if found["column"] else found[0]

    def column(found: re.Match[str]) -> str:
        return own_table * (found[0][0] == "[" and found[0][-1] == "]") + found[0]

    return _BRACKETED.sub(column, THIS_ROW.sub(this_row, formula))


def _spills(workbook: Workbook, formulas: dict[Place, str]) -> dict[Place, str]:
    """The cells that each result takes up, found by letting it spill in a copy."""
    _set_formulas(workbook, formulas, dynamic_array=True)
    workbook.add_sheet(_PROBE)
    anchors = [Area.of(cell).on(sheet) for sheet, cell in formulas]
    probes = {
        (_PROBE, f"A{row}"): f'IF(IFERROR(ERROR.TYPE({a})=9,FALSE),"",'
        f'IFERROR(ROWS({a}#)&" "&COLUMNS({a}#),"1 1"))'
        for row, a in enumerate(anchors, 1)
    }
    _set_formulas(workbook, probes)
    compute(workbook)
    spills = {}
    sizes = workbook.read_values(_PROBE, "A1", f"A{len(probes)}")
    for (sheet, cell), (size,) in zip(formulas, sizes, strict=True):
        if measured := str(size.get("value", "1 1")).split():
            first, (rows, columns) = Area.of(cell), map(int, measured)
            last = address(first.left + columns - 1, first.top + rows - 1)
            spills[sheet, cell] = str(Area.of(f"{cell}:{last}"))
    return spills


def _set_formulas(workbook: Workbook, formulas: dict[Place, str], **options: Any) -> None:
    """cellrune adds the prefixes as it writes them."""
    changes = [
        {"kind": "set_formula", "sheet": sheet, "address": cell, "formula": f"={text}", **options}
        for (sheet, cell), text in formulas.items()
    ]
    apply(workbook, changes)


@cache
def _newer_functions() -> frozenset[str]:
    return frozenset(entry["name"] for entry in function_catalog()["entries"]) - FORMULAE
