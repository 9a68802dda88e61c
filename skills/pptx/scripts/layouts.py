"""Choosing among a template's layouts by what they hold, since their names could be anything."""

import re
from copy import deepcopy
from typing import Any, NamedTuple

from pptx.util import Pt

from deck import Deck, Shape, Slide

Layout = Any

_TITLES, _MARGINS = ("title", "ctrTitle"), ("dt", "ftr", "sldNum", "hdr")
_TEXT = ("obj", "body", "subTitle")


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, shape: Shape) -> "Box":
        return cls(shape.left or 0, shape.top or 0, shape.width or 0, shape.height or 0)

    def columns(self, *shares: float, gap: int = Pt(24)) -> list["Box"]:
        boxes, left, room = [], self.left, self.width - gap * (len(shares) - 1)
        for share in shares:
            boxes.append(self._replace(left=left, width=int(room * share / sum(shares))))
            left += boxes[-1].width + gap
        return boxes

    def below(self, height: int) -> "Box":
        return self._replace(top=self.top + height, height=self.height - height)

    def put(self, shape: Shape) -> None:
        if self != Box.of(shape):
            shape.left, shape.top, shape.width, shape.height = self


def layouts_of(deck: Deck) -> list[Layout]:
    """Those that the deck's slides use come first, and then the others of their masters."""
    used = [slide.slide_layout for slide in deck.file.slides]
    masters = [layout.slide_master for layout in used]
    layouts = [layout for master in deck.file.slide_masters for layout in master.slide_layouts]
    return sorted(layouts, key=lambda one: (one not in used, -masters.count(one.slide_master)))


def new_slide(deck: Deck, layout: Layout) -> Slide:
    slide = deck.file.slides.add_slide(layout)
    patterns = [*layout.iter_cloneable_placeholders()]
    # LibreOffice gives every placeholder the same index, and so none finds its place by that.
    if len({pattern.placeholder_format.idx for pattern in patterns}) < len(patterns):
        for shape, pattern in zip(slide.shapes, patterns, strict=True):
            shape.left, shape.top, shape.width, shape.height = Box.of(pattern)
    return slide


def choose(deck: Deck, purpose: str, name: str | None = None) -> Layout:
    """`purpose` is "cover", "section", "one" or "two", for the number of things under the title."""
    layouts = layouts_of(deck)
    if name is None:
        return max(layouts, key=lambda layout: _merit(deck, layout, purpose))
    for layout in layouts:
        if layout.name.strip().casefold() == name.strip().casefold():
            return layout
    raise ValueError(f"`layout` must be one of: {', '.join(layout.name for layout in layouts)}.")


def role(placeholder: Shape) -> str:
    return str(placeholder.element.ph.get("type", "obj"))


def bodies_of(holder: Slide | Layout) -> list[Shape]:
    """The placeholders for content, largest first."""
    found = [shape for shape in holder.placeholders if role(shape) not in _TITLES + _MARGINS]
    return sorted(found, key=lambda shape: -Box.of(shape).width * Box.of(shape).height)


def takes_text(placeholder: Shape) -> bool:
    return role(placeholder) in _TEXT


def add_margins(deck: Deck, slide: Slide) -> None:
    """A layout's footer and number are seen only on a slide that has its own copy of them."""
    for shape in slide.slide_layout.placeholders:
        if role(shape) == "sldNum" or (role(shape) == "ftr" and (deck.footer or shape.text)):
            copy = deepcopy(shape.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(slide.shapes._next_shape_id))
            slide.shapes._spTree.insert_element_before(copy, "p:extLst")
            # LibreOffice gives its own look to one that has no position of its own.
            margin = slide.shapes[-1]
            margin.left, margin.top, margin.width, margin.height = Box.of(shape)
            if role(shape) == "ftr" and deck.footer:
                margin.text_frame.text = deck.footer


def _merit(deck: Deck, layout: Layout, purpose: str) -> tuple[object, ...]:
    roles, kind = [*map(role, layout.placeholders)], layout.element.get("type")
    has_title, bodies = any(title in roles for title in _TITLES), bodies_of(layout)
    texts = [
        body for body in bodies if takes_text(body) and body.element.ph.get("orient") != "vert"
    ]
    large = [
        b for b in texts if Box.of(b).height > deck.file.slide_height / 3 and role(b) != "subTitle"
    ]
    is_cover = (
        kind == "title"
        or "ctrTitle" in roles
        or bool(re.search("(?i)cover|title slide", layout.name))
    )
    if purpose == "cover":
        return is_cover, has_title, "subTitle" in roles
    if purpose == "section":
        is_section = kind == "secHead" or bool(
            re.search("(?i)section|divider|chapter", layout.name)
        )
        return is_section, has_title, is_cover, not large
    wanted = 2 if purpose == "two" else 1
    is_usual = kind in (("twoObj", "twoColTx") if purpose == "two" else ("obj", "tx"))
    return (
        has_title,
        not is_cover,
        len(large) == wanted == len(bodies),
        len(large) == 1,
        -len(bodies),
        is_usual,
    )
