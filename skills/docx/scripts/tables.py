"""Tables, and the row of tiles that shows a few figures large."""

import re
from collections.abc import Sequence
from typing import Any

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Emu
from docx.table import Table, _Cell

from dabhand_kit import figures
from house_style import RULE, element, text_width
from text import add_text

_ALIGNMENTS = {
    "left": WD_ALIGN_PARAGRAPH.LEFT,
    "center": WD_ALIGN_PARAGRAPH.CENTER,
    "right": WD_ALIGN_PARAGRAPH.RIGHT,
}
_NUMERIC = re.compile(r"[-–+(]?[^\w\s]?\s?[\d.,\s]*[%)€]?")
_TINT = "F1F5F5"
_MOST_ROWS_ON_ONE_PAGE = 16


def add_table(document: Document, accent: str, content: dict[str, Any]) -> None:
    header, total = content["header"], content.get("total")
    rows = [header, *content["rows"], *([total] if total else [])]
    for number, row in enumerate(rows):
        if not isinstance(row, list) or not row or len(row) != len(header):
            raise ValueError(f"row {number} must be a list with one cell for each heading.")
    columns = list(zip(*([_as_shown(cell) for cell in row] for row in rows), strict=True))
    alignments = content.get("align") or [_alignment(column[1:]) for column in columns]
    if len(alignments) != len(header) or not set(alignments) <= set(_ALIGNMENTS):
        raise ValueError("`align` needs left, center or right for each column.")

    table = _new_table(document, len(rows), [_weight(column) for column in columns])
    _add_borders(table, RULE, "4", "bottom", "insideH")
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        is_header, is_last = number == 0, number == len(rows) - 1
        row._tr.get_or_add_trPr().extend(map(element, ["cantSplit"] + ["tblHeader"] * is_header))
        stays_with_next = (
            bool(content.get("caption")) if is_last else len(rows) <= _MOST_ROWS_ON_ONE_PAGE
        )
        for cell, text, alignment in zip(row.cells, texts, alignments, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.style = document.styles["Table Heading" if is_header else "Table Text"]
            paragraph.alignment = _ALIGNMENTS[alignment]
            paragraph.paragraph_format.keep_with_next = is_header or stays_with_next
            add_text(paragraph, text)
            if is_header:
                _shade(cell, accent)
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            elif total and is_last:
                _shade(cell, _TINT)
                for run in paragraph.runs:
                    run.bold = True


def add_tiles(document: Document, tiles: Sequence[dict[str, Any]]) -> None:
    if not 1 <= len(tiles) <= 5:
        raise ValueError("it needs from one to five tiles.")
    table = _new_table(document, 1, [1] * len(tiles))
    _add_borders(table, "FFFFFF", "36", "insideV")
    for cell, tile in zip(table.rows[0].cells, tiles, strict=True):
        _shade(cell, _TINT)
        for paragraph, key in ((cell.paragraphs[0], "value"), (cell.add_paragraph(), "label")):
            paragraph.style = document.styles[f"Tile {key.capitalize()}"]
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            add_text(paragraph, tile[key])


def _new_table(document: Document, rows: int, weights: Sequence[float]) -> Table:
    table: Table = document.add_table(rows, len(weights))
    table.autofit = False
    widths = [Emu(int(text_width(document) * weight / sum(weights))) for weight in weights]
    for cells in (table.columns, *(row.cells for row in table.rows)):
        for cell, width in zip(cells, widths, strict=True):
            cell.width = width
    return table


def _as_shown(cell: object) -> str:
    return "" if cell is None else figures.preview(str(cell))


def _alignment(cells: Sequence[str]) -> str:
    return "right" if all(_NUMERIC.fullmatch(cell.strip("*")) for cell in cells) else "left"


def _weight(column: Sequence[str]) -> int:
    """A heading may wrap, and so may a long cell, but no word may."""
    longest_word = max(map(len, column[0].split()), default=0)
    return 4 + min(max(longest_word, *map(len, column[1:]), 1), 45)


def _add_borders(table: Table, colour: str, eighths_of_a_point: str, *edges: str) -> None:
    borders = element("tblBorders")
    borders.extend(
        element(edge, val="single", sz=eighths_of_a_point, color=colour) for edge in edges
    )
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblLook")


def _shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=colour))
