"""All that a PDF says, page by page."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from pypdf import PdfReader

from dabhand_kit.handing.citations import INTRODUCTION
from dabhand_kit.handing.labels import is_a_label, labels_in
from dabhand_kit.handing.pdf.claims import claims_in
from dabhand_kit.handing.pdf.fields import fields_on
from dabhand_kit.handing.pdf.furniture import PAGE_NUMBER, in_the_margins, on_a_scale
from dabhand_kit.handing.pdf.glyphs import Page
from dabhand_kit.handing.pdf.layout import Block, Layout, is_a_value, layouts_of
from dabhand_kit.handing.pdf.reading import pages_of
from dabhand_kit.handing.pdf.sources import SMALL
from dabhand_kit.handing.survey import DIGEST, SOURCES, Passage, Survey
from dabhand_kit.pdf.marks import Box
from dabhand_kit.pdf.opening import pdf_within
from dabhand_kit.reading.formats import refusals
from dabhand_kit.references import REFERENCE

_HEADING_SIZE, _LONGEST_HEADING, _LONGEST_CELL = 1.15, 120, 300


def survey(content: bytes) -> Survey:
    """Nothing is found in a scan, nor in a file that needs a password."""
    content = pdf_within(content)
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-2048:]:
        raise refusals.damaged()
    try:
        reader = PdfReader(io.BytesIO(content))
        if reader.is_encrypted and not reader.decrypt(""):
            return Survey([])
        fields = [one for n, page in enumerate(reader.pages, 1) for one in fields_on(page, n)]
        about, keys = reader.metadata, (f"/{DIGEST}", "/Title", "/Keywords")
        digest, title, keywords = (str(about[k]) if about and k in about else "" for k in keys)
    except Exception:  # pypdf meets a damaged file with errors of every kind.
        raise refusals.damaged() from None
    flow = _Flow()
    for page in pages_of(content):
        flow.read(page)
    titled = Passage(title, "its title", counted=True)
    # Of a Word file's properties, only a few such as its keywords last when it is saved as a PDF.
    if not digest and (among := re.search(rf"{DIGEST}\W+([0-9a-f]{{64}})", keywords)):
        digest = among[1]
    return Survey([titled, *fields, *flow.passages()], digest or None)


class _Flow:
    """A heading, a table and the list of sources each go on from one page to the next."""

    def __init__(self) -> None:
        self._found: list[tuple[Passage, bool]] = []
        """Each with whether it may be a running header or footer."""
        self._under, self._is_in_sources = "", False
        self._headings: Sequence[Block] = ()
        self._is_new_page = True

    def passages(self) -> Iterator[Passage]:
        def shape(passage: Passage) -> str:
            return re.sub(r"\d+", "0", passage.text)

        running = {(shape(p), p.place) for p, is_in_margin in self._found if is_in_margin}
        pages = Counter(text for text, _ in running)
        for passage, is_in_margin in self._found:
            is_running = pages[shape(passage)] > 1 or PAGE_NUMBER.fullmatch(passage.text)
            yield replace(passage, counted=True) if is_in_margin and is_running else passage

    def read(self, page: Page) -> None:
        layouts = [*layouts_of(page)]
        claims = claims_in((block for one in layouts for block in one.blocks), page.marks)
        here = Passage("", f"page {page.number}")
        self._is_new_page = True
        for layout in layouts:
            margins = {*in_the_margins(page, layout)} if layout is layouts[0] else {*layout.blocks}
            scales = on_a_scale(layout)
            placed = dict(self._placed(layout, margins, here))
            for block in layout.blocks:
                own, passage = claims.get(block, ()), placed.get(block, here)
                is_plain = not own and not REFERENCE.search(block.text)
                passage = replace(
                    passage,
                    text=block.text,
                    at={**_at(page, block.box), **passage.at},
                    claims=tuple(claim for claim in own if claim.reference),
                    counted=passage.counted or (is_plain and block in scales),
                )
                self._found.append((passage, is_plain and block in margins))
        for mark in (mark for mark in page.marks if mark.description and mark.boxes):
            at = {**_at(page, mark.boxes[0]), "chart": 1}
            picture = Passage(mark.description, f"{here.place}, picture", at, claims=mark.claims)
            self._found.append((picture, False))

    def _placed(
        self, layout: Layout, margins: set[Block], here: Passage
    ) -> Iterator[tuple[Block, Passage]]:
        """Each block of the page's body, with the heading, row and column that it is in."""
        rows = [row for row in layout.rows if row[0] not in margins]
        sizes = [piece.size for row in rows for block in row for piece in block.pieces]
        body = median(sizes or [0])
        for number, (row, below) in enumerate(pairwise([*rows, []]), 1):
            self._follow(row, below, body)
            passage = replace(here, under=self._under, counted=self._is_in_sources)
            if len(row) > 1 and all(len(block.text) <= _LONGEST_CELL for block in row):
                yield from self._cells(row, below, replace(passage, at={"row": number}))
            else:
                self._headings = ()
                yield from ((block, passage) for block in row)
            self._is_new_page = False

    def _follow(self, row: Sequence[Block], below: Sequence[Block], body: float) -> None:
        text, size = row[0].text, max(block.size for block in row)
        if INTRODUCTION in (block.text for block in (below if text == SOURCES else row)):
            self._under, self._is_in_sources = SOURCES, True
        elif self._is_in_sources and abs(size - SMALL) < 0.3:
            return
        else:
            self._under = "" if self._is_in_sources else self._under
            self._is_in_sources = False
            is_large = size > body * _HEADING_SIZE and len(text) <= _LONGEST_HEADING
            is_prose = text.endswith(".") or row[0].pieces[0].begins_an_item
            if len(row) == 1 and is_large and not (is_prose or is_a_value(text)):
                self._under = text

    def _cells(
        self, row: Sequence[Block], below: Sequence[Block], here: Passage
    ) -> Iterator[tuple[Block, Passage]]:
        labels = labels_in(block.text for block in row)
        are_tiles = len(below) == len(row) and row[0].size > below[0].size * 1.3
        is_a_head = (self._is_new_page or not self._headings) and len(labels) > len(row) / 2
        is_a_head &= not self._headings or all(is_a_label(block.text) for block in row)
        if is_a_head or are_tiles:
            self._headings = ()
        for block in row:
            left, _, right, _ = block.upright_box
            names = below if are_tiles else self._headings
            name = max(names, key=lambda other: other.overlap(left, right), default=None)
            others = tuple(label for label in labels if label != block.text)
            yield block, replace(here, row=others, column=name.text if name else "")
        if is_a_head and all(not is_a_value(block.text) for block in row[1:2]):
            self._headings = row


def _at(page: Page, box: Box) -> dict[str, int | str | list[float]]:
    return {"page": page.number, "box": [round(edge, 1) for edge in box]}
