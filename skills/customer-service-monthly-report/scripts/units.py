"""The unit that a figure was written with, told from the words that it was read from."""

import re
from decimal import Decimal

from dabhand_kit.figures import Figure

SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600}

_WRITTEN = {
    "%": r"%|per ?cent",
    "seconds": r"s|secs?|seconds?",
    "minutes": r"m|mins?|minutes?",
    "hours": r"h|hrs?|hours?",
    "days": r"days?",
    "£": "£|GBP",
    "€": "€|EUR",
    "$": r"\$|USD",
}
_NUMBER = re.compile(r"(?P<before>[£€$]?)\s?(?P<digits>\d[\d.,]*)\s?(?P<after>[%£€$]|[^\W\d]*)")
_SCALE = re.compile(r"(?:\d\s?/|out of)\s?(\d+)")


def unit_of(value: Decimal, quote: str) -> str:
    """Beside the number, else in its label. Another number's, as in "up 3%", is not its own."""
    digits = _significant(f"{value:f}")
    own = next((n for n in _NUMBER.finditer(quote) if _significant(n["digits"]) == digits), None)
    label = quote[: own.start()] if own else quote
    in_label = re.findall(r"[%£€$]|[^\W\d]{2,}|(?<=\()\w(?=\))", re.sub(r"\d\s?\S+", "", label))
    for word in [*(own.group("before", "after") if own else ()), *reversed(in_label)]:
        for unit, written in _WRITTEN.items():
            if re.fullmatch(written, word, re.IGNORECASE):
                return unit
    return f"out of {scale[1]}" if (scale := _SCALE.search(quote)) else ""


def converted(figure: Figure, unit: str, into: str) -> Figure:
    if unit == into:
        return figure
    larger, smaller = sorted((SECONDS[unit], SECONDS[into]), reverse=True)
    factor = larger // smaller
    return (figure * factor if larger == SECONDS[unit] else figure / factor).named(f"In {into}")


def _significant(digits: str) -> str:
    return re.sub(r"\D", "", digits).strip("0")
