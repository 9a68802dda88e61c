from datetime import date, datetime
from itertools import islice

import pytest

from dabhand.schedules.relative import worked_out
from dabhand.schedules.timing import Timing


def times(after, count, **when):
    timing = Timing(time_zone="Europe/Paris", **when).checked()
    coming = islice(timing.after(datetime.fromisoformat(after)), count)
    return [f"{timing.local(time):%m-%d %H:%M%z}"[:-2] for time in coming]


def test_a_time_that_the_clocks_skip_runs_once_as_soon_as_they_have():
    assert times("2027-03-27T12:00Z", 2, every="day", at="2:30") == [
        "03-28 03:00+02",
        "03-29 02:30+02",
    ]


def test_a_time_in_a_repeated_hour_runs_once():
    daily = {"every": "day", "at": "02:30"}
    assert times("2027-10-30T12:00Z", 2, **daily) == ["10-31 02:30+02", "11-01 02:30+01"]
    assert times("2027-10-31T02:10+01:00", 1, **daily) == ["11-01 02:30+01"]


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ({"every": "month", "on": 31}, ["01-31", "02-29", "03-31", "04-30"]),
        ({"every": "month", "on": "30"}, ["01-30", "02-29", "03-30", "04-30"]),
        ({"every": "month", "on": "Last"}, ["01-31", "02-29", "03-31", "04-30"]),
        ({"every": "month", "on": 15}, ["01-15", "02-15", "03-15", "04-15"]),
        ({"every": "month"}, ["02-01", "03-01", "04-01", "05-01"]),
        ({"every": "week", "on": "Sun"}, ["01-09", "01-16", "01-23", "01-30"]),
        ({"every": "weekday"}, ["01-07", "01-10", "01-11", "01-12"]),
        ({"cron": "0 9 31 * *"}, ["01-31", "03-31", "05-31", "07-31"]),
        ({"cron": "@monthly"}, ["02-01", "03-01", "04-01", "05-01"]),
    ],
)
def test_each_way_of_saying_when_gives_its_days(when, days):
    assert [time[:5] for time in times("2028-01-06T12:00Z", 4, **when)] == days


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("last month", "2026-12"),
        (" Previous_Month ", "2026-12"),
        ("this month", "2027-01"),
        ("13 months ago", "2025-12"),
        ("today", "2027-01-01"),
        ("yesterday", "2026-12-31"),
        ("7 days ago", "2026-12-25"),
        ("last year", "2026"),
        ("first month of last quarter", "2026-10"),
        ("last month of last quarter", "2026-12"),
        ("first day of last month", "2026-12-01"),
        ("last day of this quarter", "2027-03-31"),
        ("Inbox/{last month}/{north}", "Inbox/2026-12/{north}"),
        (["today", {"of": "{last month}"}], ["today", {"of": "2026-12"}]),
        ("the last month of the war", "the last month of the war"),
    ],
)
def test_a_relative_value_is_worked_out_from_the_day(words, value):
    assert worked_out({"when": words}, ["when"], date(2027, 1, 1)) == {"when": value}
