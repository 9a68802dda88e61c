"""Reading and changing a paragraph's text, however its runs are split.

Tracked changes are read as if they were accepted, and are left in place.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from dabhand_kit.word.package import Element, W

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = (f"{W}pPr", f"{W}del", f"{W}moveFrom")


def pieces_of(paragraph: Element) -> list[Element]:
    """Its own text elements, tabs and breaks, and not those of a text box in it."""
    return [
        piece
        for piece in paragraph.iter(f"{W}t", f"{W}tab", f"{W}br")
        if next(piece.iterancestors(f"{W}p", *_UNSEEN)) is paragraph
    ]


def text_of(piece: Element) -> str:
    return (piece.text or "") if piece.tag == f"{W}t" else "\t"


def own_text(paragraph: Element) -> str:
    return "".join(map(text_of, pieces_of(paragraph)))


def all_text(element: Element) -> str:
    """Of every paragraph in it, a line each."""
    lines = (own_text(p) for p in element.iter(f"{W}p") if not is_spare(p))
    return "\n".join(filter(None, lines))


def is_spare(element: Element) -> bool:
    """Word keeps a second copy of each text box for older readers."""
    return nearest(element, _FALLBACK) is not None


def nearest(element: Element, tag: str) -> Element | None:
    return next(element.iterancestors(tag), None)


def offsets(pieces: Sequence[Element]) -> Iterator[tuple[Element, int, int]]:
    """Each piece, with where it starts and ends in the paragraph's text."""
    start = 0
    for piece in pieces:
        end = start + len(text_of(piece))
        yield piece, start, end
        start = end


def splice(paragraph: Element, start: int, end: int, text: str) -> Element:
    """Put `text` in a run of its own, formatted as the start of what it replaces was.

    If it replaces nothing, it is formatted as the text before it. The paragraph must have text.
    """
    placed = list(offsets(pieces_of(paragraph)))
    spanned = [(piece, at) for piece, at, until in placed if at < end and start < until]
    (first, first_at), *rest = spanned or [next((p, at) for p, at, to in placed if start <= to)]
    whole = text_of(first)
    for piece, at in rest:
        _set_text(piece, text_of(piece)[end - at :])
    before, after = whole[: start - first_at], whole[end - first_at :]

    run = first.getparent()
    assert run is not None
    new, remainder = run_like(run, text), run_like(run, after)
    remainder.extend(list(first.itersiblings()))
    _set_text(first, before)
    run.addnext(new)
    new.addnext(remainder)
    return new


def run_like(model: Element, text: str) -> Element:
    run = model.makeelement(f"{W}r")
    run.extend(deepcopy(formatting) for formatting in model.findall(f"{W}rPr"))
    for number, line in enumerate(text.split("\n")):
        if number:
            run.append(run.makeelement(f"{W}br"))
        for stop, part in enumerate(line.split("\t")):
            if stop:
                run.append(run.makeelement(f"{W}tab"))
            run.append(piece := run.makeelement(f"{W}t"))
            _set_text(piece, part)
    return run


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _set_text(piece: Element, text: str) -> None:
    if piece.tag == f"{W}t":
        piece.text = text
        piece.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    elif not text:
        remove(piece)
