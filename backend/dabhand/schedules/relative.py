"""Inputs such as "last month", which are worked out anew for each of a schedule's times."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from dabhand.workflows.language.syntax import Input

_IN_BRACES = re.compile(r"\{([^{}]{1,40})\}")
_TIMELY = re.compile(
    r"\b(?:date|day|month|quarter|year|period|since|until|through|from|to|start|end|when|as of)\b"
)
_AGO = re.compile(r"([0-9]{1,3}) (day|month|year)s? ago")
_NEAR = re.compile(r"(last|previous|this|current|next) (month|year)")
_EDGE = re.compile(r"(first|last) (day|month) of (last|previous|this|current) (month|quarter|year)")
_BACK = {"last": 1, "previous": 1, "this": 0, "current": 0, "next": -1}
_DAYS_BACK = {"yesterday": 1, "today": 0, "tomorrow": -1}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_WRITTEN = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}


def is_about_time(input: Input) -> bool:
    """Only there is a bare phrase worked out. The topic "yesterday" may be a song."""
    if input.type not in ("string", "integer") or input.offered:
        return input.type == "month"
    name = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", input.name)
    return bool(_TIMELY.search(name.lower()))


def worked_out(inputs: Mapping[str, Any], timely: list[str], today: date) -> dict[str, Any]:
    """A phrase in braces counts in any text. Braces that hold something else stay as they are."""

    def value_of(given: Any, is_timely: bool = False) -> Any:
        if isinstance(given, list):
            return [value_of(part) for part in given]
        if isinstance(given, dict):
            return {key: value_of(part) for key, part in given.items()}
        if not isinstance(given, str):
            return given
        if is_timely and (whole := _meaning(given, today)):
            return whole
        return _IN_BRACES.sub(lambda found: _meaning(found[1], today) or found[0], given)

    return {name: value_of(given, name in timely) for name, given in inputs.items()}


def _meaning(text: str, today: date) -> str | None:
    phrase = " ".join(re.split(r"[\s_-]+", text.strip().lower()))
    if phrase in _DAYS_BACK:
        return _ago(today, _DAYS_BACK[phrase], "day")
    if found := _AGO.fullmatch(phrase):
        return _ago(today, int(found[1]), found[2])
    if found := _NEAR.fullmatch(phrase):
        return _ago(today, _BACK[found[1]], found[2])
    if found := _EDGE.fullmatch(phrase):
        edge, unit, which, period = found.groups()
        back = _BACK[which]
        if edge == "first":
            return _first_day(today, back, period).strftime(_WRITTEN[unit])
        return (_first_day(today, back - 1, period) - timedelta(1)).strftime(_WRITTEN[unit])
    return None


def _ago(today: date, count: int, unit: str) -> str:
    day = today - timedelta(count) if unit == "day" else _first_day(today, count, unit)
    return day.strftime(_WRITTEN[unit])


def _first_day(today: date, back: int, period: str) -> date:
    """Of the month, quarter or year that is `back` before today's."""
    length = _MONTHS_IN[period]
    year, month = divmod(((today.year * 12 + today.month - 1) // length - back) * length, 12)
    return date(year, month + 1, 1)
