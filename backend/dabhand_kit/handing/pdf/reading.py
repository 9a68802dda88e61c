"""Reading a PDF's pages so that each glyph knows the instruction that showed it."""

import io
import logging
import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any

from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.psparser import literal_name
from pdfminer.utils import Matrix, apply_matrix_pt, apply_matrix_rect, mult_matrix

from dabhand_kit.handing.pdf.glyphs import Glyph, Page, Show, around, turned
from dabhand_kit.pdf import marks
from dabhand_kit.reading.formats import refusals

_INVISIBLE = (3, 7)
"""How the words that were recognised in a scan are laid over it."""
_THICKEST_RULE = 2.5

# They report each slip that they have worked round, and those are no concern of the user's.
for library in ("pdfminer", "pypdf"):
    logging.getLogger(library).setLevel(logging.CRITICAL)


def pages_of(content: bytes) -> Iterator[Page]:
    """One at a time, since a long file's glyphs would not fit in memory. Raises `Unreadable`."""
    fonts = PDFResourceManager()
    try:
        document = PDFDocument(PDFParser(io.BytesIO(content)))
        for number, source in enumerate(PDFPage.create_pages(document), 1):
            paper = _Paper(fonts, number, source)
            reader = _Interpreter(fonts, paper)
            reader.render_contents(source.resources, source.contents, paper.page.seen)
            yield paper.page
    except MemoryError:
        raise
    except Exception:  # pdfminer meets a damaged file with errors of every kind.
        raise refusals.damaged() from None


class _Paper(PDFDevice):
    def __init__(self, fonts: PDFResourceManager, number: int, source: PDFPage) -> None:
        super().__init__(fonts)
        left, bottom, right, top = apply_matrix_rect((1, 0, 0, 1, 0, 0), source.cropbox)
        turns: dict[int, Matrix] = {
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }
        seen = turns.get(source.rotate, (1, 0, 0, -1, -left, top))
        marked = [
            replace(mark, boxes=tuple(apply_matrix_rect(seen, box) for box in mark.boxes))
            for mark in marks.parse(resolve1(source.attrs.get(marks.KEY)))
        ]
        self.page = Page(number, *apply_matrix_rect(seen, source.cropbox)[2:], seen, marked)
        self.forms: tuple[str, ...] = ()

    def paint_path(
        self, graphicstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Sequence[Any]
    ) -> None:
        assert self.ctm
        steps = [(step[0], apply_matrix_pt(self.ctm, step[-2:])) for step in path if step[1:]]
        lines = [around((a, b)) for (_, a), (kind, b) in pairwise(steps) if kind == "l"]
        for box in lines if stroke or not lines else [around(point for _, point in steps)]:
            thickness, length = sorted((box[2] - box[0], box[3] - box[1]))
            if thickness < (0.1 if stroke else _THICKEST_RULE) and length > 1.5:
                self.page.rules.append(box)


class _Interpreter(PDFPageInterpreter):
    device: _Paper

    def init_state(self, ctm: Matrix) -> None:
        super().init_state(ctm)
        self._shows = count()
        self._keys = {font: str(key) for key, font in self.fontmap.items()}

    def do_Do(self, xobjid_arg: Any) -> None:
        self.device.forms += (literal_name(xobjid_arg),)
        super().do_Do(xobjid_arg)
        self.device.forms = self.device.forms[:-1]
        self.device.set_ctm(self.ctm)

    def do__w(self, aw: Any, ac: Any, s: Any) -> None:
        self.do_T_a()  # pdfminer leaves out this operator's move to the next line.
        super().do__w(aw, ac, s)

    def do_TJ(self, seq: Any) -> None:
        state, number = self.textstate, next(self._shows)
        if not (font := state.font):
            return
        matrix = mult_matrix(state.matrix, self.ctm)
        settings = state.fontsize, state.scaling / 100, state.charspace, state.wordspace
        key, scale = self._keys.get(font, ""), math.hypot(*matrix[:2])
        show = Show(self.device.forms, number, font, key, *settings, scale)
        x, y = state.linematrix
        angle = round(math.degrees(math.atan2(matrix[1], matrix[0])))
        start, base = turned(*apply_matrix_pt(matrix, (x, y + state.rise)), angle)
        size = abs(state.fontsize) * math.hypot(*matrix[2:4])
        for item in seq:
            if isinstance(item, int | float):
                show.length -= item / 1000 * show.font_size * show.stretch
            for text, code, width in _decoded(font, item) if isinstance(item, bytes) else ():
                left = start + show.length * scale
                right = left + width * show.font_size * show.stretch * scale
                show.glyphs.append(
                    Glyph(text, left, right, base, size, angle, show, code, width, show.length)
                )
                show.length += show.advance(width, code)
        state.linematrix = x + show.length, y
        if state.render not in _INVISIBLE and size:
            self.device.page.glyphs += show.glyphs


def _decoded(font: PDFFont, codes: bytes) -> Iterator[tuple[str, bytes, float]]:
    """A glyph's own code is given only where all are of one length, as nearly all fonts have it."""
    ids, length = [*font.decode(codes)], 2 if font.is_multibyte() else 1
    for number, id in enumerate(ids):
        try:
            text = font.to_unichr(id)
        except PDFUnicodeNotDefined:
            text = "\ufffd"
        if "\ufb00" <= text <= "\ufb06":
            text = unicodedata.normalize("NFKC", text)
        code = codes[number * length :][:length] if len(codes) == len(ids) * length else b""
        yield text, code, font.char_width(id)
