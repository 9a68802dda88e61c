"""How a PDF that is made from an outline or from Markdown looks: as the Word document does."""

from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit import figures
from dabhand_kit.outline.colours import GREY, INK, RULE, TINT, tint_of
from dabhand_kit.reading.formats.direction import runs_backwards
from paper import Paper
from typesetting import fonts
from typesetting.code import Code, call, colour, joined, points, rule
from typesetting.marking import ADDRESS, described, marked


@dataclass(frozen=True)
class Part:
    """A block of the document, and how many cells or paragraphs it has."""

    code: Code
    cells: int = 1
    is_wide: bool = False
    """It needs the pages turned on their side."""

    @property
    def weight(self) -> int:
        return weight_of(self.code, self.cells)


def weight_of(code: str, cells: int) -> int:
    """Eighty letters take about as much memory as a cell does, and so does a figure's mark."""
    return cells + len(code) // 80 + code.count(ADDRESS)


@dataclass(frozen=True)
class HouseStyle:
    paper: Paper
    accent: str
    title: str
    footer: str
    on_letterhead: bool = False

    def pages(self, parts: Sequence[Part], first_page: int) -> Code:
        paper = self.paper
        sides = ("top", "right", "bottom", "left")
        return joined(
            [
                rule("document", title=self.title or None),
                rule(
                    "page",
                    width=points(paper.width),
                    height=points(paper.height),
                    flipped=any(part.is_wide for part in parts),
                    margin={side: points(getattr(paper, side)) for side in sides},
                    footer=self._footer(),
                    footer_descent=points(8 if self.on_letterhead else 24),
                ),
                call("counter(page).update", first_page),
                rule("text", size=points(10.5), fill=colour(INK)),
                rule("par", spacing=points(13), leading=Code("0.65em")),
                *(rule(kind, indent=points(6), spacing=points(9)) for kind in ("list", "enum")),
                Code(f"show link: inked.with({colour(self.accent)})"),
                Code(f"show raw: {rule('text', font=fonts.like('mono'), size=points(9))}"),
                *(part.code for part in parts),
            ]
        )

    def _footer(self) -> Code:
        number = Code("counter(page).display()")
        if self.on_letterhead:  # A letter of one page has no number.
            number = Code(f"if counter(page).final().first() > 1 {{ {number} }}")
        line = joined([marked(self.footer), Code("h(1fr)"), Code(f"context {number}")])
        return call("text", line, size=points(8.5), fill=colour(GREY))

    def top(self, title: str, *, is_main: bool) -> Code:
        size, fill, weight = (24, INK, "bold") if is_main else (14, self.accent, "regular")
        text = call("text", title, size=points(size), fill=colour(fill), weight=weight)
        return call("block", text, above=points(12), below=points(14 if is_main else 20))

    def heading(self, text: str, level: int) -> Code:
        size, fill = (14, self.accent) if level == 1 else (11.5 if level == 2 else 10.5, INK)
        return joined(
            [
                Code(f"show heading: {rule('text', size=points(size), fill=colour(fill))}"),
                Code(f"show heading: {rule('block', above=points(size * 1.6), below=points(10))}"),
                call("heading", text, level=level),
            ]
        )

    def tiles(self, tiles: Sequence[tuple[str, str]]) -> Code:
        width = self.paper.text_width / len(tiles) - 24
        cells = (
            call(
                "stack",
                call(
                    "text",
                    call(
                        "fitted",
                        value,
                        points(width),
                        points(99),
                        points(20),
                        False,
                        "A tile's value is too long.",
                    ),
                    weight="bold",
                    fill=colour(self.accent),
                ),
                call("text", label, size=points(9.5), fill=colour(GREY)),
                spacing=points(9),
            )
            for value, label in tiles
        )
        return call(
            "grid",
            *cells,
            columns=[Code("1fr")] * len(tiles),
            gutter=points(5),
            inset={"x": points(6), "y": points(13)},
            fill=colour(tint_of(self.accent)),
            align=Code("center"),
        )

    def picture(self, name: str, width: float, height: float, description: str) -> Code:
        paper = self.paper  # The pages may yet be turned, so it must fit either way.
        tallest = (paper.height if self.on_letterhead else paper.width) - paper.top - paper.bottom
        scale = min(1, paper.text_width / width, (tallest - 25) / height)
        alt = figures.preview(description) or None
        return described(call("image", name, width=points(width * scale), alt=alt), description)


def caption(words: str) -> Code:
    text = call("text", words, size=points(9), fill=colour(GREY))
    return call("block", text, above=points(7), below=points(16))


def quotation(body: Code) -> Code:
    edge = {"left": Code(f"2pt + {colour(RULE)}")}
    return call("block", body, stroke=edge, inset={"left": points(10), "y": points(3)})


def listing(text: str) -> Code:
    code = call("raw", text, block=True)
    return call("block", code, fill=colour(TINT), inset=points(8), width=Code("100%"))


def directed(body: Code, text: str) -> Code:
    """Arabic and Hebrew start at the right."""
    if not runs_backwards(text):
        return body
    return joined([rule("text", dir=Code("rtl")), call("block", body, width=Code("100%"))])
