"""Which letters of which paragraph each mark lies over."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from dabhand_kit.handing.pdf.glyphs import holds
from dabhand_kit.handing.pdf.layout import Block
from dabhand_kit.handing.survey import Claim
from dabhand_kit.pdf.marks import Mark


def claims_in(blocks: Iterable[Block], marks: Sequence[Mark]) -> dict[Block, list[Claim]]:
    """In a file that was handed over, their references are blank."""
    if not (figures := [mark for mark in marks if not mark.description]):
        return {}
    letters = sorted(
        (
            (glyph.middle, block, position)
            for block in blocks
            for position, (letter, glyph) in enumerate(block.letters)
            if glyph and not letter.isspace()
        ),
        key=lambda letter: letter[0][1],
    )
    heights = [middle[1] for middle, _, _ in letters]
    claims = defaultdict(list)
    for mark in figures:
        under = defaultdict(list)
        for box in mark.boxes:
            near = letters[bisect_left(heights, box[1]) : bisect_right(heights, box[3])]
            for middle, block, position in near:
                if holds(box, middle):
                    under[block].append(position)
        # A watermark's letter may cross it.
        for block in sorted(under, key=lambda block: (-len(under[block]), block.size))[:1]:
            claims[block].append(Claim(min(under[block]), max(under[block]) + 1, mark.reference))
    return claims
