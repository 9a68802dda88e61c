"""All that a deck says: slide by slide, each with its notes."""

from collections.abc import Iterator
from dataclasses import replace

from dabhand_kit.handing.labels import is_a_label, labels_in
from dabhand_kit.handing.pptx.charts import names_in, points_of
from dabhand_kit.handing.pptx.claims import as_drawn, values_in
from dabhand_kit.handing.pptx.deck import A, Deck, P
from dabhand_kit.handing.pptx.sources import is_of_sources
from dabhand_kit.handing.pptx.text import paragraphs_in, role_of, shapes_in, texts_in, title_of
from dabhand_kit.handing.survey import DIGEST, SOURCES, Claim, Passage, Survey
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.package import Element

_COUNTING_ROLES = ("sldNum", "dt")


def survey(content: bytes) -> Survey:
    deck = Deck(content)
    passages = [*_in_the_template(deck)]
    for number, slide in enumerate(deck.slides(), 1):
        passages += _on_slide(deck, slide, number)
    return Survey(passages, deck.get_property(DIGEST) or None)


def _in_the_template(deck: Deck) -> Iterator[Passage]:
    """Only references matter there: the rest is its designer's."""
    trees = (*deck.trees("slideMaster+xml"), *deck.trees("slideLayout+xml"))
    texts = (text for tree in trees for text in texts_in(tree))
    references = (found[0] for text in texts for found in REFERENCE.finditer(text))
    yield Passage(" ".join(dict.fromkeys(references)), "the slide master", counted=True)


def _on_slide(deck: Deck, slide: str, number: int) -> Iterator[Passage]:
    tree = deck.tree(slide)
    here = Passage("", f"slide {number}", {"slide": number}, under=title_of(tree))
    if is_of_sources(tree):
        here = replace(here, under=SOURCES, counted=True)
    for shape in shapes_in(tree):
        yield from _in_shape(deck, slide, shape, here)
    notes = replace(here, place=f"{here.place}, notes", at={**here.at, "notes": 1})
    for part in deck.linked(slide, "notesSlide"):
        for shape in shapes_in(deck.tree(part)):
            if shape.tag == f"{P}sp" and role_of(shape) not in _COUNTING_ROLES:
                yield from paragraphs_in(shape, notes)


def _in_shape(deck: Deck, slide: str, shape: Element, here: Passage) -> Iterator[Passage]:
    about = shape.find(f"*/{P}cNvPr")
    id, description = ("", "") if about is None else (about.get("id", ""), about.get("descr", ""))
    here = replace(here, at={**here.at, "shape": int(id) if id.isdecimal() else 0})

    def within(what: str, **at: int) -> Passage:
        return replace(here, place=f"{here.place}, {what}", at={**here.at, **at})

    if (chart := deck.chart_in(slide, shape)) is not None:
        yield from _in_chart(chart, description, within("chart", chart=1))
        return
    if (table := shape.find(f"{A}graphic/*/{A}tbl")) is not None:
        yield from _in_table(table, within("table"))
    elif (diagram := deck.diagram_in(slide, shape)) is not None:
        yield from paragraphs_in(diagram, within("diagram"))
    elif shape.tag == f"{P}sp":
        yield from _in_text(shape, within("title") if role_of(shape) == "title" else here)
    if description:
        # python-pptx describes a picture by its file's name.
        is_a_name = description.lower().endswith((".png", ".jpg", ".jpeg", ".gif"))
        picture = within("picture", chart=1)
        yield replace(picture, text=description, counted=here.counted or is_a_name)


def _in_text(shape: Element, here: Passage) -> Iterator[Passage]:
    texts, role = texts_in(shape), role_of(shape)
    is_a_tile = len(texts) == 2 and not role
    caption = next(filter(is_a_label, texts), "") if is_a_tile else ""
    for passage in paragraphs_in(shape, here):
        is_counted = role in _COUNTING_ROLES or (role == "ftr" and passage.text.strip().isdigit())
        column = "" if passage.text.strip() == caption else caption
        yield replace(passage, column=column, counted=here.counted or is_counted)


def _in_table(table: Element, here: Passage) -> Iterator[Passage]:
    headings: list[str] = []
    for number, row in enumerate(table.iterfind(f"{A}tr"), 1):
        cells = row.findall(f"{A}tc")
        texts = [" ".join(texts_in(cell)) for cell in cells]
        labels = labels_in(texts)
        for position, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            pattern = replace(
                here,
                place=f"{here.place}, row {number}",
                at={**here.at, "row": number, "column": position + 1},
                row=tuple(label for label in labels if label != text),
                column="".join(headings[position : position + 1]),
            )
            yield from paragraphs_in(cell, pattern)
        if number == 1:
            for cell, text in zip(cells, texts, strict=True):
                headings += headings[-1:] if headings and cell.get("hMerge") == "1" else [text]


def _in_chart(chart: Element, description: str, here: Passage) -> Iterator[Passage]:
    """Its description only repeats its values, and its categories are names."""
    names, points = dict.fromkeys(names_in(chart)), [*points_of(chart)]
    said = as_drawn(description, [point.text for point in points])
    yield replace(here, text="\n".join([*names, said]), counted=True)
    # LibreOffice writes out the title that a lone series gets from its name.
    yield from (one for one in paragraphs_in(chart, here) if one.text not in names)
    for point, reference in zip(points, values_in(description, len(points)), strict=True):
        yield replace(
            here,
            text=point.text,
            row=(point.category,) if point.category else (),
            column=point.series,
            value=point.value,
            claims=(Claim(0, len(point.text), reference),) if reference else (),
        )
