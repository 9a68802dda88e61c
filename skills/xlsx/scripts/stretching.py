"""Making whatever covered all of a list cover the rows that were added to its end.

A spreadsheet does this only for rows inserted between two others, which is how a total comes to
leave out the last line.
"""

import re
from dataclasses import dataclass, field

from dabhand_kit.workbook.areas import CELLS, SHEET_PREFIX, Area, sheet_of
from dabhand_kit.workbook.package import Element, Package
from dabhand_kit.workbook.spelling import TEXT
from lists import Listing

_REFERENCE = re.compile(
    rf"{TEXT}|(?<![\w.\]!$'])(?:{SHEET_PREFIX})?(?P<cells>{CELLS})(?![\w(\[!])|\[[^][]*\]"
)
_FORMULAS = ("f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula")
_COVERS = {
    "ref": ("table", "autoFilter", "sortState", "sortCondition"),
    "sqref": ("conditionalFormatting", "dataValidation", "ignoredError", "protectedRange"),
}


@dataclass(frozen=True)
class Stretch:
    listing: Listing
    bottom: int
    left_behind: list[str] = field(default_factory=list)
    """Formulas such as =B2+B3, which pick out the cell that was last, and may mean any last."""

    def apply(self, package: Package) -> None:
        for sheet, part in package.sheets().items():
            for tree in map(package.tree, [part, *package.linked(part, "table")]):
                for formula in tree.iter(*(f"{{*}}{tag}" for tag in _FORMULAS)):
                    is_inside = self._is_inside(formula, sheet)
                    self._formula(formula, sheet, from_inside=is_inside)
                    if not is_inside and self._picks_last(formula, sheet):
                        self.left_behind.append(f"{sheet}!{formula.getparent().get('r')}")
                if sheet == self.listing.sheet:
                    self._covers(tree)
        self._beyond_sheets(package)

    def _beyond_sheets(self, package: Package) -> None:
        for name in package.tree(package.main).iter("{*}definedName"):
            self._formula(name, None)
        for chart in package.trees("chart+xml"):
            for formula in chart.iter("{*}f"):
                is_title = formula.getparent().getparent().tag.endswith("}tx")
                self._formula(formula, None, even_one_cell=not is_title)
        for pivot in package.trees("pivotCacheDefinition+xml"):
            for source in pivot.iter("{*}worksheetSource"):
                if source.get("sheet") == self.listing.sheet and source.get("ref"):
                    source.set("ref", self._cells(source.get("ref")))

    def _covers(self, tree: Element) -> None:
        def each(ranges: str) -> str:
            return re.sub(rf"\b{CELLS}", lambda m: self._cells(m[0], even_one_cell=True), ranges)

        for attribute, tags in _COVERS.items():
            for element in tree.iter(*(f"{{*}}{tag}" for tag in tags)):
                if element.get(attribute):
                    element.set(attribute, each(element.get(attribute)))
        for element in tree.iterfind(".//{*}sqref"):
            if not element.getparent().tag.endswith("}sparkline"):
                element.text = each(element.text)

    def _formula(
        self,
        element: Element,
        home: str | None,
        from_inside: bool = False,
        even_one_cell: bool = False,
    ) -> None:
        def stretched(found: re.Match[str]) -> str:
            if not self._is_of_list(found, home):
                return found[0]
            cells = found["cells"]
            first, last = (bool(re.search(r"\$\d", end)) for end in (cells.split(":") * 2)[:2])
            if not last and (first or from_inside):  # A running total, or a sum across its row.
                return found[0]
            is_summed = found.string.endswith("SUM(", 0, found.start()) and found.string.startswith(
                ")", found.end()
            )
            return found[0].removesuffix(cells) + self._cells(cells, even_one_cell or is_summed)

        if element.text and (home == self.listing.sheet or "!" in element.text):
            element.text = _REFERENCE.sub(stretched, element.text)

    def _cells(self, cells: str, even_one_cell: bool = False) -> str:
        area, room = Area.of(cells), self.listing.room
        is_whole = area.top <= room.top <= area.bottom and self.listing.used <= area.bottom
        overlaps = area.left <= room.right and room.left <= area.right
        if not (
            is_whole and overlaps and area.bottom < self.bottom and (":" in cells or even_one_cell)
        ):
            return cells
        return re.sub(r"\d+$", str(self.bottom), cells if ":" in cells else f"{cells}:{cells}")

    def _picks_last(self, formula: Element, home: str) -> bool:
        room, last = self.listing.room, self.listing.used
        if not (formula.getparent().get("r") and room.top <= last < self.bottom):
            return False
        found = (m for m in _REFERENCE.finditer(formula.text or "") if self._is_of_list(m, home))
        areas = (Area.of(reference["cells"]) for reference in found)
        return any(area.top == area.bottom == last and area.left in room.columns for area in areas)

    def _is_of_list(self, found: re.Match[str], home: str | None) -> bool:
        sheet = sheet_of(found) or home or ""
        return bool(found["cells"]) and sheet.casefold() == self.listing.sheet.casefold()

    def _is_inside(self, formula: Element, sheet: str) -> bool:
        cell = formula.getparent()
        if sheet != self.listing.sheet or not cell.tag.endswith("}c"):
            return str(formula.tag).endswith("}calculatedColumnFormula")
        place, room = Area.of(cell.get("r")), self.listing.room
        return room.top <= place.top <= self.bottom and place.left in room.columns
