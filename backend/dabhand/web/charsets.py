"""A body as text. Sites often name no charset, or the wrong one."""

import codecs
import re
from contextlib import suppress

from dabhand.text import decode
from dabhand.web.requests import Reply

_NAMED = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w-]{1,40})""", re.IGNORECASE)
_DECLARATION = re.compile(r"<(?:meta|\?xml)\b[^<>]*", re.IGNORECASE)
_TEXT_TYPE = re.compile(r"text/.*|.*[/+](json|xml|yaml|javascript|x-ndjson|csv)")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHARSET = re.compile(r"utf-(16|32)|cp\d|iso|koi8|euc|gb|big5|shift_jis|mac-|tis")
"""Python has other codecs too, which no site means."""
_AS_BROWSERS_READ = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_HEAD_BYTES = 4096


def text_of(reply: Reply) -> str | None:
    """None if it is not text."""
    body, stated = reply.body, reply.content_type
    if (stated and not _TEXT_TYPE.fullmatch(stated)) or body.startswith((b"%PDF-", b"PK\3\4")):
        return None
    charset = None if body.startswith(_MARKS) else _charset(reply)
    text = body.decode(charset, "replace") if charset else decode(body)
    return None if "\0" in text[:_HEAD_BYTES] else text.replace("\0", "")


def _charset(reply: Reply) -> str | None:
    """None leaves it to the bytes, which tell UTF-8 better than any label."""
    declared = _DECLARATION.findall(reply.body[:_HEAD_BYTES].decode("latin-1"))
    with suppress(UnicodeDecodeError):
        if not reply.body.decode().isascii():
            return None
    for label in _NAMED.findall(" ".join([reply.headers.get("content-type", ""), *declared])):
        with suppress(LookupError):
            name = codecs.lookup(label.lower().replace("windows-874", "cp874")).name
            is_false = name.startswith("utf") and b"\0" not in reply.body[:_HEAD_BYTES]
            if _CHARSET.match(name) and not is_false:
                return _AS_BROWSERS_READ.get(name, name)
    return None
