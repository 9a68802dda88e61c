"""A workbook that is being changed. Whatever no change touches is kept as it came."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cellrune import CellRuneError

from dabhand_kit.workbook.areas import Area, address, located
from dabhand_kit.workbook.claims import Claims
from dabhand_kit.workbook.engine import apply, epoch_of, format_of, open_workbook
from dabhand_kit.workbook.grid import Grid
from dabhand_kit.workbook.package import Package
from tracking import follow

_PAGE = 10_000


@dataclass(frozen=True, slots=True)
class Cell:
    value: Any
    formula: str | None
    format: str

    @property
    def is_typed(self) -> bool:
        return self.formula is None and str(self.value).strip() != ""


class Book:
    def __init__(self, content: bytes, path: Path | None = None) -> None:
        """Raises `Unreadable`."""
        self.path = path
        self.notes: list[str] = []
        self.written: list[tuple[str, Area]] = []
        self.new_sheets: set[str] = set()
        self.new_columns: set[tuple[str, int]] = set()
        self.accent: str | None = None
        package = Package(content)
        self.claims = Claims.of(package)
        self._open(package)

    def sheet(self, name: str | None) -> Any:
        """Its summary. The name may be left out where only one sheet is visible."""
        sheets = self.engine.summary()["sheets"]
        found = [
            sheet
            for sheet in sheets
            if (
                sheet["name"].casefold() == name.casefold()
                if name
                else sheet["visibility"] == "visible"
            )
        ]
        if len(found) != 1:
            raise ValueError(f"`sheet` must be one of: {', '.join(s['name'] for s in sheets)}.")
        return found[0]

    def sheet_names(self) -> list[str]:
        return [sheet["name"] for sheet in self.engine.summary()["sheets"]]

    def locate(self, place: str, sheet: str | None = None) -> tuple[str, Area]:
        """For B2, A1:D9, Sales!B2 or the name of a range."""
        named = (target for name, target in self.names.items() if name.lower() == place.lower())
        sheet, area = located(next(named, place)) or (sheet, Area.of(place))
        return self.sheet(sheet)["name"], area

    def cells(self, sheet: str, area: Area | None = None) -> dict[tuple[int, int], Cell]:
        """Those that hold something, by column and row."""
        area = area or Area.of(self.sheet(sheet)["used_range"] or "A1")
        found, offset = {}, 0
        while True:
            page = self.engine.read_range(
                sheet, *area.ends, offset=offset, limit=_PAGE, omit_empty=True
            )
            for cell in page["cells"]:
                place, value = Area.of(cell["address"]), cell["source_value"].get("value", "")
                format = format_of(cell)
                found[place.left, place.top] = Cell(value, cell["formula"], format)
            if not (offset := page["next_offset"] or 0):
                return found

    def format_at(self, sheet: str, column: int, row: int) -> str:
        """Of a cell that holds something."""
        cell = address(column, row)
        (found,) = self.engine.read_range(sheet, cell, cell)["cells"]
        return format_of(found)

    def change(self, kind: str, **details: Any) -> None:
        self.change_all([{"kind": kind, **details}])

    def change_all(self, changes: Iterable[dict[str, Any]]) -> None:
        listed = [*changes]
        with _explained():
            apply(self.engine, listed)
        for change in listed:
            follow(self.claims, change)

    def claim(self, sheet: str, column: int, row: int, reference: str | None) -> None:
        """Say which figure a cell that has been written is, if any."""
        cells = self.claims.cells.setdefault(sheet, {})
        if reference:
            cells[column, row] = reference
        else:
            cells.pop((column, row), None)

    def style(self, sheet: str, area: Area, **look: Any) -> None:
        kind = {"kind": "set_cell_format", "sheet": sheet}
        self.change_all({**kind, "address": cell, **look} for cell in area.addresses())

    def set_number_format(self, sheet: str, area: Area, code: str) -> None:
        with self.grid(sheet) as grid:
            grid.set_format(area, code)

    def package(self) -> Package:
        with _explained():
            return Package(self.engine.edits_to_bytes())

    @contextmanager
    def parts(self) -> Iterator[Package]:
        """For what cellrune cannot do."""
        package = self.package()
        yield package
        self._open(package)

    @contextmanager
    def grid(self, sheet: str) -> Iterator[Grid]:
        with self.parts() as package:
            grid = Grid(package, sheet)
            yield grid
            grid.close()

    def _open(self, package: Package) -> None:
        self.engine = open_workbook(package)
        self.epoch = epoch_of(self.engine)
        names = package.tree(package.main).iter("{*}definedName")
        self.names = {
            n.get("name"): n.text for n in names if n.text and not n.get("name").startswith("_xl")
        }


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CellRuneError as error:
        raise ValueError(f"The workbook cannot be changed in that way: {error}.") from None
