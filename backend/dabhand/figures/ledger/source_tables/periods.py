"""Days, weeks, months, quarters and years, by names that sort: 2026-11, 2026-W45, 2026-Q4."""

import re
from datetime import date

PERIODS = {
    "day": (r"\d{4}-\d\d-\d\d", "{0.year:04}-{0.month:02}-{0.day:02}"),
    "week": (r"\d{4}-W[0-5]\d", "{1.year:04}-W{1.week:02}"),
    "month": (r"\d{4}-(?:0[1-9]|1[0-2])", "{0.year:04}-{0.month:02}"),
    "quarter": (r"\d{4}-Q[1-4]", "{0.year:04}-Q{2}"),
    "year": (r"\d{4}", "{0.year:04}"),
}


def period_of(day: date, per: str) -> str:
    return PERIODS[per][1].format(day, day.isocalendar(), (day.month + 2) // 3)


def kind_of_period(name: str) -> str | None:
    return next((per for per, (shape, _) in PERIODS.items() if re.fullmatch(shape, name)), None)
