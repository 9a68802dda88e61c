"""Lines rejoined into paragraphs and cells. Those that stand side by side are a row.

How long a line is plays no part, so that filling in a figure does not change the outcome.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dabhand_kit.handing.pdf.glyphs import Glyph, Page, around, holds, turned_box
from dabhand_kit.handing.pdf.pieces import Letter, Piece, Rules, lines_of
from dabhand_kit.pdf.marks import Box
from dabhand_kit.references import REFERENCE

_WRAPPED = 1.62
"""In heights of the type: the lines of a paragraph are closer than this."""
_A_VALUE = re.compile(rf"[^\w{{]{{0,3}}(?:\d[\d.,\s]*|{REFERENCE.pattern})\W{{0,3}}")
_GOES_ON = re.compile(r"(?:\w[-‐/]|\{\{[^{}]*\}?|\{)\Z")


@dataclass(eq=False)
class Block:
    pieces: list[Piece]

    @cached_property
    def letters(self) -> list[Letter]:
        letters: list[Letter] = []
        for piece in self.pieces:
            end = "".join(letter for letter, _ in letters[-40:])
            if end.endswith("\xad"):
                letters.pop()
            elif end and not _GOES_ON.search(end):
                letters.append((" ", None))
            letters += piece.letters
        return letters

    @cached_property
    def text(self) -> str:
        return "".join(letter for letter, _ in self.letters)

    @property
    def size(self) -> float:
        return self.pieces[0].size

    @property
    def angle(self) -> int:
        return self.pieces[0].glyphs[0].angle

    @property
    def upright_box(self) -> Box:
        tops = ((piece.left, piece.base - piece.size * 0.85) for piece in self.pieces)
        feet = ((piece.right, piece.base + piece.size * 0.25) for piece in self.pieces)
        return around((*tops, *feet))

    @property
    def box(self) -> Box:
        return turned_box(self.upright_box, -self.angle)

    def overlap(self, left: float, right: float) -> float:
        own = self.upright_box
        return min(own[2], right) - max(own[0], left)


@dataclass(frozen=True)
class Layout:
    """A page's text of one angle."""

    rows: list[list[Block]]
    rules: Rules

    @property
    def blocks(self) -> list[Block]:
        return [block for row in self.rows for block in row]


def layouts_of(page: Page) -> Iterator[Layout]:
    """The page's main text first, and then a watermark or a slanted label."""
    pictures = [box for mark in page.marks if mark.description for box in mark.boxes]
    by_angle: defaultdict[int, list[Glyph]] = defaultdict(list)
    for glyph in page.glyphs:
        if not any(holds(box, glyph.middle) for box in pictures):
            by_angle[glyph.angle].append(glyph)
    for angle, glyphs in sorted(by_angle.items(), key=lambda one: -len(one[1])):
        rules = Rules(page.rules, angle)
        yield Layout(_rows(lines_of(glyphs, rules), rules), rules)


def is_a_value(text: str) -> bool:
    return bool(_A_VALUE.fullmatch(text))


def _rows(lines: Iterable[list[Piece]], rules: Rules) -> list[list[Block]]:
    rows: list[list[Block]] = []
    for line in lines:
        if not rows or not _join(rows[-1], line, rules):
            rows.append([Block([piece]) for piece in line])
    return [sorted(row, key=lambda block: block.pieces[0].left) for row in rows]


def _join(row: list[Block], line: Sequence[Piece], rules: Rules) -> bool:
    """Whether the line belongs to the row above it, and so was added to that."""
    above = [[b for b in row if b.overlap(piece.left, piece.right) > 0] for piece in line]
    pairs = [(block, piece) for blocks, piece in zip(above, line, strict=True) for block in blocks]
    is_one_to_one = len(pairs) == len({b for b, _ in pairs}) == len({p for _, p in pairs})
    if not is_one_to_one or not all(_continues(block, piece, rules) for block, piece in pairs):
        return False
    # In a table with no rules, a number under another cell begins a row.
    if len(line) > 1 and any(is_a_value(piece.text) for _, piece in pairs):
        return False
    # A cell that is centred beside a taller one begins half a line down.
    if not pairs and line[0].base - max(b.pieces[-1].base for b in row) > line[0].size:
        return False
    for block, piece in pairs:
        block.pieces.append(piece)
    row += (Block([piece]) for blocks, piece in zip(above, line, strict=True) if not blocks)
    return True


def _continues(block: Block, piece: Piece, rules: Rules) -> bool:
    last = block.pieces[-1]
    left, right = min(last.left, piece.left), max(last.right, piece.right)
    return (
        abs(last.size - piece.size) < piece.size * 0.08
        and piece.base - last.base < piece.size * _WRAPPED
        and not piece.begins_an_item
        and not (len(block.pieces) == 1 and is_a_value(last.text) and is_a_value(piece.text))
        and not rules.level(last.base, piece.base - piece.size / 2, left, right)
    )
