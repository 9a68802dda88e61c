"""Email: who sent it and when, its body, and the documents attached to it."""

import base64
import email
import email.policy
import re
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from pathlib import PurePath
from typing import Any, cast

from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats import markdown, refusals
from dabhand_kit.reading.formats.kinds import COMPOUND_FILE, kind_of
from dabhand_kit.reading.formats.lines import Lines, ReadFile
from dabhand_kit.reading.formats.text import decode

_HEADERS = HeaderRegistry()
for _name in ("from", "to", "cc"):  # Outlook's lists of names are not lists of addresses.
    _HEADERS.map_to_type(_name, cast(Any, UnstructuredHeader))
AS_WRITTEN = email.policy.default.clone(refold_source="none", header_factory=_HEADERS)

_BODIES = ("text/plain", "text/html", "text/rtf")
_TRIMMINGS = re.compile(r"signature|vcard|calendar|\.(?:p7s|asc|vcf|ics)$", re.IGNORECASE)


def parse(data: bytes) -> EmailMessage:
    """From an .eml or an Outlook .msg. Raises `Unreadable`."""
    if data.startswith(COMPOUND_FILE):
        from dabhand_kit.reading.formats import outlook

        data = outlook.as_email(data).as_bytes()
    elif data[:1] > b"\x7f" or b"\0" in data[:2]:
        data = decode(data).encode()
    # Spaces at the ends of lines would hide an encoding's name, and where the headers end.
    data = re.sub(rb"(?<![ \t])[ \t]++(?=[\r\n])", b"", data)
    message = email.message_from_bytes(data, policy=AS_WRITTEN)
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise refusals.damaged()
    if message.get_content_subtype().endswith(("pkcs7-mime", "encrypted")):
        raise refusals.sealed()
    return message


def read(data: bytes, lines: Lines, read_file: ReadFile) -> None:
    message = parse(data)
    for name in ("From", "To", "Date", "Subject"):
        if message[name]:
            lines.add_text("header", f"{name}: {message[name]}", heading=name == "Subject")
    for part in shown_parts(message):
        if is_body(part):
            _body(part, lines)
        elif not _is_trimming(part):
            lines.add_file("attachment", name_of(part), content_of(part), read_file)


def take_documents(message: EmailMessage) -> Iterator[tuple[str, bytes]]:
    """Each attached document's name and content. What stays behind is the covering note."""
    for part in [*shown_parts(message)]:
        if _is_a_document(part):
            yield name_of(part), content_of(part)
            part.clear()
            part.set_payload("")


def shown_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = cast(list[EmailMessage], list(part.iter_parts()))
    if part.get_content_subtype() == "alternative":
        # They say the same, and the richest, which keeps its tables, comes last.
        children = [each for each in children if each.get_content_subtype() != "calendar"][-1:]
    for child in children:
        yield from shown_parts(child)


def is_body(part: EmailMessage) -> bool:
    return not part.get_filename() and part.get_content_type() in _BODIES


def name_of(part: EmailMessage) -> str:
    inner = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
    subjects = (f"{each['Subject']}.eml" for each in inner if each["Subject"])
    return re.sub(r"[/\\]", "-", part.get_filename() or next(subjects, "with no name"))


def content_of(part: EmailMessage) -> bytes:
    if not part.is_multipart():
        return cast(bytes, part.get_payload(decode=True))
    inner = b"".join(each.as_bytes() for each in cast(list[EmailMessage], part.get_payload()))
    # The standard forbids encoding an attached message, but some programs do.
    is_encoded = str(part.get("Content-Transfer-Encoding")).lower() == "base64"
    return base64.b64decode(inner) if is_encoded else inner


def text_of(part: EmailMessage) -> str:
    try:
        return content_of(part).decode(part.get_content_charset("utf-8"))
    except (LookupError, UnicodeDecodeError):
        return decode(content_of(part))


def _body(part: EmailMessage, lines: Lines) -> None:
    if part.get_content_subtype() == "html":
        from dabhand_kit.reading.formats import html

        html.read(text_of(part), lines)
    elif part.get_content_subtype() == "rtf":
        from dabhand_kit.reading.formats.rtf import reader

        reader.read(content_of(part), lines)
    else:
        markdown.read(text_of(part), lines)


def _is_trimming(part: EmailMessage) -> bool:
    """A signature, a contact card, an invitation, or a small picture in the text: a logo."""
    if _TRIMMINGS.search(f"{part.get_content_type()} {PurePath(name_of(part)).suffix}"):
        return True
    return _is_in_the_text(part) and _is_small_picture(content_of(part))


def _is_a_document(part: EmailMessage) -> bool:
    if is_body(part) or _is_trimming(part):
        return False
    try:
        if kind_of(content := content_of(part)) != "picture":
            return True
    except Unreadable as why:
        return not isinstance(why, NotADocument)
    return not _is_in_the_text(part) and not _is_small_picture(content)


def _is_in_the_text(part: EmailMessage) -> bool:
    return bool(part["Content-ID"]) and not part.is_attachment()


def _is_small_picture(content: bytes) -> bool:
    from dabhand_kit.reading.formats.scans.pictures import is_small

    return is_small(content)
