"""A workbook's sheets and the values in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from openpyxl.formula.translate import Translator
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel

from dabhand_kit.previews.parts import Element, Parts, link_id, parse, setting

Value = str | float | bool | None

_ROW = re.compile(rb"<(?:\w+:)?row\b(?:[^>]*?\sr=[\"'](\d+))?")
_ROWS_END = re.compile(rb"</(?:\w+:)?sheetData>")
_CONTENT = re.compile(rb"<(?:\w+:)?(?:v|f|is)[ >]")
_FORMULA_END = rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^>]*/>)\s*+"
_UNSAVED = re.compile(_FORMULA_END + rb"(?!<(?:\w+:)?v>[^<])")
_UNSAVED_OR_ZERO = re.compile(_FORMULA_END + rb"(?!<(?:\w+:)?v>(?!0<)[^<])")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    style: int
    value: Value
    """Dates are numbers, as Excel holds them."""
    unworked: bool = False
    """It is a formula whose result is not known, and `value` is the formula."""


class Sheet:
    def __init__(self, xml: bytes) -> None:
        self._xml = xml
        self._starts: list[tuple[int, int]] = []
        for found in _ROW.finditer(xml):
            following = self._starts[-1][0] + 1 if self._starts else 1
            self._starts.append((int(found[1] or following), found.start()))
        end = _ROWS_END.search(xml, self._starts[-1][1]) if self._starts else None
        self._ends = [start for _, start in self._starts[1:]] + ([end.start()] if end else [])

    @property
    def last_row(self) -> int:
        """Rows that hold only formatting do not count."""
        for (number, start), end in zip(self._starts[::-1], self._ends[::-1], strict=True):
            if _CONTENT.search(self._xml, start, end):
                return number
        return 0

    def with_only(self, rows: range) -> tuple[Element, dict[int, Element]]:
        """The sheet, and these of its rows. The others are never parsed."""
        if not self._starts:
            return parse(self._xml), {}
        spans = zip(self._starts, self._ends, strict=True)
        kept = {number: self._xml[start:end] for (number, start), end in spans if number in rows}
        head, tail = self._xml[: self._starts[0][1]], self._xml[self._ends[-1] :]
        sheet = parse(b"".join([head, *kept.values(), tail]))
        return sheet, dict(zip(kept, sheet.iterfind("{*}sheetData/{*}row"), strict=True))


class Book:
    def __init__(self, parts: Parts, main: str, *, is_calculated: bool = False) -> None:
        self.parts, self.main = parts, main
        root, linked = parts.xml(main), parts.linked(main)
        sheets = [s for s in root.iterfind("{*}sheets/{*}sheet") if link_id(s) in linked]
        self.paths = {sheet.get("name", ""): linked[link_id(sheet)] for sheet in sheets}
        self.hidden = {s.get("name") for s in sheets if s.get("state", "visible") != "visible"}
        self.is_1904 = setting(root, "workbookPr", "date1904") in _TRUE
        # Libraries that cannot calculate save 0 as every result, and ask Excel to do it on opening.
        asks = setting(root, "calcPr", "fullCalcOnLoad") in _TRUE
        self._zero_is_unknown = asks and not is_calculated
        self._sheets: dict[str, Sheet] = {}

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            self._sheets[name] = Sheet(self.parts.read(self.paths[name]))
        return self._sheets[name]

    def lacks_results(self) -> bool:
        sign = _UNSAVED_OR_ZERO if self._zero_is_unknown else _UNSAVED
        return any(sign.search(self.parts.read(path)) for path in self.paths.values())

    def cells(self, rows: dict[int, Element]) -> Iterator[Cell]:
        shared: dict[str, Translator] = {}
        for number, row in rows.items():
            column = 0
            for cell in row.iterfind("{*}c"):
                name = cell.get("r", "")
                column = coordinate_to_tuple(name)[1] if name else column + 1
                style, value = int(cell.get("s", "0")), self._saved(cell)
                formula = cell.find("{*}f")
                if formula is None or not self._is_unsaved(cell, value):
                    yield Cell(number, column, style, value)
                else:
                    yield Cell(number, column, style, _written(formula, name, shared), True)

    def _saved(self, cell: Element) -> Value:
        kind, text = cell.get("t"), cell.findtext("{*}v")
        if kind == "inlineStr":
            return "".join(map(_text, cell.iterfind("{*}is")))
        if not text:
            return None
        match kind:
            case "s":
                return _text(self._strings[int(text)])
            case "b":
                return text in _TRUE
            case "d":
                epoch = MAC_EPOCH if self.is_1904 else WINDOWS_EPOCH
                return float(to_excel(from_ISO8601(text), epoch))  # type: ignore[no-untyped-call]
            case "str" | "e":
                return text
        return float(text) if re.fullmatch(r"\s*[-+.\dEe]+\s*", text) else text

    def _is_unsaved(self, cell: Element, value: Value) -> bool:
        # A formula that gave an empty text has no value either, but is marked as text.
        return cell.get("t") != "str" if value is None else self._zero_is_unknown and value == 0

    @cached_property
    def _strings(self) -> list[Element]:
        names = self.parts.related(self.main, "/sharedStrings")
        return [item for name in names for item in self.parts.xml(name).iterfind("{*}si")]


def _text(item: Element) -> str:
    text = "".join(t.text or "" for t in (*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")))
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _written(formula: Element, cell: str, shared: dict[str, Translator]) -> str:
    """A formula that is shared by many cells is written out only in the first."""
    group = formula.get("si")
    if group is not None and formula.text and cell:
        shared[group] = Translator(f"={formula.text}", cell)
    if formula.text or group not in shared or not cell:
        return f"={formula.text or '…'}"
    return str(shared[group].translate_formula(cell))
