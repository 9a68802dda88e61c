"""A word processor's text, whichever program saved it, and how it becomes lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from dabhand_kit.reading.formats.lines import Lines

Story = Literal["header", "footer", "body", "footnote", "endnote"]

# Headers and footers go first: they speak of the whole file, not of its last section.
_ORDER: tuple[Story, ...] = ("header", "footer", "body", "footnote", "endnote")
_WIDEST_SPAN = 64


@dataclass
class Paragraph:
    text: str
    level: int | None = None
    """A heading's depth, or 0 for a title."""
    listed: bool = False
    indent: int = 0


@dataclass
class TextBox:
    blocks: list["Block"]


@dataclass
class Cell:
    blocks: list["Block"] = field(default_factory=list)
    span: int = 1


@dataclass
class Table:
    rows: list[list[Cell]]


Block = Paragraph | TextBox | Table


def add_stories(lines: Lines, stories: Iterable[tuple[Story, list[Block]]]) -> None:
    for story, blocks in sorted(stories, key=lambda each: _ORDER.index(each[0])):
        _Story(lines, "" if story == "body" else f"{story}, ").add(blocks)


def level_of_style(name: str) -> int | None:
    found = re.match(r"title|heading ?(\d)?", name.replace("_20_", " "), re.IGNORECASE)
    return int(found[1] or 0) if found else None


class _Story:
    def __init__(self, lines: Lines, prefix: str) -> None:
        self._lines, self._prefix = lines, prefix
        self._paragraphs, self._tables = count(1), count(1)

    def add(self, blocks: list[Block], place: str = "") -> None:
        for block in blocks:
            match block:
                case Table():
                    self._table(block)
                case TextBox():
                    self.add(block.blocks, f"{self._prefix}text box")
                case Paragraph() if block.text.strip():
                    self._paragraph(block, place)

    def _paragraph(self, paragraph: Paragraph, place: str) -> None:
        locator = place or f"{self._prefix}paragraph {next(self._paragraphs)}"
        heading = paragraph.level is not None
        bullet = "• " if paragraph.listed and not heading else ""
        for line in (bullet + paragraph.text).split("\n"):
            if "\t" in line.strip() and not heading:
                self._lines.add_row(locator, line.split("\t"), self._tabbed_table())
            else:
                level, indent = paragraph.level or 0, paragraph.indent
                self._lines.add_text(locator, line, heading=heading, level=level, indent=indent)

    def _tabbed_table(self) -> int:
        """Paragraphs laid out with tabs are one table for as long as they follow each other."""
        last = self._lines.kept[-1] if self._lines.kept else None
        if last and last.table and "table" not in last.locator:
            return last.table
        return self._lines.new_table()

    def _table(self, table: Table) -> None:
        name, number = f"{self._prefix}table {next(self._tables)}", self._lines.new_table()
        for index, row in enumerate(table.rows, 1):
            locator = f"{name}, row {index}"
            blocks = [block for cell in row for block in cell.blocks]
            # A table that holds another, or has one column, only lays the page out.
            nests = not all(isinstance(block, Paragraph) for block in blocks)
            if nests or (len(row) == 1 and len(blocks) > 1):
                self.add(blocks, locator)
                continue
            texts = []
            for cell in row:
                texts.append("\n".join(x.text for x in cell.blocks if isinstance(x, Paragraph)))
                texts.extend([""] * (min(cell.span, _WIDEST_SPAN) - 1))
            self._lines.add_row(locator, texts, number)
