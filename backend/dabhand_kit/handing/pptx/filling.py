"""Writing each figure where its reference stands, in the look of the run that it begins in."""

import re
from collections.abc import Callable
from contextlib import suppress

from dabhand_kit.handing.pptx.charts import points_of
from dabhand_kit.handing.pptx.claims import BOOKMARK, as_drawn, claim_of
from dabhand_kit.handing.pptx.deck import A, Deck, P
from dabhand_kit.handing.pptx.sources import with_sources
from dabhand_kit.handing.survey import Filling
from dabhand_kit.placeholders import substitute_across
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.package import Element, Package

Written = Callable[[re.Match[str]], str]

_WITH_TEXT = (
    *("slide", "notesSlide", "slideLayout", "slideMaster"),
    *("chart", "diagramData", "diagramDrawing", "core-properties"),
)


def fill(content: bytes, filling: Filling) -> bytes:
    def written(found: re.Match[str]) -> str:
        filled = filling.references.get(found[0])
        return filled.text if filled else found[0]

    deck = Deck(with_sources(content, filling.cited, filling.notes))
    _describe_charts(deck)
    for kind in _WITH_TEXT:
        for tree in deck.trees(f"{kind}+xml"):
            _fill_part(tree, written)
    for name, part in deck.parts.items():
        if name.endswith(".xlsx"):
            deck.parts[name] = _filled_workbook(part, written)
    deck.set_digest(filling.digest)
    return deck.to_bytes()


def _describe_charts(deck: Deck) -> None:
    for slide in deck.slides():
        for frame in deck.tree(slide).iter(f"{P}graphicFrame"):
            if (chart := deck.chart_in(slide, frame)) is not None:
                texts = [point.text for point in points_of(chart)]
                for about in frame.iterfind(f"*/{P}cNvPr[@descr]"):
                    about.set("descr", as_drawn(about.get("descr"), texts))


def _fill_part(tree: Element, written: Written) -> None:
    for paragraph in tree.iter(f"{A}p"):
        substitute_across(paragraph.findall(f"{A}r/{A}t"), REFERENCE, written)
    # A reference means nothing outside its conversation, so no claim goes out with the deck.
    for run in filter(claim_of, tree.iter(f"{A}r")):
        del run.find(f"{A}rPr").attrib[BOOKMARK]
    for about in tree.iter(f"{P}cNvPr"):
        for name in {"descr", "name", "title"}.intersection(about.attrib):
            about.set(name, REFERENCE.sub(written, about.get(name)))
    for label in tree.iter("{*}v", "{*}title"):
        substitute_across([label], REFERENCE, written)


def _filled_workbook(content: bytes, written: Written) -> bytes:
    """A chart is drawn afresh from its own workbook as soon as someone edits its data."""
    with suppress(Unreadable):
        book = Package(content)
        texts = (text for tree in book.trees("sharedStrings+xml") for text in tree.iter("{*}t"))
        if sum(substitute_across([text], REFERENCE, written) for text in texts):
            return book.to_bytes()
    return content
