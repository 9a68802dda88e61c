"""Markdown, as parts of a PDF."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from dabhand_kit import figures
from dabhand_kit.outline.model import Table
from dabhand_kit.references import REFERENCE
from house_style import HouseStyle, Part, directed, listing, quotation
from house_table import table_parts
from typesetting.code import Code, call, joined, points
from typesetting.marking import marked
from typesetting.press import Press

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+?---\n")
_MARKS = {"strong": "strong", "em": "emph", "s": "strike"}
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


class Markdown:
    def __init__(self, text: str, folder: Path, *, keep_lines: bool) -> None:
        self._parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", text))
        self._blocks = Node(self._parser.parse(text)).children
        self._folder, self._soft_break = folder, "\n" if keep_lines else " "
        top_level = [
            block for block in self._blocks if block.type == "heading" and block.tag == "h1"
        ]
        self._has_title = top_level == self._blocks[:1] != []
        self.title = _bare(self._blocks[0]) if self._has_title else ""

    def parts(self, style: HouseStyle, press: Press) -> Iterator[Part]:
        self._style, self._press = style, press
        for block in self._blocks:
            if block.type == "table":
                yield from self._table(block)
            else:
                weight = sum(node.type == "inline" for node in block.walk())
                yield Part(directed(self._block(block), _bare(block)), weight)

    def _block(self, node: Node) -> Code:
        match node.type:
            case "heading" if self._has_title and node.tag == "h1":
                return self._style.top(self._inline(node), is_main=True)
            case "heading":
                return self._style.heading(self._inline(node), int(node.tag[1]) - self._has_title)
            case "bullet_list":
                return call("list", *map(self._within, node.children), tight=False)
            case "ordered_list":
                items = map(self._within, node.children)
                return call("enum", *items, start=int(node.attrs.get("start", 1)), tight=False)
            case "blockquote":
                return quotation(self._within(node))
            case "fence" | "code_block":
                return listing(figures.preview(node.content).rstrip("\n").expandtabs(4))
            case "hr":
                return call("line", length=Code("100%"), stroke=Code("0.5pt + luma(200)"))
            case "table":
                return joined(part.code for part in self._table(node))
        return joined([self._inline(node), Code("parbreak()")])

    def _within(self, node: Node) -> Code:
        return joined(map(self._block, node.children))

    def _table(self, node: Node) -> Iterator[Part]:
        rows = [row.children for section in node.children for row in section.children]
        header, *body = ([cell.children[0].content for cell in row] for row in rows)
        sides: Any = [str(cell.attrs.get("style", ":left")).partition(":")[2] for cell in rows[0]]
        table = Table(header, body, align=sides if any(cell.attrs for cell in rows[0]) else None)
        return table_parts(
            table,
            self._style,
            lambda cell: self._inline(Node(self._parser.parseInline(cell))),
            lambda cell: _bare(Node(self._parser.parseInline(cell))),
        )

    def _inline(self, node: Node) -> str:
        match node.type:
            case "text":
                box = _BOXES.get(node.content[:4])
                return marked(box + node.content[4:] if box else node.content)
            case "softbreak" | "hardbreak":
                return self._soft_break if node.type == "softbreak" else "\n"
            case "code_inline":
                is_a_figure = REFERENCE.search(node.content)
                return marked(node.content) if is_a_figure else call("raw", node.content)
            case "html_inline" | "html_block":
                return marked(_without_tags(node.content))
            case "image":
                return self._picture(str(node.attrs["src"]), _words(node))
        parts = [*map(self._inline, node.children)]
        inside = parts[0] if len(parts) == 1 else joined(parts)
        if node.type == "link" and re.match(r"https?://|mailto:", str(node.attrs["href"])):
            return call("link", node.attrs["href"], call("underline", inside, offset=points(1.5)))
        return call(_MARKS[node.type], inside) if node.type in _MARKS else inside

    def _picture(self, address: str, description: str) -> str:
        try:
            picture = self._press.picture((self._folder / unquote(address)).read_bytes())
        except OSError:
            self._press.note(
                f"'{address[:80]}' is not a picture among the files, so it is left out."
            )
            return marked(description)
        return call("box", self._style.picture(*picture, description))


def _bare(node: Node) -> str:
    return figures.preview(_words(node))


def _words(node: Node) -> str:
    return "".join(one.content for one in node.walk() if one.type in ("text", "code_inline"))


def _without_tags(html: str) -> str:
    """Only HTML's own tags go: <Customer name> is a blank to fill in."""
    tags = "a|b|i|u|p|em|strong|span|div|sub|sup|small|center|details|summary|img|table|tr|td|th"
    text = re.sub(r"(?i)<br\s*/?>", "\n", html.strip("\n"))
    return re.sub(rf"(?is)<!--.*?-->|</?(?:{tags})(?:\s[^>]*)?/?>", "", text)
