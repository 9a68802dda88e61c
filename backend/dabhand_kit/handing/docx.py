"""Surveying and filling in a Word file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dabhand_kit.handing.labels import is_a_label, labels_in
from dabhand_kit.handing.survey import DIGEST, SOURCES, Filling, Passage, Survey
from dabhand_kit.word import filling as references
from dabhand_kit.word import sources
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.passages import Paragraph, counted_by_word, paragraphs, pictures
from dabhand_kit.word.structure import blocks_of, cells_of, rows_of, setting
from dabhand_kit.word.text import all_text, nearest, own_text, pieces_of, text_of

_At = dict[Element | None, dict[str, Any]]


def survey(content: bytes) -> Survey:
    package = Package(content)
    at: _At = {p: {"paragraph": index} for index, p in enumerate(package.body.iter(f"{W}p"))}
    described = [
        Passage(one.get("descr", ""), place, {"picture": n, **at.get(nearest(one, f"{W}p"), {})})
        for n, (place, one) in enumerate(pictures(package), 1)
    ]
    return Survey([*_passages(package, at), *described], package.get_property(DIGEST) or None)


def fill(content: bytes, filling: Filling) -> bytes:
    package = Package(content)
    texts = {written: one.text for written, one in filling.references.items()}
    references.fill(package, texts, filling.digest)
    sources.write(package, filling.cited, filling.notes)
    return package.to_bytes()


def _passages(package: Package, at: _At) -> Iterator[Passage]:
    cited = {p for element in sources.generated(package.body) for p in element.iter(f"{W}p")}
    counted = {piece for _, root in package.stories() for piece in counted_by_word(root)}
    headings = dict(_headings(package))
    labels = {cell: pair for _, root in package.stories() for cell, pair in _labels(root)}
    for paragraph in paragraphs(package):
        if paragraph.is_spare:
            continue
        element = paragraph.element
        text = "".join(text_of(piece) for piece in pieces_of(element) if piece not in counted)
        passage = Passage(
            text, paragraph.place, at.get(element, {}), under=headings.get(element, "")
        )
        if (cell := nearest(element, f"{W}tc")) in labels:
            row, column = labels[cell]
            passage = replace(passage, row=row, column=column or _caption(element, cell))
        if element in cited:
            passage = replace(passage, counted=True, under=SOURCES)
        yield replace(passage, counted=True) if _is_page_number(paragraph) else passage


def _is_page_number(paragraph: Paragraph) -> bool:
    return paragraph.place in ("header", "footer") and paragraph.text.isdigit()


def _headings(package: Package) -> Iterator[tuple[Element, str]]:
    """Each paragraph of the body, and the heading that it stands under."""
    heading = ""
    for block in blocks_of(package.body, package.styles):
        heading = block.text.strip() if block.level else heading
        yield from ((paragraph, heading) for paragraph in block.element.iter(f"{W}p"))


def _labels(root: Element) -> Iterator[tuple[Element, tuple[tuple[str, ...], str]]]:
    """Each cell, with the words that name its row and its column."""
    for table in root.iter(f"{W}tbl"):
        headings: dict[int, str] = {}
        for number, row in enumerate(rows_of(table)):
            cells = {cell: all_text(cell).strip() for cell in cells_of(row)}
            words = labels_in(cells.values())
            position = 0
            for cell, text in cells.items():
                yield cell, (tuple(w for w in words if w != text), headings.get(position, ""))
                span = setting(cell, "tcPr/gridSpan") or ""
                width = min(int(span), 63) if span.isdecimal() else 1
                if number == 0 and "\n" not in text:
                    headings |= dict.fromkeys(range(position, position + width), text)
                position += width


def _caption(paragraph: Element, cell: Element) -> str:
    """In a tile, the words above or below its number."""
    others = (own_text(other) for other in cell.iter(f"{W}p") if other is not paragraph)
    return next(filter(is_a_label, others), "")
