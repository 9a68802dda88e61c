"""What kind of thing a column holds, and its statistics."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from statistics import median
from typing import Any

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.numbers import AmbiguousNumber, DecimalMark, NotANumber, read_number

_NO_VALUE = frozenset({"", "-", "–", "n/a", "#n/a", "null", "nan"})
_CODE = re.compile(r"0\d+|\d{16,}")
_LEAST_SHARE_OF_NUMBERS = 0.8


def describe(name: str, cells: Sequence[str], mark: DecimalMark | None) -> dict[str, Any]:
    values = Counter(cell for cell in cells if cell.lower() not in _NO_VALUE)
    facts = _as_dates(values) or _as_numbers(values, mark) or _as_text(values)
    return {"name": name, "missing": len(cells) - values.total(), **facts}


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
    return {"type": "number", **statistics}


def _as_dates(values: Counter[str]) -> dict[str, Any] | None:
    days = []
    for text in values:
        found = dates_in(text)
        if (
            len(found) != 1
            or not found[0].last.year
            or re.search(r"[a-z]{4}", text[found[0].end :])
            or found[0].start
        ):
            return None
        days.append(found[0].last)
    readings = set()
    for swapped in (False, True):
        try:
            dates = [
                date(d.year or 0, *((d.day, d.month) if swapped and d.mark else (d.month, d.day)))
                for d in days
            ]
            readings.add((min(dates), max(dates)))
        except ValueError:
            continue
    if len(readings) != 1:
        return (
            {"type": "date", "problem": "the day cannot be told from the month"}
            if readings
            else None
        )
    ((first, last),) = readings
    return {"type": "date", "first": str(first), "last": str(last)}


def _as_text(values: Counter[str]) -> dict[str, Any]:
    commonest = [{"value": text[:80], "count": times} for text, times in values.most_common(3)]
    return {"type": "text" if values else "empty", "distinct": len(values), "commonest": commonest}
