"""An Outlook message ([MS-OXMSG]) as ordinary email, which is then read like any other."""

import hashlib
import re
import struct
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime
from typing import Any, cast

from compressed_rtf import decompress

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.compound import CompoundFile
from dabhand_kit.reading.formats.mail import AS_WRITTEN
from dabhand_kit.reading.formats.rtf.wrapped import unwrapped
from dabhand_kit.reading.formats.text import decode

_SUBJECT, _SENDER, _SENDER_ADDRESSES, _TO, _CC = 0x0037, 0x0C1A, (0x5D01, 0x0C1F), 0x0E04, 0x0E03
_SENT, _RECEIVED, _HEADERS, _CODE_PAGE, _HTML_CODE_PAGE = 0x0039, 0x0E06, 0x007D, 0x3FFD, 0x3FDE
_TEXT, _RICH_TEXT, _HTML = 0x1000, 0x1009, 0x1013
_CONTENT, _NAMES, _CONTENT_ID, _MEDIA_TYPE = 0x3701, (0x3707, 0x3704, 0x3001), 0x3712, 0x370E
_INNER_MESSAGE = "__substg1.0_3701000D"
_TOP_HEADER, _INNER_HEADER, _ATTACHMENT_HEADER = 32, 24, 8
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


class _Item:
    """A message or an attachment, with its properties."""

    def __init__(self, file: CompoundFile, folder: tuple[str, ...], header: int) -> None:
        self.file, self.folder = file, folder
        stored = file.read(*folder, "__properties_version1.0")[header:]
        entries = struct.iter_unpack("<2xH4xQ", stored[: len(stored) // 16 * 16])
        self.numbers: dict[int, int] = dict(entries)

    def binary(self, code: int, kind: str = "0102") -> bytes:
        return self.file.read(*self.folder, f"__substg1.0_{code:04X}{kind}")

    def text(self, code: int) -> str:
        wide = self.binary(code, "001F").decode("utf-16-le", errors="replace")
        return (wide or self.decoded(self.binary(code, "001E"), _CODE_PAGE)).rstrip("\0")

    def decoded(self, raw: bytes, page: int) -> str:
        with suppress(LookupError, UnicodeDecodeError):
            return raw.decode(f"cp{self.numbers[page] & 0xFFFF}")
        return decode(raw)


def as_email(data: bytes) -> EmailMessage:
    """The same file always gives the same bytes, since its members are known by their hashes."""
    message = _message(_Item(CompoundFile(data), (), _TOP_HEADER))
    for n, part in enumerate(message.walk()):
        if part.get_content_maintype() == "multipart":
            part.set_boundary(f"{hashlib.sha256(data).hexdigest()[:32]}-{n}-")
    return message


def _message(item: _Item) -> EmailMessage:
    message = EmailMessage(AS_WRITTEN)
    address = next((x for x in map(item.text, _SENDER_ADDRESSES) if "@" in x), "")
    headers = {
        "From": f"{item.text(_SENDER)} {f'<{address}>' if address else ''}",
        "To": item.text(_TO),
        "Cc": item.text(_CC),
        "Date": _date(item),
        "Subject": item.text(_SUBJECT),
    }
    for name, value in headers.items():
        if value := " ".join(value.split()):
            message.set_raw(name, value if value.isascii() else Header(value, "utf-8").encode())
    _set_body(message, item)
    body = cast(bytes, message.get_payload(decode=True))
    for name in item.file.names(*item.folder):
        if name.startswith("__attach_version1.0_"):
            _attach(message, _Item(item.file, (*item.folder, name), _ATTACHMENT_HEADER), body)
    return message


def _date(item: _Item) -> str:
    """The header has the sender's time zone, and so the day that they meant."""
    if header := re.search(r"^Date:(.*)", item.text(_HEADERS), re.MULTILINE | re.IGNORECASE):
        return header[1]
    ticks = item.numbers.get(_SENT) or item.numbers.get(_RECEIVED)
    return format_datetime(_EPOCH + timedelta(seconds=ticks // 10**7)) if ticks else ""


def _set_body(message: EmailMessage, item: _Item) -> None:
    """The richest that there is, since only that keeps its tables."""
    html = item.decoded(item.binary(_HTML), _HTML_CODE_PAGE) or item.text(_HTML)
    rich = decompress(packed) if not html and (packed := item.binary(_RICH_TEXT)) else b""
    if html := html or unwrapped(rich) or "":
        message.set_content(html, subtype="html", cte="base64")
    elif rich and not (rb"\fromtext" in rich[:200] and item.text(_TEXT)):
        message.set_content(rich, "text", "rtf")
    else:
        message.set_content(item.text(_TEXT), cte="base64")


def _attach(message: EmailMessage, item: _Item, body: bytes) -> None:
    name = " ".join(next(filter(None, map(item.text, _NAMES)), "with no name").split())
    inner = (*item.folder, _INNER_MESSAGE)
    if item.text(_MEDIA_TYPE).lower() == "application/pkcs7-mime":
        raise refusals.sealed()
    if "__properties_version1.0" in item.file.names(*inner):
        message.add_attachment(_message(_Item(item.file, inner, _INNER_HEADER)), filename=name)
    else:
        identity = "".join(item.text(_CONTENT_ID).split())
        is_in_the_text = identity and f"cid:{identity}".encode() in body
        shown: dict[str, Any] = (
            {"cid": f"<{identity}>", "disposition": "inline"} if is_in_the_text else {}
        )
        content = item.binary(_CONTENT)
        message.add_attachment(content, "application", "octet-stream", filename=name, **shown)
