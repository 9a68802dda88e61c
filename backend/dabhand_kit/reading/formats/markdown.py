"""Plain text and Markdown, with tables drawn by pipes, tabs or spaces."""

import re
from itertools import groupby

from dabhand_kit.reading.formats.columns import Piece, aligned
from dabhand_kit.reading.formats.lines import Lines

_RULE = re.compile(r"[-=+|:_*\s]*")
_HEADING = re.compile(r"(#{1,6})\s+(?!of\b)(.*)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]{1,200})(?<=\S)\1(?!\w)")
_STRUCK = re.compile(r"~~[^~]{1,200}~~")
_PIECE = re.compile(r"\S+(?:\s\S+)*")
_MARKER = re.compile(r"^(\s*(?:[-*•]|\d{1,2}[.)]))\s+")

_Numbered = list[tuple[int, str]]


def read(text: str, lines: Lines) -> None:
    numbered = [(number, _unmarked(line)) for number, line in enumerate(text.splitlines(), 1)]
    underlined = {n - 1 for n, line in numbered if re.fullmatch(r"={3,}|-{3,}", line.strip())}
    content = [(n, line) for n, line in numbered if not line.strip() or not _RULE.fullmatch(line)]
    for layout, group in groupby(content, key=lambda each: _layout(each[1])):
        run = list(group)
        if layout == "text":
            for number, line in run:
                marked = _HEADING.fullmatch(line.strip())
                heading = bool(marked) or (number in underlined and ":" not in line)
                level, text = (len(marked[1]), marked[2]) if marked else (0, line)
                lines.add_text(f"line {number}", text, heading=heading, level=level)
        else:
            table = lines.new_table()
            for (number, _), cells in zip(run, _rows(layout, run), strict=True):
                lines.add_row(f"line {number}", cells, table)


def has_pipe_table(text: str) -> bool:
    return bool(re.search(r"^[ |:]{0,9}-{2,}+[ :]{0,9}\|", text, re.MULTILINE))


def _unmarked(line: str) -> str:
    line = _EMPHASIS.sub(r"\2", _STRUCK.sub("", line))
    return _MARKER.sub(r"\1 ", line)


def _layout(line: str) -> str:
    if _HEADING.match(line):
        return "text"
    if "|" in line:
        return "pipes"
    if "\t" in line.strip() or (line.startswith("\t") and line.count("\t") > 1):
        return "tabs"
    pieces = _PIECE.findall(line)
    # Typists put two spaces after a sentence.
    spaced = len(pieces) > 1 and not any(
        p.endswith((".", "!", "?")) and len(p) > 12 for p in pieces
    )
    return "spaces" if spaced else "text"


def _rows(layout: str, run: _Numbered) -> list[list[str]]:
    if layout == "tabs":
        return [line.split("\t") for _, line in run]
    if layout == "pipes":
        split = (re.split(r"(?<!\\)\|", line.strip().removeprefix("|")) for _, line in run)
        return [[cell.replace("\\|", "|") for cell in row] for row in split]
    return aligned([[Piece(*m.span(), m[0]) for m in _PIECE.finditer(line)] for _, line in run])
