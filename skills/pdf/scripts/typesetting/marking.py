"""Setting a figure's value so that `hand_over` can tell which figure it is.

Typst says where a link fell on the page. So each is set as a link, which then becomes a mark.
"""

import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, NameObject

from dabhand_kit import figures
from dabhand_kit.handing.survey import Claim
from dabhand_kit.pdf.marks import Box, Mark, put_marks
from dabhand_kit.references import REFERENCE
from typesetting.code import Code, call, joined

ADDRESS = "dabhand:"

_descriptions: dict[str, str] = {}
"""By their hashes, since one may be too long for a link's address."""


def marked(text: str) -> str:
    """`text` with its references as their values. It is `Code` if it had any."""
    parts, position = [], 0
    for found in REFERENCE.finditer(text):
        value = figures.preview(found[0])
        parts += [text[position : found.start()], call("link", ADDRESS + found[0], value)]
        position = found.end()
    return joined(filter(None, [*parts, text[position:]])) if parts else text


def described(picture: Code, description: str) -> Code:
    """It is the description that is traced, and not what is drawn."""
    key = sha256(description.encode(errors="replace")).hexdigest()
    _descriptions[key] = description
    return call("link", ADDRESS + key, picture) if description else picture


def mark_saying(text: str) -> Mark:
    """Its description is `text` with the values in, and it claims each of them."""
    said, claims, position = "", [], 0
    for found in REFERENCE.finditer(text):
        said, value = said + text[position : found.start()], figures.preview(found[0])
        claims.append(Claim(len(said), len(said) + len(value), found[0]))
        said, position = said + value, found.end()
    return Mark((), description=said + text[position:], claims=tuple(claims))


def with_marks(content: bytes) -> bytes:
    pdf = PdfWriter(clone_from=io.BytesIO(content))
    tags = _tags(pdf)
    for page in pdf.pages:
        boxes: defaultdict[tuple[int, str], list[Box]] = defaultdict(list)
        others = ArrayObject()
        for entry in page.pop("/Annots", ArrayObject()).get_object():
            link = entry.get_object()
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(ADDRESS):
                # One that wraps is a link on each line, all under one tag.
                tag = tags.get(link.get("/StructParent"))
                boxes[(tag or entry).idnum, address.removeprefix(ADDRESS)] += _boxes(link)
                _untag(tag)
                link.clear()
            else:
                others.append(entry)
        if others:
            page[NameObject("/Annots")] = others
        put_marks(page, [_mark(tuple(own), key) for (_, key), own in boxes.items()])
    pdf.write(saved := io.BytesIO())
    return saved.getvalue()


def _mark(boxes: tuple[Box, ...], key: str) -> Mark:
    if key in _descriptions:
        return replace(mark_saying(_descriptions[key]), boxes=boxes)
    return Mark(boxes, reference=key)


def _boxes(link: Any) -> Iterator[Box]:
    corners = link["/QuadPoints"] if "/QuadPoints" in link else link["/Rect"]
    for start in range(0, len(corners), 8):
        xs, ys = ([round(float(n), 2) for n in corners[start + k : start + 8 : 2]] for k in (0, 1))
        yield min(xs), min(ys), max(xs), max(ys)


def _tags(pdf: PdfWriter) -> dict[int, Any]:
    root: Any = pdf.root_object
    entries = root["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    return dict(zip(entries[::2], entries[1::2], strict=True))


def _untag(tag: Any) -> None:
    """So that a screen reader announces no link."""
    if tag and (tag := tag.get_object())["/S"] == "/Link":
        kids = tag["/K"] if isinstance(tag["/K"], list) else [tag["/K"]]
        texts = (kid for kid in kids if not (isinstance(kid, dict) and "/Obj" in kid))
        tag.update({NameObject("/S"): NameObject("/Span"), NameObject("/K"): ArrayObject(texts)})
