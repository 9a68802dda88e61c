"""What a page holds whose numbers are no figures: its margins' text, and its charts' scales."""

import re
from collections import Counter
from collections.abc import Iterator

from dabhand_kit.handing.pdf.glyphs import Page, turned_box
from dabhand_kit.handing.pdf.layout import Block, Layout, is_a_value

PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|p[aá]gina|side|sida|p\.)\s*)?(?P<number>\d{1,4})"
    r"(?:\s*(?:/|of|von|sur|de|di|van|av)\s*\d{1,4})?[\s)\]|–—-]*",
    re.IGNORECASE,
)

_MARGIN = 0.11
"""Of the page's height."""
_CLEAR = 1.2
"""In heights of the type: the least room between a page's text and that in its margin."""
_FEWEST_TICKS = 3


def in_the_margins(page: Page, layout: Layout) -> Iterator[Block]:
    if not layout.rows:
        return
    _, top, _, bottom = turned_box((0, 0, page.width, page.height), layout.blocks[0].angle)
    margin = (bottom - top) * _MARGIN
    tops = [min(block.upright_box[1] for block in row) for row in layout.rows]
    feet = [max(block.upright_box[3] for block in row) for row in layout.rows]
    gaps = [below - above for above, below in zip([top, *feet], [*tops, bottom], strict=True)]
    # The gaps above and below the text, and those that are wider than any between a table's rows.
    usual = sorted(gaps)[(len(gaps) - 1) // 2] if len(gaps) > 5 else 0
    wide = [
        number
        for number, row in enumerate(layout.rows)
        if gaps[number] > max(row[0].size * _CLEAR, min(usual * 1.5, row[0].size * 2.5))
    ]
    first = max((n for n in wide if n and feet[n - 1] < top + margin), default=0)
    last = min((n for n in wide if tops[n] > bottom - margin), default=len(tops))
    for row in (*layout.rows[:first], *layout.rows[last:]):
        yield from row


def on_a_scale(layout: Layout) -> set[Block]:
    """Numbers in a line, each with a tick or a grid line that points at its middle."""
    lined: list[tuple[tuple[str, int], Block]] = []
    for block in (block for block in layout.blocks if is_a_value(block.text)):
        left, top, right, foot = block.upright_box
        x, y, reach = (left + right) / 2, (top + foot) / 2, block.size / 4
        for step in (n * reach for n in range(1, 6)):
            if layout.rules.level(y - reach, y + reach, right + step, right + step):
                lined.append((("left", round(right / 2)), block))
            if layout.rules.level(y - reach, y + reach, left - step, left - step):
                lined.append((("right", round(left / 2)), block))
            if layout.rules.upright(x - 1, x + 1, top - step, top - step):
                lined.append((("below", round(top / 2)), block))
    sizes = Counter(line for line, _ in set(lined))
    return {block for line, block in lined if sizes[line] >= _FEWEST_TICKS}
