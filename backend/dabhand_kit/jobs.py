"""The jobs that read a document."""

import hashlib
import json
import re
from dataclasses import asdict
from typing import Any

from dabhand_kit.handing.own_sources import without_own_sources
from dabhand_kit.job import INPUT, job
from dabhand_kit.raw_tables import sift
from dabhand_kit.reading.document import DateOrder, Document, NotADocument, Unreadable
from dabhand_kit.reading.fields import Field, Place
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.habits import Hints

_MOST_BYTES = 5_000_000
"""The server takes a reply of 7 MB, and the findings need room too."""
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?\W*", re.IGNORECASE)


@job
def read_text(name: str) -> str:
    lines = read_document(INPUT.read_bytes(), name).lines
    return "\n".join(line.text for line in lines)


@job
def read_lines(name: str, most: int) -> list[dict[str, Any]]:
    return [asdict(line) for line in read_document(INPUT.read_bytes(), name).lines[:most]]


@job
def read_fields(
    name: str, fields: list[dict[str, Any]], hints: dict[str, Any], with_text: bool
) -> dict[str, Any]:
    """What the rules find, and for a model the document itself, if it fits in the reply."""
    try:
        document = _hints(**hints).given_to(read_document(INPUT.read_bytes(), name))
    except Unreadable as error:
        refusal = {"predicate": str(error), "is_document": not isinstance(error, NotADocument)}
        return {"content": {"refusal": refusal}}
    own, wanted = without_own_sources(document), [field_from(**field) for field in fields]
    sifted = sift(own, wanted)
    return {
        "content": {
            "format": document.format,
            "wording": _wording(document),
            "unread": document.unread,
            "habits": asdict(sifted.habits),
        },
        "by_rule": {
            "parts": [*map(asdict, sifted.parts)],
            "tables": [*map(asdict, sifted.tables)],
            "tabled": sifted.tabled,
            "labels": _labels_in(own, wanted),
        },
        "document": _if_it_fits(sifted.rest) if with_text else None,
    }


def _labels_in(document: Document, fields: list[Field]) -> list[str]:
    def words(text: str) -> set[str]:
        return {word.removesuffix("s") for word in {*re.findall(r"\w+", text.casefold())}}

    stated = words(" ".join(line.text for line in document.lines))
    return [label for field in fields for label in field.labels if words(label) <= stated]


def _wording(document: Document) -> str:
    """Less what a layout adds: spaces, bullets, rules and page numbers."""
    texts = (line.text for line in document.lines if not _PAGE_NUMBER.fullmatch(line.text))
    return hashlib.sha256(re.sub(r"[\W_]+", "", "".join(texts)).casefold().encode()).hexdigest()


def _if_it_fits(document: Document) -> dict[str, Any] | None:
    if sum(len(line.text) for line in document.lines) > _MOST_BYTES:
        return None
    whole = asdict(document)
    size = len(json.dumps(whole, ensure_ascii=False).encode(errors="replace"))
    return whole if size <= _MOST_BYTES else None


def _hints(orders: list[dict[str, Any]], months: list[int], **rest: Any) -> Hints:
    return Hints(tuple(DateOrder(**order) for order in orders), months=tuple(months), **rest)


def field_from(labels: list[str], columns: list[dict[str, Any]], **rest: Any) -> Field:
    rest["places"] = tuple(Place(**place) for place in rest.get("places", ()))
    return Field(labels=tuple(labels), columns=tuple(field_from(**c) for c in columns), **rest)
