"""The bullets and numbers of Word's lists."""

import re
from collections import defaultdict

from word.parts import Element, Part, attribute, child
from word.styles import Layers, whole

# These are letters of Symbol and Wingdings, which mean nothing in any other font.
SYMBOLS = str.maketrans("\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8\uf0fe\uf06f\uf0e0", "•▪➢✓❖☐☑☐→")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


class Numbering:
    def __init__(self, main: Part) -> None:
        part = main.related("numbering")
        found = list(part.root) if part else []
        self._lists = {attribute(one, "numId"): one for one in found}
        self._schemes = {attribute(one, "abstractNumId"): one for one in found}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next(self, look: Layers) -> tuple[str, Element] | None:
        """The label of a paragraph that is in a list, and the formatting of its level."""
        id, depth = look.value("pPr/numPr/numId"), whole(look.value("pPr/numPr/ilvl"))
        if not id or (own := self._lists.get(id)) is None:
            return None
        scheme = self._schemes.get(attribute(child(own, "abstractNumId")), own)
        found = (*scheme.iterfind("{*}lvl"), *own.iterfind("{*}lvlOverride/{*}lvl"))
        levels = {whole(attribute(level, "ilvl")): level for level in found}
        if (level := levels.get(depth)) is None:
            return None
        counts = self._count(own, scheme, level, depth)

        def number(mark: re.Match[str]) -> str:
            above = int(mark[1]) - 1
            return _written(counts.get(above, 1), attribute(child(levels.get(above), "numFmt")))

        label = re.sub(r"%(\d)", number, attribute(child(level, "lvlText"))).translate(SYMBOLS)
        return "◦" if label == "o" else re.sub("[\ue000-\uf8ff]", "•", label), level

    def _count(self, own: Element, scheme: Element, level: Element, depth: int) -> dict[int, int]:
        """Lists of one scheme count on from each other, unless one says where it starts."""
        counts = self._counts[scheme]
        counts[depth] = counts.get(depth, whole(attribute(child(level, "start")), 1) - 1) + 1
        for override in own.iterfind("{*}lvlOverride"):
            if whole(attribute(override, "ilvl")) == depth and (own, depth) not in self._begun:
                counts[depth] = whole(attribute(child(override, "startOverride")), counts[depth])
        self._begun.add((own, depth))
        for deeper in [one for one in counts if one > depth]:
            del counts[deeper]
        return counts


def _written(number: int, format: str) -> str:
    text = f"{number:02}" if format == "decimalZero" else str(number)
    if format.endswith("Letter") and 0 < number < 800:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif format.endswith("Roman") and 0 < number < 4000:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    return "" if format == "none" else text.upper() if format.startswith("upper") else text
