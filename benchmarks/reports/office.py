"""One office's way with words, numbers and dates. It keeps to it throughout a document."""

import json
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

_WRITTEN: dict[str, dict[str, Any]] = json.loads(
    Path(__file__).with_name("offices.json").read_text(encoding="utf-8")
)
_LOCALES = {name: _WRITTEN.get(own.get("like", ""), {}) | own for name, own in _WRITTEN.items()}
_CASES: list[Callable[[str], str]] = [str, str.upper, str.lower]


class Office:
    def __init__(self, random: Random) -> None:
        self.random = random
        [self.locale] = random.choices(list(_LOCALES), [x["share"] for x in _LOCALES.values()])
        self._words = _LOCALES[self.locale]
        self._own = {
            kind: random.choice(x) if isinstance(x, list) else x for kind, x in self._words.items()
        }
        [self._case] = random.choices(_CASES, [8, 1, 1])
        colon = self._own.get("colon", ": ")
        self._separator = random.choices([colon, " – ", " = ", " ..... ", " "], [12, 2, 1, 1, 1])[0]

    def word(self, kind: str) -> str:
        return str(self._own[kind])

    def label(self, kind: str) -> str:
        return self._case(self.word(kind))

    def some(self, kind: str, count: int) -> list[str]:
        return self.random.sample(self._words[kind], min(count, len(self._words[kind])))

    def line(self, label: str, value: str) -> str:
        return f"{label}{self._separator}{value}"

    def number(self, count: int) -> str:
        return f"{count:,}".replace(",", self.word("group"))

    def percent(self, share: float) -> str:
        return f"{share:+.1%}".replace(".", self.word("mark"))

    def day(self, day: date) -> str:
        ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 if day.day // 10 != 1 else 0, "th")
        return self.word("days").format(
            d=day.day,
            dd=f"{day:%d}",
            th=f"{day.day}{ending}",
            m=day.month,
            mm=f"{day:%m}",
            month=self.word("months").split()[day.month - 1],
            short=self.word("short").split()[day.month - 1],
            y=f"{day:%y}",
            Y=day.year,
            weekday=f"{day:%A}",
        )

    def week(self, way: str, ending: date) -> tuple[str, str]:
        """A label and a value, by the week's "ending", "starting", "period" or "number"."""
        first = ending - timedelta(6)
        if way == "number":
            return self.label("period"), f"{ending:%G-W%V}"
        if way == "period":
            return self.label(way), self.word("range").format(self.day(first), self.day(ending))
        return self.label(way), self.day(ending if way == "ending" else first)
