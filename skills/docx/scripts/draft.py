"""A document that is being changed, and the places in it that a change can name."""

import re
from collections import Counter
from typing import Any

from docx.document import Document

from dabhand_kit.word import sources
from dabhand_kit.word.package import W
from dabhand_kit.word.structure import Block, blocks_of, headed, section_of
from dabhand_kit.word.text import nearest
from grid import Grid
from look import Look

Place = int | str | list[int | str]
"""A block's number, a range such as "4-7", a section's heading, or a list of those."""


def blocks_in(document: Document) -> list[Block]:
    return blocks_of(document.element.body, document.styles.element)


class Draft:
    """Numbers are those that show.py gave, whatever has changed since."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.look = Look(document)
        self.replaced: Counter[str] = Counter()
        self.notes: list[str] = []
        self._blocks = blocks_in(document)
        self._grids: dict[Any, Grid] = {}

    def at(self, named: Place) -> list[Any]:
        if isinstance(named, list) and named:
            return list(dict.fromkeys(element for one in named for element in self.at(one)))
        now = blocks_in(self.document)
        if isinstance(named, str) and (found := headed(named, now)):
            if len(found) > 1:
                raise ValueError(f"{len(found)} sections are headed '{named}'. Give block numbers.")
            return [block.element for block in section_of(found[0], now)]
        if not (span := re.fullmatch(r"(\d+)(?:\s*[-–]\s*(\d+))?", str(named))):
            titles = "; ".join(block.text for block in now if block.level) or "none"
            raise ValueError(f"No section is headed '{named}'. The headings are: {titles}.")
        first, last = int(span[1]), int(span[2] or span[1])
        if not 1 <= first <= last <= len(self._blocks):
            raise ValueError(f"There is no block {named}. They run from 1 to {len(self._blocks)}.")
        left = [block.element for block in self._blocks[first - 1 : last]]
        if not (left := [one for one in left if nearest(one, f"{W}body") is not None]):
            raise ValueError(f"Block {named} was dropped by an earlier change.")
        return left

    def grid(self, named: Place) -> Grid:
        table = _only(
            [one for one in self.at(named) if one.tag == f"{W}tbl"] or self._all(named, "tbl"),
            named,
            "table",
        )
        return self._grids.setdefault(table, Grid(table))

    def picture(self, named: Place | None, number: int | None) -> Any:
        """With no place, among all the body's."""
        found = self._all(named, "drawing")
        return _only(found if number is None else found[number - 1 : number], named, "picture")

    def mark(self, after: Place | None, before: Place | None) -> Any:
        """An empty paragraph that holds a place. With neither, the end, but before any Sources."""
        body = self.document.element.body
        mark = body.makeelement(f"{W}p")
        if after is not None:
            self.at(after)[-1].addnext(mark)
        elif (following := self._end() if before is None else self.at(before)[0]) is not None:
            following.addprevious(mark)
        else:
            body.append(mark)
        return mark

    def _all(self, named: Place | None, tag: str) -> list[Any]:
        within = [self.document.element.body] if named is None else self.at(named)
        return [inner for element in within for inner in element.iter(W + tag)]

    def _end(self) -> Any:
        body = self.document.element.body
        if cited := sources.generated(body):
            now = blocks_in(self.document)
            at = next(block.number for block in now if block.element is cited[0])
            return next(
                (b.element for b in reversed(now[max(at - 3, 0) : at]) if b.level), cited[0]
            )
        return body.find(f"{W}sectPr")


def _only(found: list[Any], named: Place | None, what: str) -> Any:
    if len(found) != 1:
        where = "the document" if named is None else repr(named)
        raise ValueError(f"There are {len(found)} {what}s in {where}. Say which block is meant.")
    return found[0]
