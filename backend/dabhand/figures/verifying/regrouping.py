"""Knowing 6,224 again in a translation, where it is written 6.224 or 6 224."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dabhand.figures.verifying.tokens import Frame
from dabhand_kit.handing.numbers import amount
from dabhand_kit.handing.survey import Passage

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d\d?)?(?![.,]?\d)")


def regrouped(passages: Sequence[Passage], before: Sequence[Frame]) -> list[Passage]:
    """Only where the words are new: among the old ones, a point for a comma is a change."""
    sizes = {size for frame in before for size in frame.sizes}
    wordings = {_letters(frame.passage.text) for frame in before}

    def joined(found: re.Match[str]) -> str:
        whole = re.sub("[. ]", "\N{NO-BREAK SPACE}", found[0])
        is_known = all(amount(part) in sizes for part in found[0].split())
        return whole if amount(whole) in sizes and not is_known else found[0]

    return [
        replace(one, text=_GROUPED.sub(joined, one.text))
        if one.value is None and (letters := _letters(one.text)) and letters not in wordings
        else one
        for one in passages
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))
