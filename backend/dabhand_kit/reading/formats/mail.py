"""Email: who sent it and when, its body, and the documents attached to it."""

import email
import email.policy
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage
from typing import cast

from dabhand_kit.reading.document import Document, NotADocument, Unreadable
from dabhand_kit.reading.formats import markdown, refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.text import decode

ReadFile = Callable[[bytes, str], Document]

_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t]++\S.*\n)*+)++[ \t]*\n")
_TECHNICAL = {"mime-version", "message-id", "received", "content-type"}
_EVERYDAY = {"from", "to", "cc", "date", "subject"}


def is_mail(text: str) -> bool:
    """Lines of "Label: value" look like headers too, and must not be dropped as such."""
    headers = _HEADERS.match(re.sub(r"\r\n?", "\n", text[:200_000]))
    names = set(re.findall(r"^([\w-]+):", headers[0].lower(), re.MULTILINE)) if headers else set()
    return bool(names & _TECHNICAL) or {"from", "subject"} <= names <= _EVERYDAY


def read(data: bytes, lines: Lines, read_file: ReadFile) -> None:
    # Spaces at the ends of lines would hide an encoding's name, and where the headers end.
    data = re.sub(rb"(?<![ \t])[ \t]++(?=[\r\n])", b"", data)
    message = email.message_from_bytes(data, policy=email.policy.default)
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise refusals.damaged()
    for name in ("From", "To", "Date", "Subject"):
        if message[name]:
            lines.add_text("header", f"{name}: {message[name]}", heading=name == "Subject")
    for part in shown_parts(message):
        if part.get_filename() or part.get_content_type() not in ("text/plain", "text/html"):
            _attachment(part, lines, read_file)
        elif part.get_content_subtype() == "html":
            from dabhand_kit.reading.formats import html

            html.read(text_of(part), lines)
        else:
            markdown.read(text_of(part), lines)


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


def content_of(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    return cast(bytes, part.get_payload(decode=True))


def text_of(part: EmailMessage) -> str:
    try:
        return content_of(part).decode(part.get_content_charset("utf-8"))
    except (LookupError, UnicodeDecodeError):
        return decode(content_of(part))


def _attachment(part: EmailMessage, lines: Lines, read_file: ReadFile) -> None:
    name = part.get_filename() or "with no name"
    place = f"attachment {name}"
    try:
        attached = read_file(content_of(part), name)
    except NotADocument:
        return
    except Unreadable as error:
        lines.add_text(place, f"[The attachment {name} {error}]")
        return
    lines.add_text(place, "Attachment", heading=True)
    tables = {x.table: None if x.table is None else lines.new_table() for x in attached.lines}
    lines.kept.extend(
        replace(line, locator=f"{place}, {line.locator}", table=tables[line.table])
        for line in attached.lines
    )
