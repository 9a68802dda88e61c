"""Text with **bold** and *italic* in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_PLAIN = r"(?:\\.|[^*\\])"
_MARKED = re.compile(
    rf"\\.|\*\*(?P<bold>{_PLAIN}+)\*\*|(?<![\w*])\*(?!\s)(?P<italic>{_PLAIN}+)(?<!\s)\*(?![\w*])"
)


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False


def spans(text: str) -> Iterator[Span]:
    position = 0
    for marked in _MARKED.finditer(text):
        if kind := marked.lastgroup:
            yield Span(_unescaped(text[position : marked.start()]))
            yield Span(_unescaped(marked[kind]), bold=kind == "bold", italic=kind == "italic")
            position = marked.end()
    yield Span(_unescaped(text[position:]))


def plain(text: str) -> str:
    return "".join(span.text for span in spans(text))


def _unescaped(text: str) -> str:
    return re.sub(r"\\([*\\])", r"\1", text)
