"""Reducing an ordinary Word file to its look, with placeholders for a new report."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from docx.document import Document
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph

from dabhand_kit.handing.numbers import amount
from dabhand_kit.reports.stale import has_a_date, old_figures, redate, take_out_figures
from dabhand_kit.word.package import Element, W
from dabhand_kit.word.structure import Block, blocks_of
from dabhand_kit.word.text import all_text, own_text, remove, splice

_MOST_ABOVE_A_TITLE, _MOST_SPACERS, _LONGEST_LINE = 14, 10, 140
_TALLEST_LOGO = Inches(1.7)
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_OF_THE_BODY = ("image", "chart", "oleObject", "package", "hyperlink", "comments", "diagram")
_OF_OLD_TEXT = [
    W + tag
    for tag in (
        *("del", "moveFrom", "bookmarkStart", "bookmarkEnd", "commentRangeStart"),
        *("commentRangeEnd", "commentReference", "footnoteReference", "endnoteReference"),
    )
]


def reduce_to_look(document: Document, margins: Sequence[Element]) -> list[str]:
    """`margins` are its headers and footers. Gives the lines that it took out."""
    body = document.element.body
    _one_section(body)
    blocks = blocks_of(body, document.styles.element)
    is_written_on = any(map(_is_content, blocks)) or sum(bool(b.level) for b in blocks) > 1
    title, subtitle, dropped = _parted(document, blocks) if is_written_on else (None, None, [])
    old = {amount(n) for one in dropped for p in one.element.iter(f"{W}p") for n in old_figures(p)}
    removed = [line for one in dropped for line in _lines(one)]
    for block in dropped:
        remove(block.element)
    for paragraph in [p for root in margins for p in root.iter(f"{W}p")] if is_written_on else ():
        redate(paragraph)
        removed += take_out_figures(paragraph, old)
    spacers = [*_blank_at_the_end(body)] if title is None else []
    for blank in spacers if len(spacers) > _MOST_SPACERS else spacers[:1]:
        remove(blank)
    for paragraph in [p for p in body.iter(f"{W}p") if p not in (title, subtitle)]:
        redate(paragraph)
    _head(document, title, "Title", 24)
    _head(document, subtitle, "Period", 13)
    document.add_paragraph("{{Report}}")
    _forget(document)
    return removed


def _parted(document: Document, blocks: Sequence[Block]) -> tuple[Any, Any, list[Block]]:
    """Its title, its subtitle, and all that is neither those nor the letterhead above them."""
    opening = blocks[:_MOST_ABOVE_A_TITLE]
    end = next((n for n, one in enumerate(opening) if _is_content(one)), len(opening))
    lines = [one for one in opening[: end + 1] if _is_a_line(one)]
    title = max(lines, key=lambda one: _rank(document, one), default=None)
    if title is None or _rank(document, title) <= (False, False, 12, False):
        first = next((n for n, one in enumerate(opening[:end]) if one.level), end)
        kept = [one for one in opening[:first] if one.is_table or not one.text.strip()]
        return None, None, [one for one in blocks if one not in kept]
    at = blocks.index(title)
    after = [one for one in blocks[at + 1 : at + 2] if _is_a_line(one) and not one.level]
    subtitle = next(
        (b.element for b in after if has_a_date(b.text) or _style(document, b) == "subtitle"), None
    )
    return title.element, subtitle, [b for b in blocks[at + 1 :] if b.element is not subtitle]


def _is_a_line(block: Block) -> bool:
    text = own_text(block.element).strip() if block.element.tag == f"{W}p" else ""
    return 0 < len(text) <= _LONGEST_LINE and not text.endswith(".")


def _rank(document: Document, block: Block) -> tuple[bool, bool, float, bool]:
    """How much it looks like a title."""
    paragraph = Paragraph(block.element, document)  # type: ignore[arg-type]
    sizes = [run.font.size for run in paragraph.runs] + [
        paragraph.style and paragraph.style.font.size
    ]
    size = next((one.pt for one in sizes if one), 11.0)
    is_named = any(word in block.text.casefold() for word in ("report", "bericht", "rapport"))
    is_styled = _style(document, block) == "title"
    return is_styled, is_named and (size > 12 or bool(block.level)), size, bool(block.level)


def _style(document: Document, block: Block) -> str:
    style = Paragraph(block.element, document).style  # type: ignore[arg-type]
    return (style.name or "").lower() if style else ""


def _is_content(block: Block) -> bool:
    element = block.element
    heights = (int(one.get("cy", 0)) for one in element.iterfind(".//{*}inline/{*}extent"))
    paragraphs = [*element.iter(f"{W}p")]
    texts = [own_text(one).strip() for one in paragraphs]
    return (
        element.tag == f"{W}sdt"
        or next(element.iter("{*}chart", f"{W}object"), None) is not None
        or any(height > _TALLEST_LOGO for height in heights)
        or any(map(old_figures, paragraphs))
        or any(len(text) > _LONGEST_LINE or text.startswith("Dear ") for text in texts)
        or any(
            len(text.split()) > 7 and text.endswith(".") and "egist" not in text for text in texts
        )
    )


def _lines(block: Block) -> list[str]:
    if block.is_table:
        return [" · ".join(all_text(row).splitlines()) for row in block.element.iter(f"{W}tr")]
    return block.text.splitlines()


def _blank_at_the_end(body: Element) -> list[Element]:
    blanks = []
    for one in reversed(body.findall("*")[:-1]):
        marks = one.iter(f"{W}drawing", f"{W}pict", f"{W}pBdr", f"{W}tc")
        if all_text(one).strip() or next(marks, None) is not None:
            break
        blanks.append(one)
    return blanks


def _head(document: Document, paragraph: Element | None, name: str, size: int) -> None:
    """The old one keeps its look. Where there is none, a new one is made."""
    if paragraph is not None:
        splice(paragraph, 0, len(own_text(paragraph)), f"{{{{{name}}}}}")
        return
    wanted = "title" if name == "Title" else "subtitle"
    style: Any = next((one for one in document.styles if (one.name or "").lower() == wanted), None)
    new = document.add_paragraph(style=style)
    run = new.add_run(f"{{{{{name}}}}}")
    if style is None:
        run.font.size, run.font.bold = Pt(size), name == "Title"
        new.paragraph_format.space_after = Pt(2 if name == "Title" else 12)


def _one_section(body: Element) -> None:
    """The first one's page, with any header or footer that only a later one has."""
    sections = [*body.iter(f"{W}sectPr")] or [body.makeelement(f"{W}sectPr")]
    kept = deepcopy(sections[0])
    for link in (one for later in sections[1:] for one in later if one.tag.endswith("Reference")):
        if kept.find(f"{link.tag}[@{W}type='{link.get(f'{W}type')}']") is None:
            kept.insert(0, deepcopy(link))
    for section in sections:
        remove(section)
    body.append(kept)


def _forget(document: Document) -> None:
    """What the old text used must not travel on unseen: its charts, notes and comments."""
    for element in [*document.element.iter(*_OF_OLD_TEXT)]:
        remove(element)
    used = {v for e in document.element.iter("*") for k, v in e.items() if k.startswith(_LINK)}
    for id, link in [*document.part.rels.items()]:
        kind = link.reltype.rpartition("/")[2]
        if id not in used and kind.startswith(_OF_THE_BODY):
            del document.part.rels[id]
        elif kind in ("footnotes", "endnotes"):
            del document.part.rels[id]
            for settings in document.settings.element.findall(f"{W}{kind[:-1]}Pr"):
                remove(settings)
    for id, link in [*document.part.package.rels.items()]:
        if link.reltype.endswith(("/custom-properties", "/thumbnail")):
            del document.part.package.rels[id]
    core = document.core_properties
    core.title = core.subject = core.keywords = core.comments = ""
