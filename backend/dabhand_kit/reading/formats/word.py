"""Word files, read as they would look with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from dabhand_kit.reading.formats.flow import (
    Block,
    Cell,
    Paragraph,
    Story,
    Table,
    TextBox,
    add_stories,
    level_of_style,
)
from dabhand_kit.reading.formats.kinds import WORD_BODY
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.markup import Element, name_of, parsed

# Fallback holds a second copy of each text box, for older programs.
_NOT_TEXT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("vanish", "strike", "dstrike")
_BESIDE_THE_BODY: tuple[Story, ...] = ("header", "footer", "footnote", "endnote")


def read(data: bytes, lines: Lines) -> None:
    archive = ZipFile(io.BytesIO(data))
    reader, names = _Reader(_Styles(archive)), archive.namelist()
    parts: list[tuple[Story, str]] = [("body", next(filter(WORD_BODY.fullmatch, names)))]
    for story in _BESIDE_THE_BODY:
        parts += ((story, x) for x in sorted(names) if re.fullmatch(rf"word/{story}s?\d*\.xml", x))
    add_stories(lines, ((story, reader.blocks(parsed(archive.read(x)))) for story, x in parts))


class _Styles:
    def __init__(self, archive: ZipFile) -> None:
        present = "word/styles.xml" in archive.namelist()
        found = parsed(archive.read("word/styles.xml")).iterfind("{*}style") if present else ()
        by_id = {_attribute(style, "styleId"): style for style in found}
        self.levels = {key: _level(style) for key, style in by_id.items()}
        self.lists = {key for key, style in by_id.items() if _is_numbered(style)}
        self.indents = {key: _indent(style) for key, style in by_id.items()}
        self.hidden = {key for key, style in by_id.items() if _is_on(style, "rPr/vanish")}


class _Reader:
    def __init__(self, styles: _Styles) -> None:
        self._styles = styles

    def blocks(self, container: Element) -> list[Block]:
        found: list[Block] = []
        for block in _outermost(container, "p", "tbl"):
            if name_of(block) == "tbl":
                rows = (row for row in _outermost(block, "tr") if _child(row, "trPr/del") is None)
                found.append(Table([*map(self._cells, rows)]))
            else:
                found.append(self._paragraph(block))
                found += (TextBox(self.blocks(box)) for box in _outermost(block, "txbxContent"))
        return found

    def _paragraph(self, paragraph: Element) -> Paragraph:
        style = _value(paragraph, "pPr/pStyle")
        return Paragraph(
            "".join(map(self._run_text, _outermost(paragraph, "r"))),
            level=self._styles.levels.get(style),
            listed=style in self._styles.lists or _is_numbered(paragraph),
            indent=_indent(paragraph) or self._styles.indents.get(style, 0),
        )

    def _cells(self, row: Element) -> list[Cell]:
        skipped = int(_value(row, "trPr/gridBefore") or 0)
        return [Cell(span=skipped)] * bool(skipped) + [
            Cell(
                self.blocks(cell) if _child(cell, "tcPr/cellDel") is None else [],
                int(_value(cell, "tcPr/gridSpan") or 1),
            )
            for cell in _outermost(row, "tc")
        ]

    def _run_text(self, run: Element) -> str:
        text = "".join(
            (child.text or "") if name_of(child) == "t" else _CHARACTERS.get(name_of(child), "")
            for child in run
        )
        look = _child(run, "rPr")
        if look is None:
            return text
        if any(_is_on(look, x) for x in _UNSEEN) or _value(look, "rStyle") in self._styles.hidden:
            return ""
        return text.translate(SUPERSCRIPTS) if _value(look, "vertAlign") == "superscript" else text


def _outermost(parent: Element, *names: str) -> Iterator[Element]:
    """Through whatever wraps them: content controls, insertions, links, smart tags."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _NOT_TEXT and not _is_placeholder(child):
            yield from _outermost(child, *names)


def _is_placeholder(element: Element) -> bool:
    """An unfilled content control shows a prompt, which may look like a value."""
    if name_of(element) != "sdt" or not _is_on(element, "sdtPr/showingPlcHdr"):
        return False
    return _child(element, "sdtContent/tc") is None  # A cell must keep its place in the row.


def _level(style: Element) -> int | None:
    outline = int(_value(style, "pPr/outlineLvl") or 9)
    return outline + 1 if outline < 9 else level_of_style(_value(style, "name"))


def _indent(element: Element) -> int:
    """Word's own style "List Bullet 2" says so only in its name."""
    named = re.fullmatch(r"List \w+ (\d)", _value(element, "name"), re.IGNORECASE)
    depth = _value(element, "pPr/numPr/ilvl")
    return int(named[1]) - 1 if named else int(depth) if re.fullmatch(r"\d", depth) else 0


def _is_numbered(element: Element) -> bool:
    return _value(element, "pPr/numPr/numId") not in ("", "0")


def _is_on(element: Element, path: str) -> bool:
    return _child(element, path) is not None and _value(element, path) not in ("0", "false", "off")


def _child(element: Element, path: str) -> Element | None:
    return element.find("{*}" + path.replace("/", "/{*}"))


def _value(element: Element, path: str) -> str:
    child = _child(element, path)
    return "" if child is None else _attribute(child, "val")


def _attribute(element: Element, name: str) -> str:
    return element.get(str(element.tag).rpartition("}")[0] + "}" + name, "")
