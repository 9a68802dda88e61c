"""A Word file's sections, each with its paper, header and footer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dabhand_kit.handing.citations import INTRODUCTION
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.references import REFERENCE
from paper import PAPERS, Paper
from typesetting.code import NOTHING, Code, call, joined, points, rule
from typesetting.press import Press
from word.numbering import Numbering
from word.paragraphs import paragraph_code
from word.parts import Element, Part, attribute, child, main_part, outermost, tag
from word.story import Story
from word.styles import Layers, Styles, whole
from word.tables import table_code

MOST_PARAGRAPHS = 3500
"""A table's cells count. More would not fit in a sandbox's memory."""

_NUMBERINGS = {"lowerRoman": "i", "upperRoman": "I", "lowerLetter": "a", "upperLetter": "A"}
_SIDES = ("top", "right", "bottom", "left")


def word_code(content: bytes, press: Press, stationery: Paper | None) -> Code:
    """Raises `Unreadable`."""
    main = main_part(content)
    if (count := sum(1 for _ in main.root.iter("{*}p"))) > MOST_PARAGRAPHS:
        raise Unreadable(
            f"has {count:,} paragraphs and cells, and {MOST_PARAGRAPHS:,} is the most that can be "
            "converted. Split it, or save it as a PDF from Word."
        )
    _note_what_differs(main, press)
    story = Story(main, main, Styles(main), Numbering(main), press, PAPERS["a4"], 0, _lay_out)
    edges: dict[tuple[str, str], Part | None] = {}
    sections = []
    for number, (blocks, settings) in enumerate(_sections(main.root)):
        for link in settings.layers[0] if settings.layers else ():
            if tag(link).endswith("Reference"):  # A section with none keeps the last one's.
                edges[tag(link)[:6], attribute(link, "type")] = main.linked(attribute(link, "id"))
        paper = _paper(settings, stationery)
        here = replace(story, paper=paper, width=paper.text_width)
        sections.append(_section(number, blocks, settings, edges, here))
    properties = Part(main.archive, "").related("core-properties")
    title = properties.root.findtext("{*}title") if properties else None
    return joined(
        [
            rule("document", title=title or None),
            rule("par", leading=points(0), spacing=points(0)),
            Code("show footnote.entry: word-note"),
            *sections,
        ]
    )


def _note_what_differs(main: Part, press: Press) -> None:
    for names, note in (
        (("ins", "del"), "Tracked changes are shown as if they were accepted."),
        (("commentReference",), "Comments are left out."),
        (("endnoteReference",), "Endnotes are shown as footnotes."),
        (("altChunk",), "A part that was embedded in another format is left out."),
    ):
        if next(main.root.iter(*(f"{{*}}{name}" for name in names)), None) is not None:
            press.note(note)
    text = "".join(one.text or "" for one in main.root.iter("{*}t"))
    if REFERENCE.search(text) and INTRODUCTION not in text:
        press.note("The Word file has no Sources section yet, so the PDF gets a page of its own.")
    if any("PAGEREF" in (one.text or "") for one in main.root.iter("{*}instrText")):
        press.note(
            "The table of contents keeps Word's page numbers, and pages may break elsewhere."
        )


def _sections(root: Element) -> list[tuple[list[Element], Layers]]:
    """One that goes on from the middle of a page is laid out as part of the one before."""
    sections: list[tuple[list[Element], Layers]] = []
    blocks: list[Element] = []
    for block in outermost(root, "p", "tbl", "sectPr"):
        blocks += [] if tag(block) == "sectPr" else [block]
        if (end := block if tag(block) == "sectPr" else child(block, "pPr/sectPr")) is not None:
            if sections and attribute(child(end, "type")) == "continuous":
                sections[-1][0].extend(blocks)
            else:
                sections.append((blocks, Layers([end])))
            blocks = []
    return [*sections, *([(blocks, Layers([]))] if blocks or not sections else [])]


def _paper(settings: Layers, stationery: Paper | None) -> Paper:
    usual = PAPERS["a4"]
    width = settings.length("pgSz", "w") or usual.width
    height = settings.length("pgSz", "h") or usual.height
    margins = {side: abs(settings.length("pgMar", side, default=72)) for side in _SIDES}
    if stationery:
        clear = {side: max(margins[side], getattr(stationery, side)) for side in _SIDES}
        return replace(stationery, **clear)
    return Paper(width, height, **margins)


def _section(
    number: int,
    blocks: list[Element],
    settings: Layers,
    edges: dict[tuple[str, str], Part | None],
    story: Story,
) -> Code:
    options = story.main.related("settings")
    kinds = {
        "default": True,
        "first": settings.is_on("titlePg"),
        "even": bool(options and Layers([options.root]).is_on("evenAndOddHeaders")),
    }

    def edge(name: str) -> dict[str, Code]:
        parts = {kind: edges.get((name, kind)) for kind in kinds if kinds[kind]}
        return {"distance": points(settings.length("pgMar", name, default=36))} | {
            kind: _lay_out(part.root, replace(story, part=part)) if part else NOTHING
            for kind, part in parts.items()
        }

    paper, columns = story.paper, min(max(whole(settings.value("cols", "num")), 1), 6)
    body = _blocks(blocks, replace(story, is_body=True, width=story.width / columns))
    return call(
        "section",
        joined([*body, Code("[#metadata(none)<end>]")]),
        call("label", f"section-{number}"),
        points(paper.width),
        points(paper.height),
        {side: points(getattr(paper, side)) for side in _SIDES},
        edge("header"),
        edge("footer"),
        columns=columns,
        number=abs(whole(start)) if (start := settings.value("pgNumType", "start")) else None,
        numbering=_NUMBERINGS.get(settings.value("pgNumType", "fmt"), "1"),
    )


def _lay_out(container: Element, story: Story) -> Code:
    return joined(_blocks(outermost(container, "p", "tbl"), story))


def _blocks(blocks: Iterable[Element], story: Story) -> Iterator[Code]:
    for block in blocks:
        yield from (
            [table_code(block, story)] if tag(block) == "tbl" else paragraph_code(block, story)
        )
