"""Rich Text as braces, control words and decoded text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from dabhand_kit.reading.formats import refusals

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}]++)++)|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_CHARACTERS = {
    "~": "\u00a0",
    "_": "-",
    "-": "",
    "tab": "\t",
    "line": "\n",
    "bullet": "•",
    "emdash": "—",
    "endash": "–",
    "emspace": " ",
    "enspace": " ",
    "qmspace": " ",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
_CODE_PAGES = {
    77: 10000,
    128: 932,
    129: 949,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
}
"""By a font's character set."""


class Word(NamedTuple):
    """A control word, or "{", "}" or "*"."""

    name: str
    number: int | None = None


@dataclass
class _Group:
    font: int | None = None
    fallbacks: int = 1
    """How many characters follow a Unicode one, for programs that do not know it."""


def tokens(data: bytes) -> Iterator[Word | str]:
    """Raises `Unreadable` if the first brace is never closed."""
    data = _with_utf8_escaped(data)
    decoder, position = _Decoder(), data.index(b"{")
    while found := _TOKEN.match(data, position):
        position = found.end()
        if found["text"]:
            yield decoder.text(_ESCAPE.sub(_unescaped, found["text"]))
            continue
        name = (found["word"] or found["symbol"] or found["brace"]).decode("latin-1")
        number = int(found["number"]) if found["number"] else None
        word = Word("par" if name in "\r\n" else name, number)
        decoder.follow(word)
        if name == "u":
            yield chr(number if number and number > 0 else (number or 0) % 0x10000)
        elif name == "bin":
            position += max(word.number or 0, 0)
        else:
            yield _CHARACTERS.get(name, word)
        if not decoder.groups:
            return
    raise refusals.damaged()


def joined(pieces: list[str]) -> str:
    """A character beyond the first 65,536 comes in two halves."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Decoder:
    def __init__(self) -> None:
        self.groups: list[_Group] = []
        self._pages: dict[int | None, int] = {}
        self._usual_page, self._usual_font = 1252, 0
        self._skipped = 0

    def follow(self, word: Word) -> None:
        self._skipped, number = 0, word.number or 0
        match word.name:
            case "{":
                self.groups.append(replace(self.groups[-1]) if self.groups else _Group())
            case "}":
                self.groups.pop()
            case "u":
                self._skipped = self.groups[-1].fallbacks
            case "uc":
                self.groups[-1].fallbacks = number
            case "f" | "plain":
                self.groups[-1].font = word.number
            case "deff":
                self._usual_font = number
            case "ansicpg":
                self._usual_page = number
            case "fcharset" if number in _CODE_PAGES:
                self._pages[self.groups[-1].font] = _CODE_PAGES[number]

    def text(self, raw: bytes) -> str:
        raw, self._skipped = raw[self._skipped :], max(self._skipped - len(raw), 0)
        font = self.groups[-1].font
        page = self._pages.get(self._usual_font if font is None else font, self._usual_page)
        with suppress(LookupError):
            return codecs.decode(raw, "mac-roman" if page == 10000 else f"cp{page}", "replace")
        return raw.decode("cp1252", "replace")


def _with_utf8_escaped(data: bytes) -> bytes:
    """The format has no UTF-8, but programs that fill in a template write it all the same."""
    if data.isascii() or rb"\bin" in data:
        return data
    with suppress(UnicodeDecodeError):
        return re.sub(
            r"[^\0-\x7f]", lambda x: rf"{{\uc0\u{ord(x[0])}}}", data.decode("utf-8-sig")
        ).encode()
    return data


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b""
