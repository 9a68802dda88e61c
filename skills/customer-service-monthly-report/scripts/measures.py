"""A further figure that was asked for: what the weekly reports may call it, and how it adds up."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Literal

Totalled = Literal["sum", "mean", "weighted", "last", "none"]

MOST_MEASURES = 6
RESPONSE = "response_time"
"""It is always read, so asking for it reads nothing again."""

_WAYS: dict[Totalled, str] = {
    "sum": "sum|total",
    "mean": "mean|average",
    "weighted": "weighted",
    "last": "last|latest",
    "none": "none",
}
_IS_RESPONSE = (
    r"(average |avg )?(hours to |time to )?(first )?(response|reply)( times?)?( hours)?( \(\w+\))?"
)
_UNADDABLE = r"median|percentile|p\d\d|max\w*|minimum|longest|shortest|oldest|peak|unique|distinct"
_AVERAGE = (
    r"average|avg|mean|rate|ratio|share|per|percent\w*|score|rating|satisfaction|csat|nps|aht|fcr"
    r"|compliance|time(?<!total time)|sla(?! breach)"
)
_LEVEL = r"backlog|open|outstanding|pending|unresolved|waiting|queue|headcount|agents|staff|balance"
_COUNTED = r"\w+[^su\W]s|\w+ed|volume|count|number|total|sent|paid|spend|revenue"
_UNITS = ("%", "hours", "minutes", "mins", "seconds", "secs", "days")
_SCALES = ("out of 5", "out of 10", "out of 100")
_SYNONYMS = {"csat": "customer satisfaction", "nps": "net promoter score", "aht": "handle time"}
_TAKEN = ("week_ending", "week_starting", "tickets", "escalations", "top_issues")
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class Measure:
    label: str
    field: str
    asked: Totalled | None
    """How it is to be totalled, if the person said."""

    @classmethod
    def parse(cls, given: str) -> Measure:
        """From "Tickets resolved" or "Backlog: last". Raises `ValueError`."""
        label, _, way = (part.strip() for part in given.replace("_", " ").partition(":"))
        ways = [name for name, words in _WAYS.items() if re.fullmatch(words, way.lower())]
        if way and not ways:
            raise ValueError(f"'{way}' is no way to total {label}. Use {', '.join(_WAYS)}.")
        if not re.search(r"[^\W\d]", label) or len(label) > _LONGEST_LABEL:
            raise ValueError(f"'{given[:60]}' is not a figure's label. Give one like 'Calls'.")
        if re.fullmatch(_IS_RESPONSE, label.lower()):
            return cls("First response time", RESPONSE, ways[0] if ways else "weighted")
        field = "_".join(re.findall(r"\w+|%", label.casefold()))
        if field in _TAKEN:
            raise ValueError(f"'{label}' is in the report already, and is not a further figure.")
        return cls(label[0].upper() + label[1:], field, ways[0] if ways else None)

    def totalled(self, unit: str, quotes: str) -> Totalled:
        """Judged from its label and the words that it was read from. In doubt, not at all."""
        if self.asked:
            return self.asked
        if _has(_UNADDABLE, self.label):
            return "none"
        is_a_share = unit.startswith(("%", "out of"))
        if is_a_share or _has(_AVERAGE, self.label) or _has("average|avg", quotes):
            return "mean"
        if _has(_LEVEL, self.label):
            return "last"
        return "sum" if _has(_COUNTED, self.label) else "none"

    def for_extract(self) -> dict[str, Any]:
        """Without a model only a label that is listed is read, so each usual variant is."""
        bare = re.sub(r"\(.*?\)|%", "", self.label).strip().lower() or self.label
        names = [bare, *(b for a, b in _pairs() if a == bare.removeprefix("average "))]
        labels = [self.label, *names, *(f"{name} ({bare})" for name in names[1:])]
        if done := re.fullmatch(r"(?:(?:tickets|cases) )?(\w+ed)(?: tickets| cases)?", bare):
            labels += [done[1], f"tickets {done[1]}", f"cases {done[1]}"]
        for name in names:
            labels += [f"{name} ({unit})" for unit in (*_UNITS, *_SCALES, "score", "rate")]
            if _has(_AVERAGE, self.label):
                labels += [f"average {name}", *(f"average {name} ({u})" for u in _UNITS)]
        return {
            "name": self.field,
            "type": "number",
            "thousands": not _has(_AVERAGE, self.label),
            "description": f"This week's {self.label}, as stated. Not last week's or a target. "
            "Keep its unit in the quote.",
            "labels": [label for label in dict.fromkeys(labels) if len(label) <= 60],
            "required": False,
        }


def _pairs() -> list[tuple[str, str]]:
    return [*_SYNONYMS.items(), *((long, short) for short, long in _SYNONYMS.items())]


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))
