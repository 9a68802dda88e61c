"""An email as one web page: its headers, its body, and the text of what is attached."""

from collections.abc import Iterator
from email.message import EmailMessage
from html import escape
from typing import cast

from dabhand_kit.previews import lines, pictures
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.mail import (
    content_of,
    is_body,
    name_of,
    parse,
    shown_parts,
    text_of,
)
from dabhand_kit.reading.formats.read import read_document

_RULE = '<hr style="margin: 16px 0; border: 0; border-top: 1px solid #ddd">'


def as_html(data: bytes) -> str:
    message = parse(data)
    headers = "".join(
        f"<div><b>{name}:</b> {escape(str(message[name]))}</div>"
        for name in ("From", "To", "Cc", "Date", "Subject")
        if message[name]
    )
    return _RULE.join([headers, *_sections(message)])


def _sections(message: EmailMessage) -> Iterator[str]:
    bodies: list[str] = []
    attached: list[EmailMessage] = []
    for part in shown_parts(message):
        if not is_body(part):
            attached.append(part)
        elif part.get_content_subtype() == "rtf":
            bodies.append(_as_read(part))
        else:
            is_html = part.get_content_subtype() == "html"
            bodies.append(text_of(part) if is_html else _as_typed(text_of(part)))
    body, rest = "".join(bodies), []
    for part in attached:
        mention = f"cid:{cast(str, part.get('Content-ID', '')).strip('<> ')}"
        picture = pictures.as_address(content_of(part))
        if picture and part["Content-ID"] and mention in body:
            body = body.replace(mention, picture)
        else:
            rest.append(_attachment(part, picture))
    yield body
    yield from rest


def _attachment(part: EmailMessage, picture: str | None) -> str:
    heading = f"<p><b>Attachment:</b> {escape(name_of(part))}</p>"
    return heading + (f'<img alt="" src="{picture}">' if picture else _as_read(part))


def _as_read(part: EmailMessage) -> str:
    try:
        return lines.as_html(read_document(content_of(part), name_of(part)).lines)
    except Unreadable as error:
        return _as_typed(f"It {error}")


def _as_typed(text: str) -> str:
    return f'<div style="white-space: pre-wrap">{escape(text)}</div>'
