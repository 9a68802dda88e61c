"""Widening columns, so that no number shows as ####. It waits until every formula has a result."""

from collections import defaultdict
from dataclasses import replace
from unicodedata import east_asian_width

from book import Book
from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.column_settings import USUAL_WIDTH, set_widths
from dabhand_kit.workbook.display import shown
from dabhand_kit.workbook.engine import compute, format_of

_WIDEST = 60
_SAMPLE = 300


def fit_columns(book: Book) -> None:
    compute(book.engine)
    narrow = {}
    for sheet in {sheet for sheet, _ in book.written} & {*book.sheet_names()}:
        columns = {
            column for name, area in book.written if name == sheet for column in area.columns
        }
        used = Area.of(book.sheet(sheet)["used_range"] or "A1")
        needed = _needed(book, sheet, used)
        now = book.engine.read_formats(sheet, *replace(used, bottom=used.top).ends)["column_widths"]
        widths = {
            c: one["width"] for one in now for c in columns if one["first"] <= c <= one["last"]
        }
        if wider := {c: needed[c] for c in columns if 0 < widths.get(c, USUAL_WIDTH) < needed[c]}:
            narrow[sheet] = wider
    if narrow:
        with book.parts() as package:
            for sheet, wider in narrow.items():
                set_widths(package, sheet, wider)


def _needed(book: Book, sheet: str, used: Area) -> dict[int, float]:
    """In a column that the user sized, only numbers count: text runs on or wraps as they chose."""
    merged = {Area.of(area).ends[0] for area in book.sheet(sheet)["merged_ranges"]}
    needed: dict[int, float] = defaultdict(float)
    for row in {*used.rows[:_SAMPLE], *used.rows[-_SAMPLE // 10 :]}:
        ends = replace(used, top=row, bottom=row).ends
        cells = book.engine.read_range(sheet, *ends, omit_empty=True)["cells"]
        for cell in cells:
            column, result = Area.of(cell["address"]).left, cell["calculated"]
            value = (
                result["value"] if result and result["kind"] == "value" else cell["source_value"]
            )
            lines = shown(value.get("value"), format_of(cell), book.epoch).splitlines()
            size = max(map(_length, lines), default=0)
            is_new = sheet in book.new_sheets or (sheet, column) in book.new_columns
            is_title = row == 1 and len(cells) == 1 and used.right > 1
            if is_new and not is_title:
                room = 5 if value["kind"] == "text" else 3  # A heading has a filter button.
                needed[column] = max(needed[column], min(round(size * 1.1) + room, _WIDEST))
            elif value["kind"] == "number" and cell["address"] not in merged:
                is_rounded_to_fit = cell["number_format"]["kind"] == "general"
                needed[column] = max(needed[column], 0 if is_rounded_to_fit else size + 1)
    return needed


def _length(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
