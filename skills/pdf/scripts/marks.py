"""Text and pictures that are laid over a PDF's pages."""

import io
from collections.abc import Mapping, Sequence

from pypdf import PageObject, PdfReader, PdfWriter

from layers import lay, size_of
from typesetting.code import Code, call, joined, points
from typesetting.press import Press


def sheets(press: Press, pages: Sequence[tuple[float, float, Code]]) -> list[PageObject]:
    """A page with no margins for each width, height and content."""
    codes = (
        call("page", body, width=points(width), height=points(height), margin=points(0))
        for width, height, body in pages
    )
    return list(PdfReader(io.BytesIO(press.print(joined(codes)))).pages) if pages else []


def mark_pages(pdf: PdfWriter, marks: Mapping[int, Sequence[Code]], press: Press) -> None:
    wanted = [(*size_of(pdf.pages[page]), joined(codes)) for page, codes in marks.items()]
    for page, sheet in zip(marks, sheets(press, wanted), strict=True):
        lay(sheet, pdf.pages[page], over=True)


def picture_code(path: str, width: float, press: Press) -> Code:
    return call("image", press.picture_file(path)[0], width=points(width))
