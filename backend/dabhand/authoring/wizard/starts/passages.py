"""A document's lines as headings, list items and paragraphs, however they were laid out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from dabhand_kit.reading.document import Line

Kind = Literal["heading", "numbered", "bullet", "row", "prose"]

_NUMBER = re.compile(
    r"(?:(?:step|schritt|[ée]tape|paso|passo|stap) ?\d{1,3}\b ?[.:)\-–—]?"
    r"|\d{1,2}(?:\.\d{1,2}){1,3}\.?(?= [^\W\d])|\(?\d{1,3}(?:[.)](?!\d)|[、）]))\s*",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[•◦▪●○■☐□✓\uf0b7\uf0a7]|[-*–] |\(?[a-z]\) |\(cid:\d+\))\s*(?:\[[ x]\] )?")
_PAGE_NUMBER = re.compile(r"\W{0,3}(?:page )?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?\W{0,3}", re.IGNORECASE)
_ENDS = (".", "!", "?", ":", "。")
_WRAPPED_FROM = 50
"""A shorter line was ended on purpose."""


@dataclass
class Passage:
    kind: Kind
    text: str
    number: str = ""
    """As it was written: "4.2" or "Step 1:"."""

    @property
    def is_listed(self) -> bool:
        return self.kind in ("numbered", "bullet")

    @property
    def markdown(self) -> str:
        marks = {"heading": "### ", "prose": "", "numbered": f"- {self.number} "}
        return marks.get(self.kind, "- ") + self.text


def passages_of(lines: Iterable[Line]) -> list[Passage]:
    passages: list[Passage] = []
    last = ""
    for line in filter(_is_content, lines):
        new = _passage(line)
        if passages and _goes_on(passages[-1], last, line, new):
            passages[-1].text += f" {new.text}"
        elif new.text:
            passages.append(new)
        last = line.text
    return passages


def lines_in(text: str) -> Iterator[Line]:
    """Of what a person typed."""
    for line in text.splitlines():
        words = " ".join(line.lstrip("#").split())
        yield Line("typed", words, heading=line.startswith(("# ", "## ", "### ")))


def _is_content(line: Line) -> bool:
    is_margin = line.locator.startswith(("header", "footer"))
    return bool(line.text) and not is_margin and not _PAGE_NUMBER.fullmatch(line.text)


def _passage(line: Line) -> Passage:
    cells, text = [cell for cell in line.cells if cell], line.text
    if len(cells) > 1:
        rest = " – ".join(cells[1:])
        if _NUMBER.fullmatch(cells[0]) or _NUMBER.fullmatch(f"{cells[0]}."):
            return Passage("numbered", rest, cells[0])
        return (
            Passage("bullet", rest) if _BULLET.fullmatch(f"{cells[0]} ") else Passage("row", text)
        )
    text = cells[0] if cells else text
    number, bullet = _NUMBER.match(text), _BULLET.match(text)
    words = text[mark.end() :] if (mark := number or bullet) else text
    if line.heading:
        return Passage("heading", words or text)
    if number:
        return Passage("numbered", words, number[0].strip())
    return Passage("bullet" if bullet else "prose", words)


def _goes_on(before: Passage, last: str, line: Line, new: Passage) -> bool:
    """A PDF or a text file breaks a paragraph wherever its line is full."""
    may_wrap = "line " in line.locator and not line.after_gap
    if not may_wrap or new.kind != "prose" or before.kind in ("heading", "row"):
        return False
    return new.text[:1].islower() or (len(last) >= _WRAPPED_FROM and not last.endswith(_ENDS))
