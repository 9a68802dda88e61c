"""Opening a workbook in cellrune, which calculates it and edits it without rewriting the rest."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from cellrune import CellRuneError, Workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel

from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.kinds import LARGEST_UNPACKED
from dabhand_kit.script import today
from dabhand_kit.workbook.package import Package

KINDS = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml",
    ".xltx": "application/vnd.openxmlformats-officedocument.spreadsheetml.template.main+xml",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.main+xml",
    ".xltm": "application/vnd.ms-excel.template.macroEnabled.main+xml",
}

# The short dates are written differently in each country.
_BUILT_IN = {**BUILTIN_FORMATS, 14: "yyyy-mm-dd", 22: "yyyy-mm-dd hh:mm"}
_BATCH = 10_000


def open_workbook(package: Package) -> Workbook:
    """Raises `Unreadable`. cellrune refuses a template, so `package` stops being one."""
    if package.kind not in KINDS.values():
        raise Unreadable("is not an .xlsx, .xlsm or .xltx workbook. Save it as .xlsx.")
    package.kind = KINDS[".xlsm" if "macro" in package.kind else ".xlsx"]
    limits: Any = {"max_entry_uncompressed_bytes": LARGEST_UNPACKED}
    try:
        return Workbook.from_bytes(package.to_bytes(), read_limits=limits)
    except CellRuneError as error:
        raise Unreadable(f"cannot be opened ({error}). Save it again from Excel.") from None


def epoch_of(workbook: Workbook) -> datetime:
    return MAC_EPOCH if workbook.summary()["date_system"] == "excel_1904" else WINDOWS_EPOCH


def format_of(cell: Any) -> str:
    """A cell's number format."""
    format = cell["number_format"]
    return format["code"] or _BUILT_IN.get(format["id"], "General")


def serial(moment: date | time, epoch: datetime) -> float:
    """The number that a workbook holds for it."""
    return float(to_excel(moment, epoch))  # type: ignore[no-untyped-call]


def compute(workbook: Workbook) -> None:
    now = serial(datetime.combine(today(), datetime.now().time()), epoch_of(workbook))
    workbook.calculate(today_serial=int(now), now_serial=now, random_seed=0)


def apply(workbook: Workbook, changes: Sequence[Any]) -> None:
    """Changes as cellrune describes them, however many."""
    for start in range(0, len(changes), _BATCH):
        revision = workbook.summary()["semantic_revision"]
        workbook.apply_changes_v2(revision, changes[start : start + _BATCH])


def ink(colour: str) -> dict[str, str]:
    """A colour as cellrune describes it. Raises `ValueError`."""
    if not re.fullmatch("#?[0-9A-Fa-f]{6}", colour):
        raise ValueError(f"'{colour}' must be a colour written like {DEFAULT_ACCENT}.")
    return {"kind": "argb", "argb": "FF" + colour[-6:].upper()}
