"""Tables, and the row of tiles that shows a few figures large."""

from collections.abc import Sequence

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Emu, Pt
from docx.table import Table, _Cell

from dabhand_kit.outline import model
from dabhand_kit.outline.colours import RULE, tint_of
from dabhand_kit.outline.columns import columns_of
from house_style import element
from look import Look
from text import add_text

_ALIGNMENTS = {
    "left": WD_ALIGN_PARAGRAPH.LEFT,
    "center": WD_ALIGN_PARAGRAPH.CENTER,
    "right": WD_ALIGN_PARAGRAPH.RIGHT,
}
_MOST_ROWS_ON_ONE_PAGE = 16
_USUAL_SIZE, _SMALLEST_SIZE = Pt(9.5), Pt(7)


def add_table(look: Look, content: model.Table) -> None:
    rows, columns = content.all_rows, columns_of(content, look.width / _USUAL_SIZE)
    size = max(look.width / sum(column.least for column in columns), _SMALLEST_SIZE)
    table = _new_table(look, len(rows), [column.share for column in columns])
    _add_borders(table, RULE, "4", "bottom", "insideH")
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        is_header, is_last = number == 0, number == len(rows) - 1
        row._tr.get_or_add_trPr().extend(map(element, ["cantSplit"] + ["tblHeader"] * is_header))
        stays_with_next = bool(content.caption) if is_last else len(rows) <= _MOST_ROWS_ON_ONE_PAGE
        for cell, text, column in zip(row.cells, texts, columns, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.style = look.style("Table Heading" if is_header else "Table Text")
            paragraph.alignment = _ALIGNMENTS[column.alignment]
            paragraph.paragraph_format.keep_with_next = is_header or stays_with_next
            add_text(paragraph, text)
            for run in paragraph.runs if size < _USUAL_SIZE else ():
                run.font.size = Emu(int(size))
            if is_header:
                _shade(cell, look.accent)
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            elif content.total and is_last:
                _shade(cell, tint_of(look.accent))
                for run in paragraph.runs:
                    run.bold = True


def add_tiles(look: Look, tiles: Sequence[model.Tile]) -> None:
    table = _new_table(look, 1, [1 / len(tiles)] * len(tiles))
    _add_borders(table, "FFFFFF", "36", "insideV")
    for cell, tile in zip(table.rows[0].cells, tiles, strict=True):
        _shade(cell, tint_of(look.accent))
        lines = (
            (cell.paragraphs[0], tile.value, "Value"),
            (cell.add_paragraph(), tile.label, "Label"),
        )
        for paragraph, text, style in lines:
            paragraph.style = look.style(f"Tile {style}")
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            add_text(paragraph, text)


def _new_table(look: Look, rows: int, shares: Sequence[float]) -> Table:
    # The document's own add_table needs page margins, which some files leave unsaid.
    table: Table = look.document._body.add_table(rows, len(shares), look.width)
    table.autofit = False
    widths = [Emu(int(look.width * share)) for share in shares]
    for cells in (table.columns, *(row.cells for row in table.rows)):
        for cell, width in zip(cells, widths, strict=True):
            cell.width = width
    return table


def _add_borders(table: Table, colour: str, eighths_of_a_point: str, *edges: str) -> None:
    borders = element("tblBorders")
    borders.extend(
        element(edge, val="single", sz=eighths_of_a_point, color=colour) for edge in edges
    )
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblLook")


def _shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=colour))
