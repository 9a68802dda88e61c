"""Show a Word document's structure: its numbered blocks, headers, comments and placeholders."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from docx.document import Document

from dabhand_kit.script import finish
from dabhand_kit.word import sources
from dabhand_kit.word.package import W
from dabhand_kit.word.passages import PICTURE
from dabhand_kit.word.structure import Block, setting, table_texts
from dabhand_kit.word.text import all_text, is_spare, own_text, pieces_of, text_of
from draft import blocks_in
from files import open_document, stories
from placeholders import listed, unlink_fields

_MOST_CHARACTERS = 12_000
_ROWS_AT_EACH_END = 20


def show(document: Document, start: int = 1) -> dict[str, Any]:
    blocks, cited = blocks_in(document), sources.generated(document.element.body)
    # Not lists, of which a model is shown only the start.
    entries: dict[int, Any] = {}
    shown: dict[str, Any] = {"blocks": entries}
    length = 0
    for block in blocks[max(start, 1) - 1 :]:
        if length > _MOST_CHARACTERS:
            shown["headings"] = {b.number: b.text for b in blocks if b.level}
            shown["more"] = f"There are {len(blocks)} blocks. Give the option from={block.number}."
            break
        is_cited = block.element in cited
        content = {"sources": "hand_over writes this"} if is_cited else dict(_content(block))
        if content and (block.is_table or not is_cited):
            entries[block.number] = content["text"] if [*content] == ["text"] else content
            length += len(json.dumps(content, ensure_ascii=False))
    return shown | ({key: value for key, value in _rest(document) if value} if start <= 1 else {})


def _content(block: Block) -> Iterator[tuple[str, Any]]:
    element = block.element
    if block.is_table:
        rows = list(enumerate(table_texts(element), 1))
        rows[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END] = []
        yield "table", {number: " | ".join(cells) for number, cells in rows}
    elif block.level:
        yield f"heading_{block.level}", own_text(element)
    elif words := (_lines(element) if element.tag == f"{W}p" else block.text).strip():
        is_item = setting(element, "pPr/numPr/numId") or "List" in (
            setting(element, "pPr/pStyle") or ""
        )
        yield "item" if is_item else "text", words
    if boxes := [words for box in element.iter(f"{W}txbxContent") if (words := all_text(box))]:
        yield "text_boxes", boxes
    if pictures := [p for p in element.iter(PICTURE) if not is_spare(p)]:
        yield "pictures", [(p.get("descr") or p.get("name", ""))[:200] for p in pictures]
    if any(mark.get(f"{W}type") == "page" for mark in element.iter(f"{W}br")):
        yield "page_break", True


def _lines(paragraph: Any) -> str:
    return "".join("\n" if one.tag == f"{W}br" else text_of(one) for one in pieces_of(paragraph))


def _rest(document: Document) -> Iterator[tuple[str, Any]]:
    parts = list(stories(document))
    for name in ("header", "footer", "footnotes", "endnotes"):
        yield name, [w for s in parts if s.name == name and (w := all_text(s.part.element).strip())]
    yield "comments", "\n".join(f"{one.author}: {one.text}" for one in document.comments)
    if tracked := len(document.element.xpath("//w:ins | //w:del | //w:moveTo")):
        yield "tracked_changes", f"{tracked}, shown as if accepted. They stay tracked."
    for story in parts:
        unlink_fields(story.part.element, lambda _: True)
    yield "placeholders", "; ".join(listed(story.part.element for story in parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document")
    parser.add_argument("--from", dest="start", type=int, default=1, metavar="BLOCK")
    asked = parser.parse_args()
    try:
        shown = show(open_document(asked.document), asked.start)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    finish(shown, did="Looked through the Word document")


if __name__ == "__main__":
    main()
