"""A table in the house style. Its headings repeat on each page, and no row is cut in two."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.outline.colours import RULE, tint_of
from dabhand_kit.outline.columns import columns_of
from dabhand_kit.outline.model import Table
from house_style import HouseStyle, Part, directed, weight_of
from typesetting.code import Code, call, colour, joined, points, rule
from typesetting.press import MOST_CELLS

_SIZE, _SMALLEST = 9.5, 5.5
_LETTER, _PADDING = 0.6, 0.55
"""In heights of the type."""
_LONGEST_WORD, _TALLEST_ROW = 28, 600
"""In letters. A longer word may break, and a longer row may go over the page."""
_ALIGNMENTS = {"left": "start", "center": "center", "right": "right"}


@dataclass(frozen=True)
class _Fit:
    size: float
    widths: list[float]
    sideways: bool


def table_parts(
    table: Table, style: HouseStyle, written: Callable[[str], str], shown: Callable[[str], str]
) -> Iterator[Part]:
    """`written` gives a cell's code, and `shown` its bare text. A long table comes in parts."""
    texts = [[*map(shown, row)] for row in table.all_rows]
    fit = _fit(texts, style)
    alignments = [Code(_ALIGNMENTS[column.alignment]) for column in columns_of(table)]
    is_tall = any(len(cell) > _TALLEST_ROW / len(row) * 2 for row in texts for cell in row)
    header = [_marked(written(cell), style.accent, "FFFFFF") for cell in table.header]
    rows = [[*map(written, row)] for row in table.rows]
    rows += (
        [[_marked(written(cell), tint_of(style.accent)) for cell in table.total]]
        if table.total
        else []
    )
    weight = sum(weight_of("".join(row), len(row)) for row in rows)
    step = max(1, MOST_CELLS * len(rows) // max(weight, 1))
    for start in range(0, len(rows) or 1, step):
        cells = [cell for row in rows[start : start + step] for cell in row]
        grid = call(
            "table",
            call("table.header", *header),
            *cells,
            columns=[Code(f"{width:.1f}fr") for width in fit.widths],
            align=alignments,
            inset={"x": points(fit.size * _PADDING), "y": points(fit.size * 0.65)},
            stroke=Code(f"(x, y) => (bottom: 0.5pt + {colour(RULE)})"),
        )
        rules = [rule("text", size=points(fit.size)), rule("table.cell", breakable=is_tall)]
        code = directed(joined([*rules, grid]), " ".join(texts[0]))
        yield Part(code, len(cells), fit.sideways)


def _marked(text: str, fill: str, ink: str | None = None) -> Code:
    bold = call("text", text, weight="bold", fill=colour(ink) if ink else None)
    return call("table.cell", bold, fill=colour(fill))


def _fit(rows: Sequence[Sequence[str]], style: HouseStyle) -> _Fit:
    """Each column holds its longest word. For that the type shrinks, and then the page turns."""
    columns = list(zip(*rows, strict=True))
    needs = [max(map(_longest_word, cells)) * _LETTER + 2 * _PADDING for cells in columns]
    wishes = [min(max(map(_length, cells)), 60) * _LETTER + 2 * _PADDING for cells in columns]
    paper = style.paper
    sideways = paper.text_width / sum(needs) < 7.5 and not style.on_letterhead
    room = paper.text_width + (paper.height - paper.width) * sideways
    if (size := min(_SIZE, room / sum(needs))) < _SMALLEST:
        raise ValueError(f"A table of {len(columns)} columns is too wide for a page. Split it.")
    spare = room / size - sum(needs)
    wants = [max(wish - need, 0) + 1 for wish, need in zip(wishes, needs, strict=True)]
    widths = [need + spare * want / sum(wants) for need, want in zip(needs, wants, strict=True)]
    return _Fit(size, widths, sideways)


def _longest_word(text: str) -> int:
    """Chinese and Japanese break anywhere."""
    lengths = (len(word) if _length(word) == len(word) else 4 for word in text.split())
    return max((length if length < _LONGEST_WORD else 12 for length in lengths), default=1)


def _length(text: str) -> int:
    wide = () if text.isascii() else (unicodedata.east_asian_width(one) in "WF" for one in text)
    return len(text) + sum(wide)
