"""Telling what a file is written in."""

import codecs
import re
from pathlib import PurePosixPath
from typing import Literal

Language = Literal["python", "shell", "javascript", "typescript", "other"]
"""`other` is code for which there is no parser here."""

_NAMES: dict[Language, str] = {
    "python": "py pyw python pypy ipython",
    "shell": "sh bash zsh ksh dash ash command shell console terminal shell-session",
    "javascript": "js mjs cjs jsx javascript node nodejs",
    "typescript": "ts mts cts tsx typescript deno bun ts-node",
    "other": (
        "ps1 psm powershell pwsh ps bat cmd batch vbs rb ruby pl perl php lua r rscript fish "
        "applescript osascript go rs cs java c cpp swift kt"
    ),
}
_BY_NAME = {name: language for language, names in _NAMES.items() for name in names.split()}
_BYTE_ORDERS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = bytes([*range(9), *range(14, 27), *range(28, 32)])


def text_of(content: bytes) -> str | None:
    """As any editor saves it, with plain line ends. None if it is not text."""
    if not (encoding := _encoding_of(content)):
        return None
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(content)
    except UnicodeError:
        text = content.decode(encoding, "replace")
        # One bad byte must not turn what is hidden in the rest into harmless accents.
        if encoding == "utf-8-sig" and text.replace("\ufffd", "").isascii():
            text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(content: bytes) -> str | None:
    if marked := [name for mark, name in _BYTE_ORDERS.items() if content.startswith(mark)]:
        return marked[0]
    head = content[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) <= len(head) / 50:
        return "utf-16-le" if odd > even else "utf-16-be"
    controls = len(head) - len(head.translate(None, _CONTROL))
    return "utf-8-sig" if controls <= 2 + len(head) / 50 or head.startswith(b"#!") else None


def language_named(name: str) -> Language | None:
    """By a file's ending, a fence's label or a program's name."""
    name = name.lower()
    return _BY_NAME.get(name) or _BY_NAME.get(name.rstrip("0123456789."))


def language_of(path: str, text: str) -> Language | None:
    """None if it is no script."""
    ending = PurePosixPath(path).suffix[1:].lower()
    if not text.startswith("#!") or ending == "md":
        return language_named(ending)
    words = re.split(r"[\s/]+", text[2:200].partition("\n")[0])
    named = (language_named(word) for word in words)
    return language_named(ending) or next(filter(None, named), "other")
