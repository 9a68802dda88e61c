"""Writing text into a paragraph."""

import re
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from docx.text.paragraph import Paragraph

from dabhand_kit.outline.emphasis import spans
from dabhand_kit.word.package import W
from dabhand_kit.word.text import own_text, pieces_of, remove, run_like, splice

_TOKEN = re.compile(r"\{\{[^{}]*\}\}|\d[\d,.]*\d%?|\w+|.", re.DOTALL)
_OF_THE_MARK_ALONE = ("ins", "del", "moveFrom", "moveTo", "rPrChange")


def add_text(paragraph: Paragraph, text: str) -> None:
    for span in spans(text):
        run = paragraph.add_run(span.text)
        if span.bold or span.italic:
            setattr(run, "bold" if span.bold else "italic", True)


def reword(paragraph: Any, start: int, end: int, text: str) -> None:
    """Only the words that differ are touched, so the rest keep their formatting and traces."""
    if not pieces_of(paragraph):
        refill(paragraph, text)
        return
    old, new = _TOKEN.findall(own_text(paragraph)[start:end]), _TOKEN.findall(text)
    at = list(accumulate(map(len, old), initial=start))
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=False)
    for kind, first, last, since, until in reversed(matcher.get_opcodes()):
        if kind != "equal":
            splice(paragraph, at[first], at[last], "".join(new[since:until]))


def refill(paragraph: Any, text: str) -> None:
    """All that it held goes, and the text takes the formatting of its first word."""
    model = next(
        (p.getparent() for p in paragraph.iter(f"{W}t") if p.text), paragraph.find(f"{W}pPr")
    )
    run = run_like(paragraph if model is None else model, text)
    for mark in list(run.iter(*(W + tag for tag in _OF_THE_MARK_ALONE))):
        remove(mark)
    paragraph[:] = [*paragraph.findall(f"{W}pPr"), run]
