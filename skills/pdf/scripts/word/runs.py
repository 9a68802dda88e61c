"""A paragraph's text, with its look, links, fields and footnotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace

from dabhand_kit.placeholders import substitute_across
from dabhand_kit.references import REFERENCE
from typesetting import fonts
from typesetting.code import Code, call, points
from typesetting.marking import marked
from word.drawings import Floating, drawn
from word.numbering import SYMBOLS
from word.parts import Element, attribute, child, outermost, tag
from word.story import Story
from word.styles import Layers, paint, whole

TAB, PAGE_BREAK = Code("h(1em)"), Code("colbreak(weak: true)")

_CHARACTERS = {"br": "\n", "cr": "\n", "noBreakHyphen": "‑"}
_PAGE_FIELDS = {
    "PAGE": Code("context counter(page).display()"),
    "NUMPAGES": Code("context str(query(<end>).last().location().page())"),
}
_HIGHLIGHTS = {"green": "00FF00", "cyan": "00FFFF", "magenta": "FF00FF", "lightGray": "D3D3D3"}
_MARKS = {"u": "underline", "strike": "strike", "dstrike": "strike", "smallCaps": "smallcaps"}


@dataclass
class Span:
    content: str
    """Text, or `Code`."""
    look: Layers
    link: str = ""

    @property
    def size(self) -> float:
        return size_of(self.look)


def size_of(look: Layers) -> float:
    return max(whole(look.value("rPr/sz"), 20) / 2, 1)


def spans_of(paragraph: Element, inherited: Sequence[Element], story: Story) -> list[Span]:
    spans: list[Span] = []
    fields: list[str] = []
    for run, link in _runs(paragraph, story, ""):
        style = story.styles.chain(attribute(child(run, "rPr/rStyle")), "character")
        look = Layers([run, *style, *inherited])
        if tag(run) == "fldSimple":
            spans.append(
                Span(_page_field(attribute(run, "instr")), Layers([child(run, "r"), *inherited]))
            )
        elif not look.is_on("rPr/vanish"):
            spans += [Span(content, look, link) for content in _contents(run, fields, story)]
    _gather_references([span for span in spans if not isinstance(span.content, Code)])
    return [span for span in spans if span.content]


def _runs(parent: Element, story: Story, link: str) -> Iterator[tuple[Element, str]]:
    for found in outermost(parent, "r", "hyperlink", "fldSimple", "oMath"):
        if tag(found) == "r" or _page_field(attribute(found, "instr")):
            yield found, link
            continue
        if tag(found) == "oMath":
            story.press.note("Equations are shown as plain text.")
        yield from _runs(found, story, story.part.address(attribute(found, "id")) or link)


def _page_field(instruction: str) -> str:
    return _PAGE_FIELDS.get("".join(instruction.upper().split()[:1]), "")


def _contents(run: Element, fields: list[str], story: Story) -> Iterator[str]:
    """`fields` holds the instructions of those that are open. Most show the text that Word kept."""
    for element in run:
        match tag(element), attribute(element, "fldCharType"):
            case "fldChar", "begin":
                fields.append("")
                if (box := child(element, "ffData/checkBox")) is not None:
                    state = Layers([box])
                    is_set = state.first("checked") is not None
                    yield "☒" if state.is_on("checked" if is_set else "default") else "☐"
            case "instrText", _ if fields:
                fields[-1] += element.text or ""
            case "fldChar", "end" if fields:
                yield _page_field(fields.pop())
            case _ if not any(map(_page_field, fields)):
                yield from _content(element, story)


def _content(element: Element, story: Story) -> Iterator[str]:
    match tag(element):
        case "t":
            yield (element.text or "").replace("\n", " ").translate(SYMBOLS)
        case "tab" | "ptab":
            yield Code("h(1fr)") if tag(element) == "ptab" else TAB
        case "br" if attribute(element, "type") in ("page", "column"):
            yield PAGE_BREAK
        case "sym" if re.fullmatch("[0-9A-Fa-f]{4}", code := attribute(element, "char")):
            yield chr(int(code, 16)).translate(SYMBOLS)
        case "drawing" | "pict" | "object" | "AlternateContent":
            yield from drawn(element, story)
        case "footnoteReference" | "endnoteReference":
            yield from _note(
                tag(element).removesuffix("Reference"), attribute(element, "id"), story
            )
        case name:
            yield _CHARACTERS.get(name, "")


def _note(kind: str, id: str, story: Story) -> Iterator[Code]:
    if story.part is story.main and (part := story.main.related(f"{kind}s")):
        for note in part.root.iterfind(f"{{*}}{kind}"):
            if attribute(note, "id") == id:
                within = replace(story, part=part, is_body=False, table_style=(), on_dark=False)
                yield call("footnote", story.lay_out(note, within))


def _gather_references(spans: Sequence[Span]) -> None:
    """Word may split one over several runs. Its value takes the look of the first."""
    pieces = [SimpleNamespace(text=span.content) for span in spans]
    substitute_across(pieces, REFERENCE, lambda found: found[0])
    for span, piece in zip(spans, pieces, strict=True):
        span.content = piece.text


def written(span: Span, story: Story) -> Code:
    look, content = span.look, span.content
    if isinstance(content, Floating) or content in (TAB, PAGE_BREAK):
        return Code(content)
    content = content if isinstance(content, Code) else marked(content)
    if look.is_on("rPr/caps"):
        content = call("upper", content)
    for name, function in _MARKS.items():
        content = call(function, content) if look.is_on(f"rPr/{name}") else content
    if (lift := look.value("rPr/vertAlign")[:3]) in ("sup", "sub") and not isinstance(
        span.content, Code
    ):
        content = call("super" if lift == "sup" else "sub", content)
    if look.is_on("rPr/highlight"):
        fill = paint(_HIGHLIGHTS.get(look.value("rPr/highlight"), "FFFF00"))
        content = call("highlight", content, fill=fill)
    elif fill := paint(look.value("rPr/shd", "fill")):
        content = call("highlight", content, fill=fill)
    if re.match(r"https?://|mailto:", span.link):
        content = call("link", span.link, content)
    return call(
        "text",
        content,
        font=fonts.like(story.styles.font(look)),
        size=points(span.size),
        weight="bold" if look.is_on("rPr/b") else "regular",
        style="italic" if look.is_on("rPr/i") else None,
        fill=paint(look.value("rPr/color")) or Code("white" if story.on_dark else "black"),
    )
