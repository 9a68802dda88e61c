"""An email as one web page: its headers, its body, and the text of what is attached."""

import email
import email.policy
from collections.abc import Iterator
from email.message import EmailMessage
from html import escape
from typing import cast

from dabhand_kit.previews import pictures
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.mail import content_of, shown_parts, text_of
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.formats.text import decode

_RULE = '<hr style="margin: 16px 0; border: 0; border-top: 1px solid #ddd">'


def as_html(data: bytes) -> str:
    if data[:1] > b"\x7f":  # A byte order mark would hide the first header.
        data = decode(data).encode()
    message = email.message_from_bytes(data, policy=email.policy.default)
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
        if part.get_filename() or part.get_content_type() not in ("text/plain", "text/html"):
            attached.append(part)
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
    name = part.get_filename() or "with no name"
    heading = f"<p><b>Attachment:</b> {escape(name)}</p>"
    if picture:
        return f'{heading}<img alt="" src="{picture}">'
    try:
        lines = read_document(content_of(part), name).lines
    except Unreadable as error:
        return heading + _as_typed(f"It {error}")
    return heading + _as_typed("\n".join(line.text for line in lines))


def _as_typed(text: str) -> str:
    return f'<div style="white-space: pre-wrap">{escape(text)}</div>'
