"""Text with **bold** and *italic* in it."""

import re

from docx.text.paragraph import Paragraph

_PLAIN = r"(?:\\.|[^*\\])"
_MARKED = re.compile(
    rf"\\.|\*\*(?P<bold>{_PLAIN}+)\*\*|(?<![\w*])\*(?!\s)(?P<italic>{_PLAIN}+)(?<!\s)\*(?![\w*])"
)


def add_text(paragraph: Paragraph, text: object) -> None:
    if isinstance(text, list | dict):
        raise ValueError("it needs text, and not a list or an object.")
    written, position = "" if text is None else str(text), 0
    for marked in _MARKED.finditer(written):
        if marked.lastgroup:
            paragraph.add_run(_plain(written[position : marked.start()]))
            setattr(paragraph.add_run(_plain(marked[marked.lastgroup])), marked.lastgroup, True)
            position = marked.end()
    paragraph.add_run(_plain(written[position:]))


def _plain(text: str) -> str:
    """Word can hold no control character but a tab and a line break."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", re.sub(r"\\([*\\])", r"\1", text))
