"""OpenDocument text, read as it would look with every tracked change accepted."""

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
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.markup import Element, local, name_of, parsed

_Look = dict[str, str]

_NOT_TEXT = {
    *("tracked-changes", "annotation", "forms", "placeholder", "hidden-text", "ruby-text"),
    *("number", "table-of-content-source", "binary-data"),
}
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_MOST_REPEATS = 64


def read(data: bytes, lines: Lines) -> None:
    archive = ZipFile(io.BytesIO(data))
    content = parsed(archive.read("content.xml"))
    styles = parsed(archive.read("styles.xml") if "styles.xml" in archive.namelist() else b"<_/>")
    stories: list[tuple[Story, list[Block]]] = []
    margins, body = _Reader(styles), _Reader(styles, content)
    for margin in styles.iterfind("{*}master-styles/{*}master-page/*"):
        if (name := name_of(margin)).startswith(("header", "footer")) and _is_shown(margin):
            stories.append(("header" if "header" in name else "footer", margins.blocks(margin)))
    stories += (("body", body.blocks(text)) for text in content.iterfind("{*}body/{*}text"))
    add_stories(lines, [*stories, *body.notes.items()])


class _Reader:
    def __init__(self, *parts: Element) -> None:
        self._styles = {_get(x, "name"): x for part in parts for x in part.iter("{*}style")}
        regions = (region for part in parts for region in part.iter("{*}changed-region"))
        self._deletions = {_get(x, "id") for x in regions if x.find("{*}deletion") is not None}
        self._inside_deletions: set[str] = set()
        self.notes: dict[Story, list[Block]] = {}

    def blocks(self, container: Element, *, listed: bool = False) -> list[Block]:
        found: list[Block] = []
        for child in self._shown(container):
            name = name_of(child)
            if name in ("p", "h"):
                boxes: list[Block] = []
                text = self._text(child, {}, boxes)
                found += [Paragraph(text, self._level(child), listed), *boxes]
            elif name == "table":
                found.append(Table([*self._rows(child)]))
            elif _is_drawn(child):
                found += self._box(child)
            else:
                found += self.blocks(child, listed=listed or name == "list-item")
        return found

    def _level(self, paragraph: Element) -> int | None:
        if name_of(paragraph) == "h":
            return int(_get(paragraph, "outline-level") or 1)
        levels = (level_of_style(_get(style, "name")) for style in self._lineage(paragraph))
        return next((level for level in levels if level is not None), None)

    def _rows(self, container: Element) -> Iterator[list[Cell]]:
        for child in self._shown(container):
            if name_of(child) != "table-row":
                yield from self._rows(child)
                continue
            row = []
            for cell in child.iterchildren("{*}table-cell", "{*}covered-table-cell"):
                blocks = self.blocks(cell) if name_of(cell) == "table-cell" else []
                row += [Cell(blocks)] * _repeats(cell, "number-columns-repeated")
            yield from [row] * _repeats(child, "number-rows-repeated")

    def _text(self, element: Element, look: _Look, boxes: list[Block]) -> str:
        for style in reversed([*self._lineage(element)]):
            for found in style.iterfind("{*}text-properties"):
                look = look | {local(key): str(value) for key, value in found.items()}
        text = self._seen(element.text, look)
        for child in element:
            self._follow_changes(child)
            name = name_of(child)
            if name == "note" and not self._inside_deletions:
                kind: Story = "endnote" if _get(child, "note-class") == "endnote" else "footnote"
                self.notes.setdefault(kind, []).extend(self.blocks(child))
            elif _is_drawn(child):
                boxes += self._box(child)
            elif name in _CHARACTERS:
                text += _CHARACTERS[name] * bool(self._seen(" ", look))
            elif _is_shown(child):
                text += self._text(child, look, boxes)
            text += self._seen(child.tail, look)
        return text

    def _seen(self, text: str | None, look: _Look) -> str:
        is_struck = look.get("text-line-through-style", "none") != "none"
        if self._inside_deletions or is_struck or look.get("display") == "none":
            return ""
        text = re.sub(r"[ \t\r\n]+", " ", text or "")
        is_raised = re.match(r"super|[1-9]", look.get("text-position", ""))
        return text.translate(SUPERSCRIPTS) if is_raised else text

    def _box(self, drawing: Element) -> list[Block]:
        blocks = self.blocks(drawing)
        return [TextBox(blocks)] if any(block != Paragraph("") for block in blocks) else []

    def _shown(self, container: Element) -> Iterator[Element]:
        for child in container:
            self._follow_changes(child)
            if _is_shown(child):
                yield child

    def _follow_changes(self, element: Element) -> None:
        """Deleted text is mostly kept apart, but may be left in place between two marks."""
        if name_of(element) == "change-start":
            self._inside_deletions |= {_get(element, "change-id")} & self._deletions
        elif name_of(element) == "change-end":
            self._inside_deletions.discard(_get(element, "change-id"))

    def _lineage(self, element: Element) -> Iterator[Element]:
        name, met = _get(element, "style-name"), set()
        while name in self._styles and name not in met:
            met.add(name)
            yield (style := self._styles[name])
            name = _get(style, "parent-style-name")


def _is_drawn(element: Element) -> bool:
    return ":drawing:" in element.tag


def _is_shown(element: Element) -> bool:
    is_hidden = (
        _get(element, "display") in ("none", "false") or _get(element, "is-hidden") == "true"
    )
    return name_of(element) not in _NOT_TEXT and not is_hidden


def _repeats(element: Element, name: str) -> int:
    return min(int(_get(element, name) or 1), _MOST_REPEATS)


def _get(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if local(key) == name), "")
