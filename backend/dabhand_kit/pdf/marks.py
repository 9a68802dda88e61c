"""What a PDF's maker says of its pages: which words are a figure, and what a chart shows.

They are kept under a key of our own in each page. Viewers pass over it, and it goes wherever the
page goes when PDFs are merged or split. They are packed, since a long string is slow to parse.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from dabhand_kit.handing.survey import Claim

Box = tuple[float, float, float, float]
"""The least x and y, and the greatest."""

KEY = "DABH_Marks"

_MOST_BYTES = 4 << 20


@dataclass(frozen=True)
class Mark:
    boxes: tuple[Box, ...]
    """In the page's own coordinates, one for each line."""
    reference: str = ""
    """Of the figure that is printed there. A file that was handed over no longer says."""
    description: str = ""
    """Of the picture that is there. Any words in it, such as a chart's scale, are not read.

    On a field, it is the value that was filled in.
    """
    claims: tuple[Claim, ...] = ()
    """In the description."""


def marks_on(holder: DictionaryObject) -> list[Mark]:
    """On a page, or on a form's field."""
    return parse(str(holder[f"/{KEY}"]).encode()) if f"/{KEY}" in holder else []


def put_marks(holder: DictionaryObject, marks: Sequence[Mark]) -> None:
    holder.pop(f"/{KEY}", None)
    if marks:
        entries = [{key: value for key, value in asdict(m).items() if value} for m in marks]
        packed = zlib.compress(json.dumps(entries).encode()).hex()
        holder[NameObject(f"/{KEY}")] = TextStringObject(packed)


def parse(kept: object) -> list[Mark]:
    """None at all, if they are damaged."""
    if not isinstance(kept, bytes):
        return []
    try:
        entries = zlib.decompressobj().decompress(bytes.fromhex(kept.decode()), _MOST_BYTES)
        return [
            Mark(
                tuple(
                    (float(a), float(b), float(c), float(d))
                    for a, b, c, d in entry.get("boxes", ())
                ),
                str(entry.get("reference", "")),
                str(entry.get("description", "")),
                tuple(Claim(**claim) for claim in entry.get("claims", ())),
            )
            for entry in json.loads(entries)
        ]
    except (ValueError, TypeError, AttributeError, zlib.error):
        return []
