"""A copy of a Word file that a browser can draw quickly, and without fetching anything."""

import io
import re
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from dabhand_kit.previews import pictures
from dabhand_kit.previews.parts import (
    EMU_IN_PIXEL,
    Element,
    Parts,
    link_id,
    parse,
    setting,
    written,
)
from dabhand_kit.previews.wish import Wish
from dabhand_kit.previews.word_markup import spell_out

_MARKUP = re.compile(r"word/(header|footer|footnotes|endnotes|numbering)\d*\.xml")
_NOT_DRAWN = {"altChunk": "an embedded document", "OLEObject": "an object", "relIds": "a diagram"}
_MOST_PARAGRAPHS = 4000
_LARGE_PICTURE_BYTES = 500_000


def preview(parts: Parts, main: str, wish: Wish) -> dict[str, Any]:
    document = parts.xml(main)
    (body,) = document.iterfind("{*}body")
    _number_paragraphs(body)
    notes = _cut(body, wish)
    held = [what for path, what in _NOT_DRAWN.items() if body.find(f".//{{*}}{path}") is not None]
    if held:
        notes.append(f"It holds {' and '.join(held)} that only Word can show.")
    charts = _take_charts(body, parts, main)
    return {
        "kind": "word",
        "content": _repacked(parts, main, document),
        "charts": charts,
        "theme": parts.theme(main) if charts else "",
        "notes": notes,
    }


def _number_paragraphs(body: Element) -> None:
    """The nth gets the bookmark `_Paragraph{n}`, if it may hold a figure or a chart."""
    word = f"{{{etree.QName(body).namespace}}}"
    for number, paragraph in enumerate(body.iter(f"{word}p")):
        has_digits = any(re.search(r"\d", text.text or "") for text in paragraph.iter("{*}t"))
        if has_digits or paragraph.find(".//{*}drawing") is not None:
            name = {f"{word}name": f"_Paragraph{number}"}
            etree.SubElement(paragraph, f"{word}bookmarkStart", name)


def _cut(body: Element, wish: Wish) -> list[str]:
    """Keep the beginning of a long document, or the part that holds the passage."""
    blocks = _blocks(body)
    sizes = [max(sum(1 for _ in block.iter("{*}p")), 1) for block in blocks]
    if sum(sizes) <= _MOST_PARAGRAPHS:
        return []
    found = wish.found_in("".join(t.text or "" for t in block.iter("{*}t")) for block in blocks)
    start = max(found - 10, 0) if found and sum(sizes[:found]) > _MOST_PARAGRAPHS * 0.9 else 0
    kept = 0
    for index, block in enumerate(blocks):
        if index >= start and kept < _MOST_PARAGRAPHS:
            kept += sizes[index]
        elif (parent := block.getparent()) is not None:
            parent.remove(block)
    part = "the part round the passage" if start else "its beginning"
    return [
        f"This is a long document, so the preview shows {part}: {kept:,} of {sum(sizes):,} "
        "paragraphs. Download it to see the rest."
    ]


def _blocks(parent: Element) -> list[Element]:
    """Paragraphs and rows, in order."""
    found = []
    for child in parent.iterchildren("{*}p", "{*}tr", "{*}tbl", "{*}sdt", "{*}sdtContent"):
        found += [child] if etree.QName(child).localname in ("p", "tr") else _blocks(child)
    return found


def _take_charts(body: Element, parts: Parts, main: str) -> list[dict[str, Any]]:
    """The page draws the nth at the bookmark `_Chart{n}`, which takes its place."""
    linked, word = parts.linked(main), f"{{{etree.QName(body).namespace}}}"
    charts: list[dict[str, Any]] = []
    for drawing in list(body.iter("{*}drawing")):
        chart = drawing.find("*/{*}graphic/{*}graphicData/{*}chart")
        run = next(drawing.iterancestors("{*}r"), None)
        if chart is None or run is None or link_id(chart) not in linked:
            continue
        width, height = (int(setting(drawing[0], "extent", side)) for side in ("cx", "cy"))
        run.addnext(etree.Element(f"{word}bookmarkStart", {f"{word}name": f"_Chart{len(charts)}"}))
        drawing.clear()
        charts.append(
            {
                "xml": written(parts.xml(linked[link_id(chart)])),
                "width": width // EMU_IN_PIXEL,
                "height": height // EMU_IN_PIXEL,
            }
        )
    return charts


def _repacked(parts: Parts, main: str, document: Element) -> bytes:
    styles = next(map(parts.xml, parts.related(main, "/styles")), None)
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for name in parts.names:
            if name.startswith(("word/embeddings/", "word/fonts/")):
                continue
            part = parts.read(name)
            if name == main or _MARKUP.fullmatch(name):
                markup = document if name == main else parse(part)
                spell_out(markup, styles)
                part = written(markup).encode()
            is_large = len(part) > _LARGE_PICTURE_BYTES or name.endswith((".tif", ".tiff"))
            if "media/" in name and is_large and (picture := pictures.shrunk(part)):
                part = picture[1]
            # Written so, it bears no time, and the same file gives the same blob.
            with copy.open(name, "w") as member:
                member.write(part)
    return content.getvalue()
