"""Word 97 files, read as they would look with every tracked change accepted."""

import re
import struct
from collections.abc import Iterator

from dabhand_kit.reading.formats.doc.file import Run, WordFile
from dabhand_kit.reading.formats.doc.properties import CELL_EDGES, STYLE, Properties, number
from dabhand_kit.reading.formats.flow import Block, Paragraph, Story, TextBox, add_stories
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.marks import Builder

_DELETED, _HIDDEN, _STRUCK, _STRUCK_TWICE, _RAISED = 0x0800, 0x083C, 0x0837, 0x2A53, 0x2A48
_IN_TABLE, _DEPTH, _ENDS_ROW, _ENDS_INNER_CELL, _ENDS_INNER_ROW = (
    0x2416,
    0x6649,
    0x2417,
    0x244B,
    0x244C,
)
_LIST, _OUTLINE_LEVEL = 0x460B, 0x2640
_LEVELS = {62: 0} | {kind: kind for kind in range(1, 10)}
"""Of the built-in styles for the title and the headings."""
_CELL_MARK, _FIELD, _RESULT, _FIELD_END = "\x07", "\x13", "\x14", "\x15"
_MARKS = re.compile("([\r\x07\x0c\x13\x14\x15])")
_CHARACTERS = str.maketrans({"\x0b": "\n", "\x0e": "\n", "\x1e": "-", "\x1f": None})


def read(data: bytes, lines: Lines) -> None:
    file = WordFile(data)
    levels = dict(enumerate(map(_LEVELS.get, file.style_kinds())))

    def blocks(part: range) -> list[Block]:
        return _blocks(file.runs(part), levels)

    stories: list[tuple[Story, list[Block]]] = [
        *(("header" if is_top else "footer", blocks(part)) for is_top, part in file.margins()),
        ("header", [TextBox(blocks(file.parts["margin boxes"]))]),
        ("body", [*blocks(file.parts["body"]), TextBox(blocks(file.parts["boxes"]))]),
        ("footnote", blocks(file.parts["footnote"])),
        ("endnote", blocks(file.parts["endnote"])),
    ]
    add_stories(lines, stories)


def _blocks(runs: Iterator[Run], levels: dict[int, int | None]) -> list[Block]:
    builder = Builder()
    for text, (mark, look, said) in _paragraphs(runs):
        depth = number(said, _DEPTH, number(said, _IN_TABLE))
        if number(said, _ENDS_ROW) or number(said, _ENDS_INNER_ROW):
            builder.end_row(depth, _edges(said), deleted=_is_on(look, _DELETED))
            continue
        outline = number(said, _OUTLINE_LEVEL, 9)
        level = outline + 1 if outline < 9 else levels.get(number(said, STYLE))
        text = text.removeprefix("\x02\t")  # A note's number.
        builder.add(Paragraph(text, level, 0 < number(said, _LIST) < 0x7FF), depth)
        if mark == _CELL_MARK or number(said, _ENDS_INNER_CELL):
            builder.end_cell(depth)
    return builder.finish()


def _paragraphs(runs: Iterator[Run]) -> Iterator[tuple[str, Run]]:
    """Each one's text, with a field's result but not its code, and the mark that ends it."""
    text = ""
    in_code: list[bool] = []
    for run in runs:
        for piece in filter(None, _MARKS.split(run.text)):
            if piece == _FIELD:
                in_code.append(True)
            elif piece in (_RESULT, _FIELD_END):
                in_code[-1:] = [False] if piece == _RESULT else []
            elif _MARKS.match(piece):
                yield text, run._replace(text=piece)
                text = ""
            elif not any(in_code):
                text += _seen(piece.translate(_CHARACTERS), run.look)
    yield text, Run("", {}, {})


def _seen(text: str, look: Properties) -> str:
    if any(_is_on(look, code) for code in (_DELETED, _HIDDEN, _STRUCK, _STRUCK_TWICE)):
        return ""
    return text.translate(SUPERSCRIPTS) if number(look, _RAISED) == 1 else text


def _is_on(look: Properties, code: int) -> bool:
    """0x81 is "unlike its style"."""
    return number(look, code) in (1, 0x81)


def _edges(row: Properties) -> list[int]:
    stored = row.get(CELL_EDGES)
    return [*struct.unpack_from(f"<{stored[0] + 1}h", stored, 1)] if stored else []
