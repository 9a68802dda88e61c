"""What the scan knows of a value without running anything.

It is text, in which a character that no real text holds stands for each part that is not known,
and says where that part came from. So an origin survives joining, formatting and a shell's parsing.
"""

import base64
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

MARKS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
UNKNOWN, DOWNLOADED, DECODED, CREDENTIAL, ENVIRONMENT, KEY, FILE, IDENTITY = list(MARKS[:8])
_MARK = re.compile(f"[{MARKS}]")
_ORIGIN = re.compile(f"[{MARKS[1:8]}]")
_LONGEST = 8000


class Value(NamedTuple):
    text: str = UNKNOWN
    name: str = ""
    """What it is by its library's name: `os.system`, or `open()` for what a call gave."""
    items: tuple["Value", ...] = ()
    """A list's. For an open file or a connection, the path or address."""
    fields: tuple[tuple[str, "Value"], ...] = ()


NOTHING = Value()


@lru_cache(maxsize=10_000)
def unknown_in(variable: str) -> str:
    """The same at each use, so that a file is recognised even where its name is not known."""
    return UNKNOWN + "".join(
        MARKS[16 + byte % 16] for byte in zlib.crc32(variable.encode()).to_bytes(4)
    )


def is_known(text: str) -> bool:
    return text.isascii() or not _MARK.search(text)


def known_part(text: str) -> str:
    return text if text.isascii() else _MARK.sub("", text)


def origins(text: str) -> str:
    return "" if text.isascii() else "".join(sorted({*_ORIGIN.findall(text)}))


def made_from(values: Iterable[Value]) -> str:
    return origins("".join([value.text for value in values])) or UNKNOWN


def joined(texts: Iterable[str], between: str = "") -> str:
    """Bounded, since a few lines that double a string could fill any memory."""
    text = between.join(texts)
    return text if len(text) <= _LONGEST else text[: _LONGEST // 2] + (origins(text) or UNKNOWN)


def listed(items: Iterable[Value]) -> Value:
    """Its text is that of any item, one to a line."""
    items = tuple(items)
    return Value(joined([item.text for item in items], "\n"), items=items[:200])


def record(fields: Iterable[tuple[str, Value]]) -> Value:
    fields = tuple(fields)
    return Value(joined([value.text for _, value in fields], "\n"), fields=fields[:200])


def unscrambled(text: str) -> str:
    """What hexadecimal or base64 spells, if that is text."""
    for decode in (bytes.fromhex, lambda text: base64.urlsafe_b64decode(f"{text}==")):
        with suppress(ValueError):
            plain = decode(text.strip()).decode("ascii")
            if "".join(plain.split()).isprintable():
                return plain
    return ""


def unescaped(text: str) -> str:
    """With `\\x41`, `\\u0041`, `\\101`, `\\n` and the like as what they stand for."""

    def character(found: re.Match[str]) -> str:
        if digits := found[1] or found[2] or found[3]:
            return chr(int(digits, 8 if found[3] else 16))
        return {"n": "\n", "t": "\t"}.get(found[4], found[4])

    return re.sub(r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([0-7]{3})|(.))", character, text)
