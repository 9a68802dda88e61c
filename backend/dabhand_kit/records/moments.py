"""A column's dates or times."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from dabhand_kit import values

_TIME = re.compile(
    r"(?:^|[ T])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])m)?(?:Z|\+00:?00)?$", re.IGNORECASE
)
_DATED = re.compile(r"(?<![a-z])date$|^date\b", re.IGNORECASE)
_SAMPLE = 50

# An export has many times on each day.
_read_date = lru_cache(maxsize=10_000)(values.read_date)


def moments_of(name: str, texts: list[str], month_first: bool | None) -> dict[str, date | time]:
    if _DATED.search(name) and all(re.fullmatch(r"[3-5]\d{4}", text) for text in texts):
        # They lost their format on the way out of a spreadsheet.
        return {text: date(1899, 12, 30) + timedelta(int(text)) for text in texts}
    if not any(_moment(text, False) or _moment(text, True) for text in texts[:_SAMPLE]):
        return {}
    orders = (False, True) if month_first is None else (month_first,)
    readings = [{t: moment for t in texts if (moment := _moment(t, order))} for order in orders]
    one, other = readings[0], readings[-1]
    if len(texts) <= 2 * len(one) == 2 * len(other) and one != other:
        text = next(text for text in one if one[text] != other.get(text))
        raise ValueError(
            f"In '{name}', {text} could have the day or the month first. "
            "Set `month_first` to true or false, asking the user if nothing shows which."
        )
    return max(readings, key=len)


def format_of(moments: list[date | time]) -> str:
    kinds = {*map(type, moments)}
    return "hh:mm" if kinds == {time} else "d mmm yyyy" + " hh:mm" * (datetime in kinds)


def _moment(text: str, month_first: bool) -> date | time | None:
    if not (clock := _TIME.search(text)):
        # Bare digits may be a code, and a remark or a time zone after a date would be lost.
        is_other = text.isdigit() or re.search(r":|[^\W\d]\W*$", text)
        return None if is_other else _read_date(text, month_first=month_first)
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    with suppress(ValueError):
        hours = time(hour, int(clock[2]), int(clock[3] or 0))
        if not clock.start():
            return hours
        if day := _read_date(text[: clock.start()].rstrip(","), month_first=month_first):
            return day if hours == time.min else datetime.combine(day, hours)
    return None
