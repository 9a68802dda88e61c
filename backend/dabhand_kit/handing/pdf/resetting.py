"""Where a line's glyphs go once its references give way to values of other widths."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dabhand_kit.handing.pdf.glyphs import Glyph, Page, turned_box
from dabhand_kit.handing.pdf.layout import Layout, is_a_value
from dabhand_kit.handing.pdf.pieces import GAP, Piece
from dabhand_kit.handing.pdf.typefaces import Sort

Values = Mapping[Glyph, Sequence[Sort]]
"""For each glyph of a reference, what takes its place: the value for the first, then nothing."""

_EDGE, _ALIGNED, _REACH = 12, 0.3, 12
"""Points from the page's edge; points that lined-up edges may differ by; lines to look over."""


class NoRoom(Exception):
    def __init__(self, piece: Piece) -> None:
        self.text = piece.text


@dataclass(frozen=True)
class Move:
    by: float
    """Points to the right."""
    sorts: Sequence[Sort] | None
    """What to show instead."""


def moves_on(page: Page, layout: Layout, values: Values) -> Iterator[tuple[Glyph, Move]]:
    """Raises `NoRoom`."""
    pieces = [piece for block in layout.blocks for piece in block.pieces]
    growths = {p: _growths(p, values) for p in pieces if any(g in values for g in p.glyphs)}
    spans = {piece: (piece.left, piece.right) for piece in pieces}
    starts = {}
    for piece, growth in growths.items():
        others = [other for other in pieces if other is not piece]
        if _is_justified(piece, others):
            _share_among_spaces(piece, growth, values)
        starts[piece] = -sum(growth) * _anchor(piece, others, page)
        spans[piece] = piece.left + starts[piece], piece.right + starts[piece] + sum(growth)
    for piece, growth in growths.items():
        if sum(growth) > _ALIGNED and not _has_room(piece, spans, page, layout):
            raise NoRoom(piece)
        by = starts[piece]
        for glyph, more in zip(piece.glyphs, growth, strict=True):
            yield glyph, Move(by, values.get(glyph))
            by += more


def _growths(piece: Piece, values: Values) -> list[float]:
    """How much wider each glyph's place becomes."""
    ends = [*(glyph.left for glyph in piece.glyphs[1:]), piece.right]
    growths = []
    for glyph, after, end in zip(piece.glyphs, [*piece.glyphs[1:], None], ends, strict=True):
        show = glyph.show
        # A reference's own spacing goes with it, but not the space after it.
        width = (end if after and values.get(after) == [] else glyph.right) - glyph.left
        new = sum(show.advance(sort.width, sort.code) for sort in values.get(glyph, ()))
        growths.append(new * show.scale - width if glyph in values else 0)
    return growths


def _anchor(piece: Piece, others: Sequence[Piece], page: Page) -> float:
    """0 for a line that is set from the left, 1 from the right, and a half if it is centred."""

    def edge(one: Piece, anchor: float) -> float:
        return one.left + (one.right - one.left) * anchor

    width = piece.right - piece.left
    for other in sorted(others, key=lambda other: abs(other.base - piece.base)):
        if abs(other.right - other.left - width) > _ALIGNED * 4:
            for anchor in (0, 1, 0.5):
                if abs(edge(other, anchor) - edge(piece, anchor)) < _ALIGNED:
                    return anchor
    left, _, right, _ = turned_box((0, 0, page.width, page.height), piece.glyphs[0].angle)
    # A value that lines up with nothing labels something, such as a bar, and stays over it.
    is_centred = abs(edge(piece, 0.5) - (left + right) / 2) < 1.5 or is_a_value(piece.text)
    return 0.5 if is_centred else 0


def _is_justified(piece: Piece, others: Sequence[Piece]) -> bool:
    """A line near it ends just where it does. Or two nearly do, since a comma may hang out."""
    misses = [
        abs(other.right - piece.right)
        for other in others
        if abs(other.base - piece.base) < piece.size * _REACH
        and abs(other.left - piece.left) < piece.size * 2
        and other.text[:4] != piece.text[:4]
    ]
    is_even = any(miss < _ALIGNED for miss in misses)
    is_nearly_even = sum(miss < piece.size * 0.35 for miss in misses) > 1
    return piece.text.count(" ") > 5 and (is_even or is_nearly_even)


def _share_among_spaces(piece: Piece, growths: list[float], values: Values) -> None:
    spaces = [n for n, g in enumerate(piece.glyphs) if g.text == " " and g not in values]
    each = -sum(growths) / max(len(spaces), 1)
    for space in spaces:
        growths[space] += min(max(each, piece.size * -0.07), piece.size * 0.45)


def _has_room(
    piece: Piece, spans: Mapping[Piece, tuple[float, float]], page: Page, layout: Layout
) -> bool:
    left, right = spans[piece]
    first, _, last, _ = turned_box((0, 0, page.width, page.height), piece.glyphs[0].angle)
    gap, top = piece.size * GAP / 2, piece.base - piece.size * 0.7
    neighbours = (
        span
        for other, span in spans.items()
        if other is not piece and abs(other.base - piece.base) < piece.size * 0.7
    )
    return not (
        left < min(first + _EDGE, piece.left)
        or right > max(last - _EDGE, piece.right)
        or any(start - gap < right and left < end + gap for start, end in neighbours)
        or layout.rules.upright(left, piece.left, top, piece.base)
        or layout.rules.upright(piece.right, right, top, piece.base)
    )
