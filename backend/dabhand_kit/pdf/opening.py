"""Telling a PDF from a file that is only named like one."""

from dabhand_kit.reading.document import Unreadable

_HEADER = b"%PDF-"
_LATEST_START = 1024
"""Viewers pass over this much, such as the headers that a faulty download leaves."""


def pdf_within(content: bytes) -> bytes:
    """Raises `Unreadable`."""
    if not content.strip(b"\0 \r\n"):
        raise Unreadable("is empty. Save or download it again.")
    start = content.find(_HEADER, 0, _LATEST_START)
    if start < 0 or content.startswith(b"PK"):
        raise Unreadable("is not a PDF, whatever its name says. Open it, and save it as a PDF.")
    return content[start:]
