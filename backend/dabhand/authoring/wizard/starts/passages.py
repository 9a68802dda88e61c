"""A document's lines as headings, list items and paragraphs, however they were laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Literal

from dabhand.authoring.wizard.starts.margins import without_margins
from dabhand_kit.reading.document import Line

Kind = Literal["heading", "numbered", "bullet", "row", "prose"]

_NUMBER = re.compile(
    r"(?:(?:step|schritt|[ée]tape|paso|passo|stap) ?\d{1,3}\b ?[.:)\-–—]?"
    r"|\d{1,2}(?:\.\d{1,2}){1,3}\.?(?= [^\W\d])|\(?\d{1,3}(?:[.)](?!\d)|[、）]))\s*",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[•◦▪●○■☐□✓\uf0b7\uf0a7]|[-*–] |\(?[a-z]\) |\(cid:\d+\))\s*(?:\[[ x]\] )?")
_ACTION = re.compile(
    r"(?:actions?|tasks?|activit(?:y|ies)|instructions?|steps?|what(?: to do)?)(?: \w+)?",
    re.IGNORECASE,
)
_ENDS = (".", "!", "?", ":", "。")
_WRAPPED_FROM = 50
"""A shorter line was ended on purpose."""


@dataclass
class Passage:
    kind: Kind
    text: str
    number: str = ""
    """As it was written: "4.2" or "Step 1:"."""
    depth: int = 0
    """A heading's level, or how many lists an item is inside besides its own."""

    @property
    def is_listed(self) -> bool:
        return self.kind in ("numbered", "bullet")

    @property
    def written(self) -> str:
        """As a person would type it."""
        if self.kind == "heading":
            return f"{self.number} {self.text}{':' * self.text[-1:].isalnum()}".lstrip()
        return {"prose": "", "numbered": f"- {self.number} "}.get(self.kind, "- ") + self.text


def passages_of(lines: Sequence[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for table, run in groupby(without_margins(lines), lambda line: line.table):
        passages += (_of_table if table else _of_text)([*run])
    return [one for one in passages if one.text]


def lines_in(text: str) -> list[Line]:
    """Of what a person typed."""
    return [
        Line(
            "typed",
            " ".join(line.lstrip("#").split()),
            heading=line.startswith(("# ", "## ", "### ")),
        )
        for line in text.splitlines()
    ]


def _of_text(lines: Sequence[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for n, line in enumerate(lines):
        new = _passage(line.text, line)
        if passages and _goes_on(passages[-1], lines[n - 1].text, line, new):
            passages[-1].text += f" {new.text}"
        else:
            passages.append(new)
    return passages


def _of_table(rows: Sequence[Line]) -> Iterator[Passage]:
    """Where a column is headed "Action" or the like, each row is a step."""
    headings, *others = ([*row.cells] for row in rows)
    for at, heading in enumerate(headings):
        actions = ["".join(cells[at : at + 1]) for cells in others]
        if _ACTION.fullmatch(heading) and any(" " in one and not _is_mark(one) for one in actions):
            for number, (action, cells) in enumerate(zip(actions, others, strict=True), 1):
                besides = "; ".join(
                    f"{name}: {cell}".lstrip(": ")
                    for n, (name, cell) in enumerate(zip_longest(headings, cells, fillvalue=""))
                    if cell and n != at and (n or not _is_mark(cell))
                )
                yield Passage("numbered", action + f" ({besides})" * bool(besides), f"{number}.")
            return
    yield from map(_of_row, rows)


def _of_row(row: Line) -> Passage:
    first, *rest = [cell for cell in row.cells if cell] or [row.text]
    if not rest:
        return _passage(first, row)
    if _is_mark(first):
        return _passage(f"{first}{')' * first.isdigit()} {' – '.join(rest)}", row)
    return Passage("row", f"{first.rstrip(':')}: {rest[0]}" if len(rest) == 1 else row.text)


def _is_mark(cell: str) -> bool:
    """A step's number, or a bullet."""
    return bool(_NUMBER.fullmatch(f"{cell.rstrip('.:)')}.") or _BULLET.fullmatch(f"{cell} "))


def _passage(text: str, line: Line) -> Passage:
    number, bullet = _NUMBER.match(text), _BULLET.match(text)
    words = text[mark.end() :] if (mark := number or bullet) else text
    written = number[0].strip() if number else ""
    if line.heading:
        return Passage("heading", words or text, written, line.level)
    return Passage(
        "numbered" if number else "bullet" if bullet else "prose",
        words,
        written,
        line.indent,
    )


def _goes_on(before: Passage, last: str, line: Line, new: Passage) -> bool:
    """A PDF or a text file breaks a paragraph wherever its line is full."""
    if new.kind != "prose" or before.kind == "heading":
        return False
    is_wrapped = new.text[:1].islower() or (len(last) >= _WRAPPED_FROM and not last.endswith(_ENDS))
    return not before.text or (is_wrapped and "line " in line.locator and not line.after_gap)
