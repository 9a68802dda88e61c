"""Rich Text, read as it would look with every tracked change accepted."""

import re
from dataclasses import dataclass, field, replace

from dabhand_kit.reading.formats.flow import (
    Block,
    Paragraph,
    Story,
    TextBox,
    add_stories,
    level_of_style,
)
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.marks import Builder
from dabhand_kit.reading.formats.rtf.tokens import Word, joined, tokens

_NOT_TEXT = {
    *("fonttbl", "colortbl", "stylesheet", "info", "pict", "fldinst", "objdata", "annotation"),
    *("listtext", "pntext", "sp", "shprslt", "nonesttables", "xe", "tc", "listtable"),
}
_KNOWN_EXTRAS = {"shpinst", "shptxt", "nesttableprops", "footnote", "do", "dptxbxtext"}
"""A group that begins with a star is skipped, unless it is one of these."""
_STORIES: dict[str, Story] = {
    **dict.fromkeys(("header", "headerl", "headerr", "headerf"), "header"),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), "footer"),
    "footnote": "footnote",
}
_UNSEEN = {"deleted", "mvf", "v", "strike", "striked"}
_HEADING_STYLE = re.compile(rb"\{\\s(\d+)[^{};]*? (heading \d|title);", re.IGNORECASE)


@dataclass
class _Text:
    """The body, a header or a text box, as far as it has come."""

    builder: Builder = field(default_factory=Builder)
    pieces: list[str] = field(default_factory=list)
    boxes: list[Block] = field(default_factory=list)


@dataclass
class _Group:
    text: _Text
    story: Story | None = "body"
    """None for a text box."""
    looks: frozenset[str] = frozenset()
    paragraph: dict[str, int] = field(default_factory=dict)


def read(data: bytes, lines: Lines) -> None:
    reader = _Reader({int(n): level_of_style(x.decode()) for n, x in _HEADING_STYLE.findall(data)})
    skipped, is_starred = 0, False
    for token in tokens(data):
        name = "" if isinstance(token, str) else token.name
        if skipped:
            skipped += (name == "{") - (name == "}")
            if not skipped:
                reader.take(token)
        elif name in _NOT_TEXT or (is_starred and name and name not in _KNOWN_EXTRAS):
            skipped = 1
        else:
            reader.take(token)
        is_starred = name == "*" or (is_starred and not token)
    add_stories(lines, reader.stories)


class _Reader:
    def __init__(self, levels: dict[int, int | None]) -> None:
        self._levels = levels
        self._groups: list[_Group] = []
        self._edges = [0]
        self.stories: list[tuple[Story, list[Block]]] = []

    def take(self, token: Word | str) -> None:
        match token:
            case Word("{"):
                self._groups.append(replace(self._groups[-1]) if self._groups else _Group(_Text()))
            case Word("}"):
                self._close(self._groups.pop())
            case Word(name, number):
                self._style(self._groups[-1], name, 1 if number is None else number)
                self._structure(self._groups[-1], name, number or 0)
            case str() if not (group := self._groups[-1]).looks & _UNSEEN:
                is_raised = group.looks & {"super", "up"}
                group.text.pieces.append(token.translate(SUPERSCRIPTS) if is_raised else token)

    def _style(self, group: _Group, name: str, number: int) -> None:
        if name in _UNSEEN or name in ("super", "up"):
            group.looks = group.looks | {name} if number else group.looks - {name}
        elif name in ("plain", "nosupersub"):
            group.looks = frozenset() if name == "plain" else group.looks - {"super"}
        elif name in ("s", "ls", "intbl", "itap", "outlinelevel"):
            group.paragraph = group.paragraph | {name: number}
        elif name == "pard":
            group.paragraph = {}

    def _structure(self, group: _Group, name: str, number: int) -> None:
        depth = _depth(group)
        if name in _STORIES or name in ("shptxt", "dptxbxtext"):
            group.text, group.story, group.paragraph = _Text(), _STORIES.get(name), {}
        elif name in ("par", "sect", "page"):
            self._end_paragraph(group, depth)
        elif name in ("cell", "nestcell"):
            self._end_paragraph(group, depth := 1 if name == "cell" else max(depth, 2))
            group.text.builder.end_cell(depth)
        elif name in ("row", "nestrow"):
            depth = 1 if name == "row" else max(depth, 2)
            group.text.builder.end_row(depth, self._edges, deleted=False)
        elif name in ("trowd", "trleft", "cellx"):
            self._edges = [*self._edges, number] if name == "cellx" else [number]

    def _end_paragraph(self, group: _Group, depth: int) -> None:
        text, said = group.text, group.paragraph
        outline = said.get("outlinelevel", 9)
        level = outline + 1 if outline < 9 else self._levels.get(said.get("s", 0))
        for block in (Paragraph(joined(text.pieces), level, bool(said.get("ls"))), *text.boxes):
            text.builder.add(block, depth)
        text.pieces, text.boxes = [], []

    def _close(self, group: _Group) -> None:
        if self._groups and group.text is self._groups[-1].text:
            return
        self._end_paragraph(group, 0)
        blocks = group.text.builder.finish()
        if group.story:
            self.stories.append((group.story, blocks))
        elif any(block != Paragraph("") for block in blocks):
            self._groups[-1].text.boxes.append(TextBox(blocks))


def _depth(group: _Group) -> int:
    return max(group.paragraph.get("itap", 0), group.paragraph.get("intbl", 0))
