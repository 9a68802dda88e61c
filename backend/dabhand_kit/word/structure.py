"""A Word file's body as numbered blocks, and the sections that its headings make of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.word.package import Element, W
from dabhand_kit.word.text import all_text, nearest

_BODY_TEXT = 9


@dataclass(frozen=True)
class Block:
    number: int
    element: Element
    level: int | None
    """For a heading, from 1."""

    @property
    def text(self) -> str:
        return all_text(self.element)

    @property
    def is_table(self) -> bool:
        return bool(self.element.tag == f"{W}tbl")


def blocks_of(body: Element, styles: Element | None) -> list[Block]:
    by_id = {} if styles is None else {s.get(f"{W}styleId"): s for s in styles.iter(f"{W}style")}

    def within(parent: Element) -> Iterator[Element]:
        for child in parent.iterchildren(f"{W}p", f"{W}tbl", f"{W}sdt", f"{W}customXml"):
            content = child.find(f"{W}sdtContent") if child.tag == f"{W}sdt" else child
            is_contents = child.find(f"{W}sdtPr/{W}docPartObj") is not None
            if child.tag in (f"{W}p", f"{W}tbl") or is_contents:
                yield child
            elif content is not None:
                yield from within(content)

    return [Block(n, element, _level(element, by_id)) for n, element in enumerate(within(body), 1)]


def section_of(heading: Block, blocks: Sequence[Block]) -> list[Block]:
    """The heading, and all that comes before the next one of its rank or above."""
    assert heading.level
    later = blocks[heading.number :]
    ends = (n for n, block in enumerate(later) if block.level and block.level <= heading.level)
    return [heading, *later[: next(ends, len(later))]]


def headed(title: str, blocks: Sequence[Block]) -> list[Block]:
    """The headings with these words, whatever their case, and whatever number is before them."""
    return [block for block in blocks if block.level and _words(block.text) == _words(title)]


def rows_of(table: Element) -> list[Element]:
    return [row for row in table.iter(f"{W}tr") if nearest(row, f"{W}tbl") is table]


def cells_of(row: Element) -> list[Element]:
    return [cell for cell in row.iter(f"{W}tc") if nearest(cell, f"{W}tr") is row]


def table_texts(table: Element) -> list[list[str]]:
    return [[all_text(cell) for cell in cells_of(row)] for row in rows_of(table)]


def setting(element: Element, path: str, attribute: str = "val") -> str | None:
    """`path` is like "pPr/pStyle"."""
    found = element.find("/".join(W + tag for tag in path.split("/")))
    return None if found is None else found.get(W + attribute)


def _level(paragraph: Element, styles: dict[str | None, Element]) -> int | None:
    if paragraph.tag != f"{W}p" or not all_text(paragraph).strip():
        return None
    chain, style = [paragraph], styles.get(setting(paragraph, "pPr/pStyle") or "")
    while style is not None and style not in chain:
        chain.append(style)
        style = styles.get(setting(style, "basedOn") or "")
    for one in chain:
        if named := re.fullmatch(r"heading ([1-9])", setting(one, "name") or "", re.IGNORECASE):
            return int(named[1])
        if (level := setting(one, "pPr/outlineLvl") or "").isdigit():
            return None if int(level) == _BODY_TEXT else int(level) + 1
    return None


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"^\s*\d+(\.\d+)*[.)]?\s", "", title).casefold())
