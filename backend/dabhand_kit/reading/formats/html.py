"""Web pages and HTML mail, as a browser would show them."""

import re
from collections.abc import Iterator
from itertools import count

from lxml import etree

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines

_Element = etree._Element

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_BLOCKS = _HEADINGS | {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "pre", "blockquote", "hr", "br", "table"),
    *("tr", "td", "th", "section", "article", "header", "footer", "main", "aside", "figure"),
}
_NOT_TEXT = {"head", "script", "style", "template", "del", "s", "strike"}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LONGEST_SPAN = 64


def read(text: str, lines: Lines) -> None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if any(entry.level_name == "FATAL" for entry in parser.error_log):
        raise refusals.damaged()  # The parser gave up, and what it kept is only a part.
    if root is not None:
        read_element(root, lines)


def read_element(element: _Element, lines: Lines) -> None:
    _Page(lines).read(element)


class _Page:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._paragraphs, self._tables = count(1), count(1)

    def read(self, root: _Element) -> None:
        pending: list[str] = []
        for piece in _pieces(root):
            if isinstance(piece, str):
                pending.append(piece)
                continue
            text = "".join(pending).strip()
            if text == "•":
                continue  # The item's text is in a paragraph of its own.
            pending.clear()
            if text:
                locator = f"paragraph {next(self._paragraphs)}"
                heading = piece.tag in _HEADINGS and _is(piece, text)
                level = int(piece.tag[1]) if heading and piece.tag != "caption" else 0
                self._lines.add_text(locator, text, heading=heading, level=level)
            if piece.tag == "table" and _holds_data(piece):
                self._table(piece)

    def _table(self, table: _Element) -> None:
        name, number = f"table {next(self._tables)}", self._lines.new_table()
        for caption in table.iter("caption"):
            self._lines.add_text(name, _text(caption), heading=True)
        covered: set[tuple[int, int]] = set()
        for y, row in enumerate(filter(_is_shown, table.iter("tr")), 1):
            cells: list[str] = []
            for cell in filter(_is_shown, row.iter("td", "th")):
                while (y, len(cells)) in covered:
                    cells.append("")
                columns = range(len(cells), len(cells) + _span(cell, "colspan"))
                covered.update((y + n, x) for n in range(_span(cell, "rowspan")) for x in columns)
                cells.append(_text(cell))
            self._lines.add_row(f"{name}, row {y}", cells, number)


def _pieces(element: _Element) -> Iterator[str | _Element]:
    """The text in order, with each block element where it begins and where it ends."""
    if not _is_shown(element):
        return
    is_block = element.tag in _BLOCKS or element.tag == "html"
    if is_block:
        yield element
    if element.tag == "table" and _holds_data(element):
        return
    if element.tag == "li":
        yield "• "
    if element.tag == "pre":
        for line in "".join(map(str, element.itertext())).splitlines():
            yield from (line, element)
        return
    text = re.sub(r"\s+", " ", element.text or "")
    yield text.translate(SUPERSCRIPTS) if element.tag == "sup" else text
    for child in element:
        yield from _pieces(child)
        yield re.sub(r"\s+", " ", child.tail or "")
    if is_block:
        yield element


def _is(element: _Element, text: str) -> bool:
    """Whether `text` is the element's own, and not what stood before it."""
    return text.endswith(_text(element).rpartition("\n")[2])


def _text(element: _Element) -> str:
    return "".join(x if isinstance(x, str) else "\n" for x in _pieces(element)).strip()


def _holds_data(table: _Element) -> bool:
    """Mail is laid out with tables that hold other tables, or have one column."""
    if next(table.iterdescendants("table"), None) is not None:
        return False
    return any(len(row) > 1 for row in table.iter("tr"))


def _is_shown(element: _Element) -> bool:
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return element.tag not in _NOT_TEXT and not hidden


def _span(cell: _Element, name: str) -> int:
    span = cell.get(name, "")
    return min(max(int(span[:4]), 1), _LONGEST_SPAN) if span.isdecimal() else 1
