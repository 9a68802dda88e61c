"""Which part of a file is wanted, when it is too long to show whole."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Wish:
    passage: str = ""
    place: str = ""
    """The locator of the passage's first line, such as "sheet Sales, row 40"."""
    sheet: int | None = None
    first_row: int | None = None

    def found_in(self, texts: Iterable[str]) -> int | None:
        """The text in which the passage begins, or failing that its longest line."""
        if not (lines := list(filter(None, map(_letters, self.passage.splitlines())))):
            return None
        keys = list(map(_letters, texts))
        whole, ends = "".join(keys), list(accumulate(map(len, keys)))
        for wanted in ("".join(lines), *sorted(lines, key=len, reverse=True)[:3]):
            if (start := whole.find(wanted)) >= 0:
                return bisect_right(ends, start)
        return None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())
