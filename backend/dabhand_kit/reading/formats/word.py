"""Word files, read as they would look with every tracked change accepted."""

import re
from collections.abc import Iterator
from itertools import count
from zipfile import ZipFile

from lxml import etree

from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines

_Element = etree._Element

# Fallback holds a second copy of each text box, for older programs.
_NOT_TEXT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("vanish", "strike", "dstrike")
_WIDEST_TABLE = 64


def read(archive: ZipFile, main_part: str, lines: Lines) -> None:
    styles = _Styles(archive)
    # Headers and footers go first: they speak of the whole file, not of its last section.
    for kind in ("header", "footer", None, "footnote", "endnote"):
        pattern = rf"word/{kind}s?\d*\.xml" if kind else re.escape(main_part)
        for name in sorted(x for x in archive.namelist() if re.fullmatch(pattern, x)):
            _Part(lines, styles, f"{kind}, " if kind else "").read(_parsed(archive, name))


class _Styles:
    def __init__(self, archive: ZipFile) -> None:
        present = "word/styles.xml" in archive.namelist()
        found = _parsed(archive, "word/styles.xml").iterfind("{*}style") if present else ()
        by_id = {_attribute(style, "styleId"): style for style in found}
        self.headings = {
            key
            for key, style in by_id.items()
            if _value(style, "name").lower().startswith(("heading", "title"))
            or _value(style, "pPr/outlineLvl") not in ("", "9")
        }
        self.lists = {key for key, style in by_id.items() if _is_numbered(style)}
        self.hidden = {key for key, style in by_id.items() if _is_on(style, "rPr/vanish")}


class _Part:
    def __init__(self, lines: Lines, styles: _Styles, prefix: str) -> None:
        self._lines, self._styles, self._prefix = lines, styles, prefix
        self._paragraphs, self._tables = count(1), count(1)

    def read(self, container: _Element, place: str = "") -> None:
        for block in _outermost(container, "p", "tbl"):
            if _name(block) == "tbl":
                self._table(block)
            else:
                self._paragraph(block, place)

    def _paragraph(self, paragraph: _Element, place: str) -> None:
        text = self._text(paragraph)
        if text.strip():
            locator = place or f"{self._prefix}paragraph {next(self._paragraphs)}"
            style = _value(paragraph, "pPr/pStyle")
            heading = style in self._styles.headings
            if not heading and (style in self._styles.lists or _is_numbered(paragraph)):
                text = "• " + text
            for line in text.split("\n"):
                if "\t" in line.strip() and not heading:
                    self._lines.add_row(locator, line.split("\t"), self._tabbed_table())
                else:
                    self._lines.add_text(locator, line, heading=heading)
        for box in _outermost(paragraph, "txbxContent"):
            self.read(box, f"{self._prefix}text box")

    def _tabbed_table(self) -> int:
        """Paragraphs laid out with tabs are one table for as long as they follow each other."""
        last = self._lines.kept[-1] if self._lines.kept else None
        if last and last.table and "table" not in last.locator:
            return last.table
        return self._lines.new_table()

    def _table(self, table: _Element) -> None:
        name, number = f"{self._prefix}table {next(self._tables)}", self._lines.new_table()
        rows = [row for row in _outermost(table, "tr") if _child(row, "trPr/del") is None]
        for index, row in enumerate(rows, 1):
            locator = f"{name}, row {index}"
            cells = list(_outermost(row, "tc"))
            # A table that holds another, or has one column, only lays the page out.
            nests = any(True for _ in _outermost(row, "tbl", "txbxContent"))
            if nests or (len(cells) == 1 and len(list(_outermost(row, "p"))) > 1):
                self.read(row, locator)
                continue
            texts = [""] * _span(row, "trPr/gridBefore", 0)
            for cell in cells:
                texts.append("\n".join(map(self._text, _outermost(cell, "p"))))
                texts.extend([""] * (_span(cell, "tcPr/gridSpan", 1) - 1))
            self._lines.add_row(locator, texts, number)

    def _text(self, paragraph: _Element) -> str:
        return "".join(map(self._run_text, _outermost(paragraph, "r")))

    def _run_text(self, run: _Element) -> str:
        text = "".join(
            (child.text or "") if _name(child) == "t" else _CHARACTERS.get(_name(child), "")
            for child in run
        )
        look = _child(run, "rPr")
        if look is None:
            return text
        if any(_is_on(look, x) for x in _UNSEEN) or _value(look, "rStyle") in self._styles.hidden:
            return ""
        return text.translate(SUPERSCRIPTS) if _value(look, "vertAlign") == "superscript" else text


def _outermost(parent: _Element, *names: str) -> Iterator[_Element]:
    """Through whatever wraps them: content controls, insertions, links, smart tags."""
    for child in parent:
        name = _name(child)
        if name in names:
            yield child
        elif name not in _NOT_TEXT and not _is_placeholder(child):
            yield from _outermost(child, *names)


def _is_placeholder(element: _Element) -> bool:
    """An unfilled content control shows a prompt, which may look like a value."""
    if _name(element) != "sdt" or not _is_on(element, "sdtPr/showingPlcHdr"):
        return False
    return _child(element, "sdtContent/tc") is None  # A cell must keep its place in the row.


def _is_numbered(element: _Element) -> bool:
    return _value(element, "pPr/numPr/numId") not in ("", "0")


def _is_on(element: _Element, path: str) -> bool:
    return _child(element, path) is not None and _value(element, path) not in ("0", "false", "off")


def _span(element: _Element, path: str, default: int) -> int:
    return min(int(_value(element, path) or default), _WIDEST_TABLE)


# Namespaces are ignored throughout, because Strict files have their own.
def _name(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _child(element: _Element, path: str) -> _Element | None:
    return element.find("{*}" + path.replace("/", "/{*}"))


def _value(element: _Element, path: str) -> str:
    child = _child(element, path)
    return "" if child is None else _attribute(child, "val")


def _attribute(element: _Element, name: str) -> str:
    return element.get(str(element.tag).rpartition("}")[0] + "}" + name, "")


def _parsed(archive: ZipFile, name: str) -> _Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)
