"""Replacing each reference with its figure, inside a hidden bookmark that marks the place."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import count

from lxml import etree

from dabhand_kit.references import REFERENCE
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.passages import Paragraph, paragraphs, pictures, text_of

_BOOKMARK = "_Dabhand"


@dataclass(frozen=True)
class Reference:
    written: str
    place: str


def references(package: Package) -> Iterator[Reference]:
    """In order: the nth one in the text gets the bookmark `_Dabhand{n}`. Pictures' come last."""
    for paragraph in paragraphs(package):
        if not paragraph.is_spare:
            for found in REFERENCE.finditer(paragraph.text):
                yield Reference(found[0], paragraph.place)
    for place, picture in pictures(package):
        for found in REFERENCE.finditer(picture.get("descr", "")):
            yield Reference(found[0], place)


def fill(package: Package, texts: Mapping[str, str]) -> None:
    """`texts` gives what to write for each reference, as it was written."""
    marks = [mark for _, root in package.stories() for mark in root.iter(f"{W}bookmarkStart")]
    ids = count(max((int(mark.get(f"{W}id", "0")) for mark in marks), default=0) + 1)
    numbers = count(1)
    for paragraph in paragraphs(package):
        found = list(REFERENCE.finditer(paragraph.text))
        # From the right, so that the offsets still to be used do not move.
        runs = [_replace(paragraph, match, texts.get(match[0], "")) for match in reversed(found)]
        if not paragraph.is_spare:
            for run in reversed(runs):
                _bookmark(run, next(ids), f"{_BOOKMARK}{next(numbers)}")
    for _, picture in pictures(package):
        if description := picture.get("descr"):
            picture.set("descr", REFERENCE.sub(lambda match: texts[match[0]], description))


def _replace(paragraph: Paragraph, match: re.Match[str], text: str) -> Element:
    """Give the text a run of its own, formatted as the start of the reference was."""
    start, end = match.span()
    spanned, offset = [], 0
    for piece in paragraph.pieces:
        if offset < end and start < offset + len(text_of(piece)):
            spanned.append((piece, offset))
        offset += len(text_of(piece))
    (first, first_offset), *rest = spanned
    for piece, offset in rest:
        if piece.tag == f"{W}t":
            _set_text(piece, text_of(piece)[end - offset :])
    before, after = text_of(first)[: start - first_offset], text_of(first)[end - first_offset :]
    _set_text(first, before)

    run = first.getparent()
    assert run is not None
    figure, remainder = _run_like(run, text), _run_like(run, after)
    remainder.extend(list(first.itersiblings()))
    run.addnext(figure)
    figure.addnext(remainder)
    return figure


def _run_like(model: Element, text: str) -> Element:
    run = etree.Element(f"{W}r")
    run.extend(deepcopy(formatting) for formatting in model.findall(f"{W}rPr"))
    _set_text(etree.SubElement(run, f"{W}t"), text)
    return run


def _set_text(piece: Element, text: str) -> None:
    piece.text = text
    piece.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _bookmark(run: Element, id: int, name: str) -> None:
    run.addprevious(etree.Element(f"{W}bookmarkStart", {f"{W}id": str(id), f"{W}name": name}))
    run.addnext(etree.Element(f"{W}bookmarkEnd", {f"{W}id": str(id)}))
