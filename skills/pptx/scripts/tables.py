"""Native tables, in the theme's colours."""

from copy import deepcopy
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from colours import on_accent, paint
from deck import Shape, Slide
from layouts import Box
from paging import ACROSS, DOWN, Page
from text import Point, write_frame

_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
ALIGNMENTS = {"left": PP_ALIGN.LEFT, "center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
_RULE = parse_xml(
    f'<a:lnB {nsdecls("a")} w="9525"><a:solidFill><a:srgbClr val="C4CBD2"/></a:solidFill></a:lnB>'
)


def add_table(slide: Slide, page: Page, box: Box, ink: Any) -> Shape:
    rows, heading = page.table.all_rows, on_accent(slide)
    shape = slide.shapes.add_table(len(rows), len(page.widths), *box)
    table = shape.table
    table._tbl.tblPr.find("{*}tableStyleId").text, table.horz_banding = _NO_STYLE, False
    table.last_row = bool(page.table.total)
    for column, width in zip(table.columns, page.widths, strict=True):
        column.width = Pt(width)
    spare = min((box.height / Pt(1) - sum(page.heights())) / len(rows), page.size * 0.8)
    for row, texts, height in zip(table.rows, rows, page.heights(), strict=True):
        row.height, is_header = Pt(height + spare), texts is page.table.header
        for cell, words, alignment in zip(row.cells, texts, page.table.align or (), strict=True):
            cell.margin_left = cell.margin_right = Pt(ACROSS)
            cell.margin_top = cell.margin_bottom = Pt(DOWN)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell._tc.tcPr.append(deepcopy(_RULE))
            write_frame(cell.text_frame, [Point(words)])
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = ALIGNMENTS[alignment]
            for run in paragraph.runs:
                run.font.size = Pt(page.size)
                run.font.bold = run.font.bold or is_header or texts is page.table.total
                paint(run.font, heading if is_header else ink)
            if not words:  # An empty cell is as high as the text that would be typed in it.
                paragraph._p.get_or_add_endParaRPr().set("sz", str(page.size * 100))
            if is_header:
                cell.fill.solid()
                cell.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    return shape
