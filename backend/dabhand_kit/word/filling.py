"""Replacing each reference with its figure, inside a hidden bookmark that marks the place."""

from collections.abc import Mapping
from itertools import count

from lxml import etree

from dabhand_kit.handing import survey
from dabhand_kit.references import REFERENCE
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.passages import paragraphs, pictures
from dabhand_kit.word.text import splice

BOOKMARK = "_Dabhand"
DIGEST = survey.DIGEST
"""People's own copies of the monthly report's skill import it from here."""


def fill(package: Package, texts: Mapping[str, str], digest: str | None) -> None:
    """`texts` is by each reference as it was written. The nth gets the bookmark `_Dabhand{n}`."""
    marks = [mark for _, root in package.stories() for mark in root.iter(f"{W}bookmarkStart")]
    ids = count(max((int(mark.get(f"{W}id", "0")) for mark in marks), default=0) + 1)
    numbers = count(1)
    for paragraph in paragraphs(package):
        found = list(REFERENCE.finditer(paragraph.text))
        # From the right, so that the offsets still to be used do not move.
        runs = [splice(paragraph.element, *m.span(), texts.get(m[0], "")) for m in reversed(found)]
        if not paragraph.is_spare:
            for run in reversed(runs):
                _bookmark(run, next(ids), f"{BOOKMARK}{next(numbers)}")
    for _, picture in pictures(package):
        if description := picture.get("descr"):
            picture.set("descr", REFERENCE.sub(lambda match: texts[match[0]], description))
    package.set_digest(digest)


def _bookmark(run: Element, id: int, name: str) -> None:
    run.addprevious(etree.Element(f"{W}bookmarkStart", {f"{W}id": str(id), f"{W}name": name}))
    run.addnext(etree.Element(f"{W}bookmarkEnd", {f"{W}id": str(id)}))
