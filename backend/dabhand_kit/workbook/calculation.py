"""Giving each formula its result, so that programs which do not calculate can show it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cellrune import CellRuneError, Workbook

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.workbook.chart_caches import refresh_charts
from dabhand_kit.workbook.engine import compute, open_workbook
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.spelling import respell

MISWRITTEN = "it is not a valid formula. Write it in English, with commas between arguments"
FOLLOWS_ANOTHER = "it uses a cell that could not be calculated"

_REASONS = {
    "parse_error": MISWRITTEN,
    "blocked_by_upstream": FOLLOWS_ANOTHER,
    "circular_reference": "it depends on itself",
    "unsupported_function": "the function {} is unknown, or only Excel can calculate it",
    "unsupported_name": "nothing is named {}",
}


class Problem(NamedTuple):
    sheet: str
    cell: str
    formula: str
    reason: str


class Calculated(NamedTuple):
    content: bytes
    """A formula that failed holds its error, and one that cannot be calculated holds nothing."""
    problems: list[Problem]


def calculate(content: bytes) -> Calculated:
    """Raises `Unreadable`."""
    package = Package(content)
    kind = package.kind
    try:
        package, cramped = respell(package)
        workbook = open_workbook(package)
        compute(workbook)
        package = Package(workbook.to_bytes(invalidate_unavailable=True))
    except CellRuneError as error:
        raise Unreadable(f"cannot be calculated ({error}).") from None
    problems = [*_problems(package, workbook)]
    for sheet, cell in cramped:
        formula = workbook.read_range(sheet, cell, cell)["cells"][0]["formula"] or ""
        problems.append(Problem(sheet, cell, formula, "its results need cells that are in use"))
    refresh_charts(package, workbook)
    for settings in package.tree(package.main).iterfind("{*}calcPr"):
        # Excel calculates afresh what an older version saved. The flags would do that too, but
        # one of them slows the workbook for good, and readers take the other to mean "no results".
        settings.attrib.update({"calcId": "0", "forceFullCalc": "0", "fullCalcOnLoad": "0"})
    package.kind = kind
    return Calculated(package.to_bytes(), problems)


def _problems(package: Package, workbook: Workbook) -> Iterator[Problem]:
    for sheet, part in package.sheets().items():
        for formula in package.tree(part).iterfind("{*}sheetData/*/*/{*}f"):
            cell = formula.getparent()
            if cell.get("t") == "e" or cell.find("{*}v") is None:
                found = workbook.read_range(sheet, cell.get("r"), cell.get("r"))["cells"][0]
                reason = _reason(found["calculated"])
                yield Problem(sheet, cell.get("r"), found["formula"] or "", reason)


def _reason(result: Any) -> str:
    if result is None:
        return "only Excel can calculate it"
    if result["kind"] == "value":
        return f"it gives {result['value'].get('value')}"
    known = _REASONS.get(result["code"].removeprefix("calculation."))
    return (
        known.format(result["detail"])
        if known
        else f"only Excel can calculate it ({result['message']})"
    )
