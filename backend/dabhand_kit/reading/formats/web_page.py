"""The main text of what is at a web address: a page without its menus, or any document."""

import re
from collections.abc import Iterable
from typing import Any

from lxml import etree

from dabhand_kit.job import INPUT, job
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.formats import html
from dabhand_kit.reading.formats.kinds import parsing
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.read import read_document

_Element = etree._Element

_NEVER_TEXT = ("script", "style", "template", "svg", "iframe", "button", "select", "textarea")
_FURNITURE = {"nav", "footer", "aside", "dialog", "menu"}
_BOXES = {"div", "section", "ul", "ol", "form"}
_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu"}
_NAMED_AS_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|cookies?|consent|"
    r"newsletter|share|social|related|comments|ads?|advert\w*|popup|toc)(?:$|[\s_-])",
    re.IGNORECASE,
)
_MOST_TITLE = 200
_LONGEST_PLEA = 300
"""To turn JavaScript on."""


@job
def read_page(name: str, is_html: bool, most: int) -> dict[str, Any]:
    if is_html:
        with parsing():
            title, lines = _main_text(INPUT.read_bytes())
    else:
        title, lines = "", list(read_document(INPUT.read_bytes(), name, ocr=False).lines)
    title = title or next((line.text for line in lines if line.level == 1), name)
    text = _as_markdown(lines)
    title = " ".join(title.split())[:_MOST_TITLE]
    return {"title": title, "text": text[:most], "is_cut": len(text) > most}


def _main_text(page: bytes) -> tuple[str, list[Line]]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    if (root := etree.fromstring(page, parser) if page.strip() else None) is None:
        return "", []
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    title = root.findtext(".//title") or ""
    etree.strip_elements(root, "title", with_tail=False)
    etree.strip_tags(root, "head")  # With no <body> tag, the parser leaves <main> in there.
    whole = _size(root)
    for element in [one for one in root.iter() if _is_furniture(one, whole)]:
        element[:], element.text = [], None
    lines = Lines()
    main = _main_part(root)
    main.tag = "div"  # Only a block's last words are read.
    html.read_element(main, lines)
    return title, lines.kept


def _is_furniture(element: _Element, whole: int) -> bool:
    """A <nav> may never be closed, and a wrapper round everything may be called "with-sidebar"."""
    if element.tag == "noscript":  # Some forums put the whole page in one.
        return _size(element) < _LONGEST_PLEA
    if _is_marked_so(element):
        return not _holds(element, "main", "article//h1") and _size(element) < whole
    if _is_named_so(element):
        return not _holds(element, "main", "h1", "th") and _size(element) * 2 < whole
    return False


def _is_marked_so(element: _Element) -> bool:
    if element.tag == "header":  # An article's own holds its headline and date.
        return next(element.iterancestors("article", "main", "section"), None) is None
    return element.tag in _FURNITURE or element.get("role") in _ROLES


def _is_named_so(element: _Element) -> bool:
    """Not a cell, nor a section's id, which may well be "market-share"."""
    names = element.get("class", "")
    if "section" not in (element.tag, *names.split()):
        names += f" {element.get('id', '')}"
    return element.tag in _BOXES and bool(_NAMED_AS_FURNITURE.search(names))


def _holds(element: _Element, *paths: str) -> bool:
    return any(element.find(f".//{path}") is not None for path in paths)


def _main_part(root: _Element) -> _Element:
    """What the page marks as its content, if that has a fair share of its text."""
    marked = [*root.iter("main"), *root.iterfind(".//*[@role='main']")]
    articles = list(root.iter("article"))
    best = max(marked or articles * (len(articles) == 1), key=_size, default=root)
    return best if _size(best) * 4 > _size(root) else root


def _size(element: _Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _as_markdown(lines: Iterable[Line]) -> str:
    """The first level of heading is left for the page's title."""
    return "\n".join(
        f"\n{'#' * min(line.level + 1, 6)} {line.text}" if line.level else line.text
        for line in lines
    ).strip()
