"""The user's own stationery under each page, with the text kept clear of what is printed on it."""

from dataclasses import replace
from itertools import groupby

import numpy
import pypdfium2
from pypdf import PdfReader, PdfWriter

from command import bytes_of
from layers import lay, size_of
from paper import MILLIMETRE, Paper

_INK = 48
"""How far from the paper's shade, out of 255. A fainter mark may lie under the text."""
_CLEARANCE = 9 * MILLIMETRE


class Letterhead:
    """Its first page goes under the first, and its second, if it has one, under the rest."""

    def __init__(self, stationery: PdfReader) -> None:
        self._pdf = PdfWriter()
        self._pdf.append(stationery, pages=(0, min(2, len(stationery.pages))))

    def paper(self, margins: str | None) -> Paper:
        paper = Paper(*size_of(self._pdf.pages[0]))
        paper = _with_margins(paper, margins) if margins else self._clear_of_ink(paper)
        if paper.text_width < paper.width * 0.4 or paper.top + paper.bottom > paper.height * 0.7:
            raise ValueError(
                "The letterhead leaves too little room for text. Ask for a blank one, or give "
                "`margins`. To write on a page that has text already, use fill.py."
            )
        return paper

    def put_under(self, pdf: PdfWriter) -> None:
        for number, page in enumerate(pdf.pages):
            lay(self._pdf.pages[min(number, len(self._pdf.pages) - 1)], page, over=False)

    def _clear_of_ink(self, paper: Paper) -> Paper:
        pages = pypdfium2.PdfDocument(bytes_of(self._pdf))  # type: ignore[no-untyped-call]
        for page in pages:
            shades = page.render(grayscale=True).to_numpy().astype(int).squeeze()
            ink = abs(shades - numpy.median(shades)) > _INK
            height, width = ink.shape
            left, right = _widest_gap(ink[height * 2 // 5 : height * 3 // 5].any(axis=0))
            edge = int(_CLEARANCE)
            top, bottom = _widest_gap(ink[:, left + edge : right - edge].any(axis=1))
            paper = replace(
                paper,
                top=max(paper.top, top + _CLEARANCE),
                right=max(paper.right, width - right + _CLEARANCE),
                bottom=max(paper.bottom, height - bottom + _CLEARANCE),
                left=max(paper.left, left + _CLEARANCE),
            )
        return paper


def _widest_gap(inked: numpy.ndarray) -> tuple[int, int]:
    runs = groupby(range(len(inked)), key=lambda place: bool(inked[place]))
    widest = max((list(run) for is_inked, run in runs if not is_inked), key=len, default=[0])
    return widest[0], widest[-1]


def _with_margins(paper: Paper, margins: str) -> Paper:
    try:
        top, right, bottom, left = (abs(float(one)) * MILLIMETRE for one in margins.split(","))
    except ValueError:
        raise ValueError(
            "`margins` is top,right,bottom,left in millimetres: 45,20,30,20."
        ) from None
    return Paper(paper.width, paper.height, top, right, bottom, left)
