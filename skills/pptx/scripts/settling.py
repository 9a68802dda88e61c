"""Writing references as their values, each in a run that still says which figure it is."""

from copy import deepcopy
from typing import Any

from dabhand_kit import figures
from dabhand_kit.handing.pptx.claims import BOOKMARK
from dabhand_kit.placeholders import substitute_across
from dabhand_kit.references import REFERENCE


def settle(tree: Any) -> None:
    """The deck then reads as it will for the user, and `hand_over` can trace it."""
    for paragraph in tree.iter("{*}p"):
        substitute_across(paragraph.findall("{*}r/{*}t"), REFERENCE, lambda found: found[0])
        for run in paragraph.findall("{*}r"):
            if REFERENCE.search(run.text):
                _part(run)


def _part(run: Any) -> None:
    text, position = run.text, 0
    for found in REFERENCE.finditer(text):
        _put_before(run, text[position : found.start()])
        _put_before(run, figures.preview(found[0]), found[0])
        position = found.end()
    _put_before(run, text[position:])
    run.getparent().remove(run)


def _put_before(run: Any, text: str, reference: str = "") -> None:
    if text:
        run.addprevious(copy := deepcopy(run))
        copy.text = text
        if copy.rPr is not None:
            copy.rPr.attrib.pop(BOOKMARK, None)
        if reference:
            copy.get_or_add_rPr().set(BOOKMARK, reference)
