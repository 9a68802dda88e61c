"""A Word paragraph: its spacing, indents, tabs, borders and number."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from typesetting.code import Code, call, joined, points, rule
from word.drawings import Floating
from word.parts import Element, attribute, child
from word.runs import PAGE_BREAK, TAB, Span, spans_of, written
from word.story import Story
from word.styles import Layers, in_points, paint, stroke, whole

_LINE = 1.2
"""A single line, in heights of the type."""
_ALIGNMENTS = {"center": "center", "right": "end", "end": "end"}
_LEADERS = {"dot": ".", "underscore": "_", "hyphen": "-"}
_SIDES = ("top", "right", "bottom", "left")


def paragraph_code(paragraph: Element, story: Story) -> Iterator[Code]:
    styles = story.styles.chain(_style_of(paragraph), "paragraph")
    inherited = Layers([*styles, *story.table_style, *story.styles.defaults]).layers
    look = Layers([paragraph, *inherited])
    mark = Layers([child(paragraph, "pPr"), *inherited])
    spans = spans_of(paragraph, inherited, story)
    if not spans and (mark.first("rPr/del") is not None or mark.is_on("rPr/vanish")):
        return
    if numbered := story.numbering.next(look):
        label, level = numbered
        look = Layers([paragraph, level, *inherited])
        gap = {"space": " ", "nothing": ""}.get(attribute(child(level, "suff")), TAB)
        own = [] if attribute(child(level, "numFmt")) == "bullet" else [level]
        spans = [*(Span(one, Layers([*own, *mark.layers])) for one in (label, gap)), *spans]
    if look.is_on("pPr/pageBreakBefore") and story.is_body:
        yield PAGE_BREAK
    yield from (Code(span.content) for span in spans if isinstance(span.content, Floating))
    spans = [span for span in spans if not isinstance(span.content, Floating)]
    blank = [Span(call("hide", "x"), mark)]
    for is_break, run in groupby(spans or blank, key=lambda span: span.content is PAGE_BREAK):
        if not is_break:
            yield _block(paragraph, look, list(run), story)
        elif story.is_body:
            yield PAGE_BREAK


def _style_of(paragraph: Element | None) -> str:
    return attribute(child(paragraph, "pPr/pStyle"))


def _block(paragraph: Element, look: Layers, spans: Sequence[Span], story: Story) -> Code:
    left, hanging = look.length("pPr/ind", "left", "start"), look.length("pPr/ind", "hanging")
    first_line = left + (-hanging or look.length("pPr/ind", "firstLine"))
    edge = min(left, first_line)
    body = joined(
        [
            *(_bookmark(look, spans) if story.is_body else ()),
            *_line_rules(look, max(span.size for span in spans)),
            rule("par", justify=look.value("pPr/jc") in ("both", "distribute")),
            Code(f"set align({_ALIGNMENTS.get(look.value('pPr/jc'), 'start')})"),
            _lines(look, spans, story, edge, first_line, left),
        ]
    )
    borders = {side: look.first(f"pPr/pBdr/{side}") for side in _SIDES}
    framed = call(
        "block",
        body,
        width=Code("100%"),
        fill=paint(look.value("pPr/shd", "fill")),
        stroke={side: stroke(border) for side, border in borders.items()},
        inset={
            s: points(whole(attribute(b, "space"))) for s, b in borders.items() if b is not None
        },
    )
    indents = [edge, look.length("pPr/ind", "right", "end")]
    start, end = reversed(indents) if look.is_on("pPr/bidi") else indents
    return call(
        "block",
        call("pad", framed, left=points(start), right=points(end)) if any(indents) else framed,
        above=points(_space(look, "before", paragraph, paragraph.getprevious())),
        below=points(_space(look, "after", paragraph, paragraph.getnext())),
        sticky=look.is_on("pPr/keepNext") and story.is_body,
    )


def _bookmark(look: Layers, spans: Sequence[Span]) -> Iterator[Code]:
    """A heading's entry in the viewer's side bar."""
    level = whole(look.value("pPr/outlineLvl"), 9) + 1
    words = "".join(" " if isinstance(span.content, Code) else span.content for span in spans)
    if 0 < level < 10 and words.strip():
        yield call("place", call("hide", call("heading", " ".join(words.split()), level=level)))


def _space(look: Layers, side: str, paragraph: Element, neighbour: Element | None) -> float:
    if look.is_on("pPr/contextualSpacing") and _style_of(neighbour) == _style_of(paragraph):
        return 0
    return max(look.length("pPr/spacing", side), 0)


def _line_rules(look: Layers, size: float) -> list[Code]:
    line, kind = (
        look.length("pPr/spacing", "line", default=12),
        look.value("pPr/spacing", "lineRule"),
    )
    single = size * _LINE
    height = {"exact": line, "atLeast": max(line, single)}.get(kind, single * line / 12)
    edges = {"top_edge": Code("0.93em"), "bottom_edge": Code(f"{0.93 - height / size:.3f}em")}
    direction = Code("rtl" if look.is_on("pPr/bidi") else "ltr")
    return [rule("text", size=points(size), dir=direction, **edges)]


def _lines(
    look: Layers, spans: Sequence[Span], story: Story, edge: float, first_line: float, left: float
) -> Code:
    parts: list[list[Code]] = [[]]
    for span in spans:
        if span.content is TAB:
            parts.append([])
        else:
            parts[-1].append(written(span, story))
    if len(parts) == 1:
        line = joined([call("h", points(first_line - edge)), *parts[0]])
        return call("par", line, hanging_indent=points(left - edge))
    start = {"left": points(edge), "first_line": points(first_line), "hanging": points(left - edge)}
    return call("tabbed", [*map(joined, parts)], _stops(look, left), start, points(36))


def _stops(look: Layers, indent: float) -> list[tuple[Code, str, str | None]]:
    """A hanging indent is a stop too."""
    stops: dict[float, tuple[str, str | None]] = {indent: ("left", None)}
    for tabs in reversed([*look.all("pPr/tabs")]):
        for tab in tabs:
            kind = attribute(tab).replace("end", "right")
            stops[in_points(attribute(tab, "pos"))] = (kind, _LEADERS.get(attribute(tab, "leader")))
    return [(points(at), *stop) for at, stop in sorted(stops.items()) if stop[0] != "clear"]


def outer_spaces(paragraph: Element, story: Story) -> tuple[float, float]:
    """Before and after. Typst drops them at the edge of a cell, and Word does not."""
    styles = story.styles.chain(_style_of(paragraph), "paragraph")
    look = Layers([paragraph, *styles, *story.table_style, *story.styles.defaults])
    return look.length("pPr/spacing", "before"), look.length("pPr/spacing", "after")
