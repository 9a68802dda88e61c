"""Writing on a page that has no fields: after a printed label, or at a given spot."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pypdf import PdfWriter

from dabhand_kit import figures
from dabhand_kit.outline.parsing import text
from layers import size_of
from marks import mark_pages, picture_code
from page_ranges import pages_in
from printed import Label, Printed
from typesetting.code import Code, call, points
from typesetting.marking import marked
from typesetting.press import Press

_KEYS = ("text", "picture", "page", "after", "x", "y", "size", "width")
_DESCENT = 0.21
"""Of the type's height: how far the foot of a label's box is below the line that it stands on."""


def write_on(pdf: PdfWriter, entries: Sequence[Any], press: Press) -> None:
    printed = Printed(pdf)
    marks: dict[int, list[Code]] = defaultdict(list)
    for number, given in enumerate(entries, 1):
        try:
            page, mark = _mark(given, pdf, printed, press)
        except (ValueError, TypeError) as error:
            raise ValueError(f"Nothing was filled in. Entry {number} of `texts`: {error}") from None
        marks[page].append(mark)
    mark_pages(pdf, marks, press)


def _mark(given: Any, pdf: PdfWriter, printed: Printed, press: Press) -> tuple[int, Code]:
    if not isinstance(given, dict) or given.keys() - _KEYS or not given.keys() & _KEYS[:2]:
        raise ValueError(f"it needs `text` or `picture`, and may have {', '.join(_KEYS[2:])}.")
    pages = pages_in(str(given["page"]) if "page" in given else None, len(pdf.pages))
    size = float(given.get("size", 10))
    if "after" in given:
        page, label = _find(text(given["after"]), pages, printed)
        x, y = label.right + 6, label.bottom - (label.bottom - label.top) * _DESCENT - 1
        y += size * _DESCENT
    elif {"x", "y"} <= given.keys():
        page, x, y = pages[0], 0, 0
    else:
        raise ValueError("it needs `after`, or `x` and `y`.")
    x, y = float(given.get("x", x)), float(given.get("y", y))
    width, height = size_of(pdf.pages[page])
    if not (0 <= x < width and 0 < y <= height):
        raise ValueError(f"that is off the page, which is {width:.0f} by {height:.0f} points.")
    if "picture" in given:
        picture = picture_code(str(given["picture"]), float(given.get("width", 100)), press)
        return page, call("place", Code("bottom"), picture, dx=points(x), dy=points(y - height))
    # It stops short of the next label on its line.
    ends = (
        one.left for one in printed.on(page) if one.left > x and one.top < y - size / 2 < one.bottom
    )
    room = float(given.get("width", min(ends, default=width - 12) - x - 2))
    words = figures.preview(text(given["text"]))
    complaint = (
        f"'{words[:40]}' does not fit on its line. Shorten it, or give a `width` to wrap it in."
    )
    fitted = call(
        "fitted",
        marked(text(given["text"])),
        points(room),
        points(height - y + size),
        points(size),
        "width" in given,
        complaint,
    )
    body = call(
        "block", call("text", fitted, top_edge=points(size * (1 - _DESCENT))), width=points(room)
    )
    return page, call("place", body, dx=points(x), dy=points(y - size))


def _find(wanted: str, pages: Sequence[int], printed: Printed) -> tuple[int, Label]:
    def bare(words: str) -> str:
        return " ".join(words.casefold().split()).strip(" :*_")

    labels = [(page, label) for page in pages for label in printed.on(page)]
    found = [one for one in labels if bare(one[1].text) == bare(wanted)]
    found = found or [one for one in labels if bare(one[1].text).endswith(f" {bare(wanted)}")]
    if len(found) != 1:
        raise ValueError(
            f"'{wanted}' is a label in {len(found)} places. Run describe.py with `pages` to see "
            "the labels, and give `page`, `x` and `y`."
        )
    return found[0]
