"""Changing words where they stand."""

import re

from dabhand_kit.outline import parsing
from dabhand_kit.word.package import W
from dabhand_kit.word.text import is_spare, own_text
from draft import Draft, Place
from files import stories
from text import reword

# Word puts curly quotes and longer dashes in place of what is typed.
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”', "-‑–") for mark in marks}
# Scripts that are written without spaces have no word edges to keep to.
_LETTER = r"[^\W\u0e00-\u0eff\u3040-\u9fff]"
_INSIDE_A_WORD = rf"(?<={_LETTER})(?={_LETTER})|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)"


def replace(draft: Draft, old: object, new: object, within: Place | None = None) -> None:
    words = parsing.text(old)
    pattern, times = _pattern(words), 0
    everywhere = [story.part.element for story in stories(draft.document)]
    for root in everywhere if within is None else draft.at(within):
        for paragraph in list(root.iter(f"{W}p")):
            for found in reversed(list(pattern.finditer(own_text(paragraph)))):
                reword(paragraph, *found.span(), parsing.text(new))
                times += not is_spare(paragraph)
    if not times:
        raise ValueError(
            f"'{words}' is not there. Give whole words from one paragraph, as show.py has them."
        )
    draft.replaced[words] += times


def rewrite(draft: Draft, block: Place, text: object) -> None:
    paragraph, *others = draft.at(block)
    if others or paragraph.tag != f"{W}p":
        raise ValueError("`block` must be the number of one paragraph or heading.")
    reword(paragraph, 0, len(own_text(paragraph)), parsing.text(text))


def _pattern(words: str) -> re.Pattern[str]:
    if not words.strip():
        raise ValueError("`old` is empty.")
    parts = re.findall(r"\s+|.", words)
    pattern = "".join(r"\s+" if p.isspace() else _ALIKE.get(p, re.escape(p)) for p in parts)
    return re.compile(rf"(?!{_INSIDE_A_WORD}){pattern}(?!{_INSIDE_A_WORD})")
