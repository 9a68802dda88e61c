"""Which of a folder's documents take the place of those that the chat named."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from posixpath import basename, splitext

from dabhand_kit.saved.calendar import NAMES
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.slots import SLOT, pieces

Spelling = Callable[[str], str]
"""Gives the value of a slot."""


class Picker:
    def __init__(self, paths: Sequence[str], months: Months | None, spelt: Spelling) -> None:
        self._paths = paths
        self._languages = [replace(months, language=one) for one in NAMES] if months else []
        self._spelt = spelt
        self._named = {path: self._months_in(path) for path in paths}

    def several(self, marks: Sequence[str], endings: Sequence[str]) -> list[str]:
        """Those that name the month of a mark such as `⟦month⟧`, or all if none names any."""
        paths = [x for x in self._paths if not endings or splitext(x)[1].lower() in endings]
        if not (marks and any(self._named[path] for path in paths)):
            return paths
        wanted = {offset for mark in marks for offset in self._months_in(self._filled(mark))}
        return [path for path in paths if self._named[path] & wanted]

    def one(self, name: str, is_alone: bool) -> str | None:
        """That of the name. Else the only one of its kind, if it `is_alone` in wanting that."""
        paths, ending = self._paths, splitext(name)[1].lower()
        if wanted := self._months_in(self._filled(name)) if SLOT.search(name) else None:
            paths = [path for path in paths if not self._named[path] or self._named[path] & wanted]

        def like(name: str, digits: str = r"\g<0>") -> list[str]:
            pattern = "".join(
                re.escape(self._spelt(x)) if is_slot else re.sub(r"\d+", digits, re.escape(x))
                for x, is_slot in pieces(name)
            )
            return [path for path in paths if re.search(f"(?i)(?:^|/){pattern}$", path)]

        on_any_day = like(basename(name), r"\\d+") if wanted else []
        alike = [path for path in paths if is_alone and splitext(path)[1].lower() == ending]
        tries = (like(name), like(basename(name)), on_any_day, alike)
        return next((found[0] for found in tries if len(found) == 1), None)

    def _filled(self, text: str) -> str:
        return SLOT.sub(lambda found: self._spelt(found[1]), text)

    def _months_in(self, path: str) -> set[int]:
        """Counted from the one that was asked for. In 2025/November, the year is that month's."""
        year = max(map(int, re.findall(r"(?<!\d)20\d\d(?!\d)", path)), default=None)
        return {
            months.distance(replace(one, year=one.year or year))
            for months in self._languages
            for one in months.mentions(path)
        }
