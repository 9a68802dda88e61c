"""Removing and copying parts of a document, without leaving it inconsistent."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from dabhand_kit.word.package import W
from dabhand_kit.word.passages import PICTURE
from dabhand_kit.word.text import all_text, is_spare, remove
from files import stories

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_NOTES = {
    RELATIONSHIP_TYPE.COMMENTS: "comment",
    RELATIONSHIP_TYPE.FOOTNOTES: "footnote",
    RELATIONSHIP_TYPE.ENDNOTES: "endnote",
}
_RANGES = ("bookmark", "commentRange", "perm", "moveFromRange", "moveToRange")
_UNIQUE = [
    *(f"{W}{kind}{edge}" for kind in _RANGES for edge in ("Start", "End")),
    *(f"{W}{kind}Reference" for kind in _NOTES.values()),
    f"{W}id",
]
_NOT_TEXT = [W + tag for tag in ("drawing", "pict", "object", "sectPr", "sdt", "del", "br", "pBdr")]


def is_blank(element: Any) -> bool:
    is_plain = element.tag == f"{W}p" and next(element.iter(*_NOT_TEXT), None) is None
    return is_plain and not all_text(element).strip()


def take_out(elements: Iterable[Any]) -> None:
    """A section break stays behind, since it holds the set-up of the pages before it."""
    for element in elements:
        parent = element.getparent()
        if (page := element.find(f"{W}pPr/{W}sectPr")) is not None:
            element.addprevious(keeper := element.makeelement(f"{W}p"))
            keeper.get_or_add_pPr().append(page)
        parent.remove(element)
        if parent.tag == f"{W}sdtContent" and not len(parent):
            remove(parent.getparent())
        elif parent.tag == f"{W}tbl" and next(parent.iter(f"{W}tr"), None) is None:
            remove(parent)


def copy_of(element: Any) -> Any:
    """Without what a document may hold only once, such as a bookmark."""
    copy = deepcopy(element)
    for unique in list(copy.iter(*_UNIQUE)):
        remove(unique)
    for part in copy.iter(f"{W}p", f"{W}tr"):
        for name in [name for name in part.attrib if name.endswith(("}paraId", "}textId"))]:
            del part.attrib[name]
    return copy


@contextmanager
def kept_sound(document: Document) -> Iterator[None]:
    """Afterwards, what only the removed parts used goes too, so that it is not sent on unseen."""
    parts = [story.part for story in stories(document)]
    main = document.part.element
    links, notes, joined = [_links(part) for part in parts], _notes(main), set(_joined(main))
    yield
    for part, before in zip(parts, links, strict=True):
        for id in before - _links(part):
            part.rels.pop(id, None)
        _mend_ends(part.element)
    for kind, id in notes - _notes(main):
        for link in document.part.rels.values():
            if _NOTES.get(link.reltype) == kind:
                for note in list(link.target_part.element.iter(W + kind)):
                    if note.get(f"{W}id") == id:
                        remove(note)
    for table in set(_joined(main)) - joined:
        table.addprevious(table.makeelement(f"{W}p"))
    _number_pictures([part.element for part in parts])


def _links(part: Any) -> set[str]:
    attributes = (pair for element in part.element.iter("*") for pair in element.items())
    return {value for name, value in attributes if name.startswith(_LINK)}


def _notes(root: Any) -> set[tuple[str, str]]:
    return {(k, e.get(f"{W}id")) for k in _NOTES.values() for e in root.iter(f"{W}{k}Reference")}


def _joined(root: Any) -> list[Any]:
    """Tables that follow another directly, which Word shows as one."""
    return list(root.xpath("//w:tbl[preceding-sibling::*[1][self::w:tbl]]"))


def _mend_ends(root: Any) -> None:
    for kind in _RANGES:
        starts, ends = (list(root.iter(f"{W}{kind}{edge}")) for edge in ("Start", "End"))
        whole = {e.get(f"{W}id") for e in starts} & {e.get(f"{W}id") for e in ends}
        for edge in (*starts, *ends):
            if edge.get(f"{W}id") not in whole:
                remove(edge)
    # Word refuses a file in which one of these does not end in a paragraph.
    for holder in root.iter(f"{W}tc", f"{W}txbxContent", f"{W}hdr", f"{W}ftr"):
        last = next(holder.iterchildren(f"{W}p", f"{W}tbl", f"{W}sdt", reversed=True), None)
        if last is None or last.tag == f"{W}tbl":
            holder.append(holder.makeelement(f"{W}p"))


def _number_pictures(roots: list[Any]) -> None:
    pictures = [picture for root in roots for picture in root.iter(PICTURE)]
    taken, seen = {picture.get("id") for picture in pictures}, set()
    free = (str(number) for number in count(1) if str(number) not in taken)
    for picture in pictures:
        if picture.get("id") in seen and not is_spare(picture):
            picture.set("id", next(free))
        seen.add(picture.get("id"))
