"""Text from outside, made fit to store.

JSON and YAML can spell half of a character (a lone surrogate), which UTF-8 cannot hold.
"""

import codecs
import re
import unicodedata
from typing import Any

from pydantic import BaseModel, model_validator


def decode(content: bytes) -> str:
    """Text as any editor saves it, with plain line ends."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def well_formed(value: Any) -> Any:
    """The same text, or JSON-like value, with halves joined and any lone one replaced."""
    if isinstance(value, str) and not value.isascii():
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, list):
        return [well_formed(part) for part in value]
    if isinstance(value, dict):
        return {well_formed(key): well_formed(part) for key, part in value.items()}
    return value


class Body(BaseModel):
    """The JSON body of a request."""

    @model_validator(mode="before")
    @classmethod
    def _well_formed(cls, given: Any) -> Any:
        try:
            return well_formed(given)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None


def folded(text: str) -> str:
    """Text as it is searched: without case, accents or the forms that only look different."""
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return re.sub("[\u0300-\u036f\0]", "", plain).replace("\u0131", "i").replace("\u2019", "'")
