"""What kind of thing a column holds, and its statistics."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from statistics import median
from typing import Any, Literal

from dabhand_kit.values import AmbiguousNumber, NotANumber, read_date, read_number

DecimalMark = Literal[".", ","]

_NO_VALUE = frozenset({"", "-", "–", "n/a", "#n/a", "null", "nan"})
_CODE = re.compile(r"0\d+|\d{16,}")
_LABELS = re.compile(r"(?<![a-z])(id|code|postcode|zip|phone|year|ref|sku)$", re.IGNORECASE)
"""Headings over numbers that only name things, and so have no total."""
_LEAST_SHARE_OF_NUMBERS = 0.8


def describe(name: str, cells: Sequence[str], mark: DecimalMark | None) -> dict[str, Any]:
    values = Counter(cell for cell in cells if not is_missing(cell))
    numbers = None if _LABELS.search(name) else _as_numbers(values, mark)
    facts = _as_dates(values) or numbers or _as_text(values)
    return {"name": name, "missing": len(cells) - values.total(), **facts}


def is_missing(cell: str) -> bool:
    return cell.lower() in _NO_VALUE


def _as_numbers(values: Counter[str], mark: DecimalMark | None) -> dict[str, Any] | None:
    """A column with a value that cannot be read gets no statistics: they would leave it out."""
    if not values or any(map(_CODE.fullmatch, values)):
        return None
    numbers: list[Decimal] = []
    problems: list[str] = []
    words = 0
    for text, times in values.items():
        try:
            numbers += [read_number(text, mark)] * times
        except AmbiguousNumber:
            problems.append(f"“{text}” may have thousands or decimals")
        except NotANumber:
            problems.append(f"“{text[:40]}” is not a number")
            if (words := words + times) > max(1, values.total() * (1 - _LEAST_SHARE_OF_NUMBERS)):
                return None
    if words == values.total():
        return None
    if len({re.sub(r"[^$€£¥%]", "", text) for text in values} - {""}) > 1:
        problems.append("it mixes currencies or units")
    if problems:
        return {"type": "number", "problem": problems[0]}
    total = sum(numbers, Decimal(0))
    statistics = {
        "sum": total,
        "mean": total / len(numbers),
        "median": median(numbers),
        "min": min(numbers),
        "max": max(numbers),
    }
    if any("%" in text for text in values):
        del statistics["sum"]
        return {"type": "percentage", **statistics}
    return {"type": "number", **statistics}


def _as_dates(values: Counter[str]) -> dict[str, Any] | None:
    spans = set()
    for month_first in (False, True):
        days = [*takewhile(bool, (read_date(text, month_first=month_first) for text in values))]
        if days and len(days) == len(values):
            spans.add((min(map(str, days)), max(map(str, days))))
    if len(spans) > 1:
        return {"type": "date", "problem": "the day cannot be told from the month"}
    return next(({"type": "date", "first": first, "last": last} for first, last in spans), None)


def _as_text(values: Counter[str]) -> dict[str, Any]:
    commonest = [{"value": text[:80], "count": times} for text, times in values.most_common(3)]
    return {"type": "text" if values else "empty", "distinct": len(values), "commonest": commonest}
