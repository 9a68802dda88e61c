"""Copying a slide, which python-pptx cannot do."""

import re
from itertools import count
from typing import Any

from pptx.opc.package import _Relationship

from deck import Deck, Slide

_SHARED = ("image", "media", "video", "audio", "slide", "slideLayout", "notesMaster")
"""What two slides may both point to. A chart must be copied, or changing one changes both."""


def copy_of(deck: Deck, slide: Slide, after: Slide | None) -> Slide:
    part = _copy(slide.part, {})
    link = deck.file.part.relate_to(part, deck.file.part.rels[deck.entry(slide).rId].reltype)
    deck.file.slides._sldIdLst.add_sldId(link)
    deck.place(part.slide, after)
    return part.slide


def _copy(part: Any, copies: dict[Any, Any]) -> Any:
    taken = {other.partname for other in (*part.package.iter_parts(), *copies.values())}
    names = (re.sub(r"\d*(?=\.\w+$)", str(number), part.partname, count=1) for number in count(1))
    name = next(name for name in names if name not in taken)
    copies[part] = copy = type(part).load(
        type(part.partname)(name), part.content_type, part.package, part.blob
    )
    for id, link in part.rels.items():
        kind, target = link.reltype.rpartition("/")[2], link._target
        if not link.is_external:
            target = copies.get(target) or (target if kind in _SHARED else _copy(target, copies))
        # With the same id, since the copied XML refers to it.
        copy.rels._rels[id] = _Relationship(
            link._base_uri, id, link.reltype, link._target_mode, target
        )
    return copy
