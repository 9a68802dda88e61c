"""A sheet's XML. Rows are written here: cellrune is slow at it, and copies only part of a style."""

import re
from typing import Any

from dabhand_kit.parts import add_child
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.number_formats import NumberFormats
from dabhand_kit.workbook.ordering import add_counted
from dabhand_kit.workbook.package import SPACE, Element, Package


class Grid:
    def __init__(self, package: Package, sheet: str) -> None:
        self.package, self._formats = package, NumberFormats(package)
        self._sheet = package.tree(package.sheets()[sheet])
        self._data = self._sheet.find("{*}sheetData")
        self._column_styles = {
            column: given.get("style")
            for given in self._sheet.iterfind("{*}cols/*[@style]")
            for column in range(int(given.get("min")), int(given.get("max")) + 1)
        }
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = {}
        number = 0
        for row in self._data.iterchildren("{*}row"):
            number = int(row.get("r", number + 1))
            self._rows[number] = row

    def copy_look(self, pattern: Area, rows: range) -> None:
        """Give `rows` the styles, height and merged cells of the one row of `pattern`."""
        styles = {column: self._cell(column, pattern.top).get("s") for column in pattern.columns}
        height = {k: v for k, v in self._rows[pattern.top].items() if k in ("ht", "customHeight")}
        merges = [Area.of(merge.get("ref")) for merge in self._sheet.iter("{*}mergeCell")]
        within = [m for m in merges if m.rows == pattern.rows and m.left in pattern.columns]
        taken = set(merges)
        for row in rows:
            for column, style in styles.items():
                if style:
                    self._cell(column, row).set("s", style)
            self._row(row).attrib.update(height)
            for merge in (Area(m.left, row, m.right, row) for m in within):
                if merge not in taken:
                    add_counted(self._sheet, "mergeCells", "mergeCell", ref=str(merge))

    def copy_style(self, source: int, column: int, row: int) -> None:
        self._cell(column, row).set("s", self._cell(source, row).get("s", "0"))

    def sharing_formulas(self) -> list[Area]:
        return [Area.of(cell.get("r")) for cell in self._data.iterfind("*/*/{*}f[@t='shared']/..")]

    def move_rows(self, columns: range, moves: dict[int, int]) -> None:
        """`moves` gives each row's new number. Formulas are moved just as they are written."""
        cells = {(c, moves[row]): self._cell(c, row) for row in moves for c in columns}
        for (column, row), cell in cells.items():
            cell.set("r", address(column, row))
            self._cells[row][column] = cell
        for element in map(self._row, moves):
            if element.get("customHeight") not in ("1", "true"):
                element.attrib.pop("ht", None)  # Excel then fits it to its new text.

    def format_at(self, column: int, row: int) -> str:
        return self._formats.of(int(self._cell(column, row).get("s", 0)))

    def set_format(self, area: Area, code: str) -> None:
        for cell in (self._cell(column, row) for row in area.rows for column in area.columns):
            cell.set("s", str(self._formats.restyled(int(cell.get("s", 0)), code)))

    def write(self, column: int, row: int, stored: dict[str, Any]) -> None:
        cell = self._emptied(column, row)
        if stored["kind"] == "text":
            cell.set("t", "inlineStr")
            text = add_child(add_child(cell, "is"), "t")
            # Excel reads _x0041_ as the letter A.
            text.text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", stored["value"])
            if text.text != text.text.strip() or "\n" in text.text:
                text.set(SPACE, "preserve")
        elif stored["kind"] != "blank":
            add_child(cell, "v").text = repr(float(stored["value"])).removesuffix(".0")
            if stored["kind"] == "logical":
                cell.set("t", "b")

    def write_formula(self, column: int, row: int, formula: str) -> None:
        add_child(self._emptied(column, row), "f").text = formula.removeprefix("=")

    def close(self) -> None:
        for number, cells in self._cells.items():
            self._rows[number].attrib.pop("spans", None)
            self._rows[number][:] = [cells[column] for column in sorted(cells)]
        for number, row in sorted(self._rows.items()):
            row.set("r", str(number))
            self._data.append(row)
        for size in self._sheet.iterchildren("{*}dimension"):
            right = max((max(cells) for cells in self._cells.values() if cells), default=1)
            was = Area.of(size.get("ref"))
            size.set("ref", str(Area(1, 1, max(was.right, right), max(was.bottom, *self._rows))))

    def _emptied(self, column: int, row: int) -> Element:
        cell = self._cell(column, row)
        del cell[:]
        for attribute in ("t", "cm", "vm"):
            cell.attrib.pop(attribute, None)
        return cell

    def _cell(self, column: int, row: int) -> Element:
        if row not in self._cells:
            self._cells[row], last = {}, 0
            for cell in self._row(row).iterchildren("{*}c"):
                last = Area.of(cell.get("r")).left if cell.get("r") else last + 1
                cell.set("r", address(last, row))
                self._cells[row][last] = cell
        if column not in self._cells[row]:
            self._cells[row][column] = new = add_child(self._rows[row], "c", r=address(column, row))
            if style := self._rows[row].get("s") or self._column_styles.get(column):
                new.set("s", style)
        return self._cells[row][column]

    def _row(self, number: int) -> Element:
        if number not in self._rows:
            self._rows[number] = add_child(self._data, "row")
        return self._rows[number]
