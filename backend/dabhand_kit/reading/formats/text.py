"""Bytes as text, in whichever encoding they were saved."""

import codecs
import re

from dabhand_kit.reading.document import Unreadable

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SAMPLE = 65_536


def decode(data: bytes) -> str:
    """Raises `Unreadable` if the bytes are not text."""
    text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) * 100 > len(sample):
        raise Unreadable("is damaged, or is not a kind of document that can be read.")
    return text


def encoding_of(data: bytes) -> str:
    """A byte order mark is left for the text to hold."""
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 3 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    # Detectors guess wildly at a few accents among ASCII, which is what Western Windows writes.
    # Other scripts come as runs of high bytes.
    high = re.findall(rb"[\x80-\xff]+", data[:_SAMPLE])
    if sum(len(run) >= 3 for run in high) * 4 <= len(high):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    return best.encoding if best else "cp1252"
