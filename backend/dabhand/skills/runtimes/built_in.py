"""The functions that every server has. An operator's own are written the same way."""

from datetime import date, datetime
from zoneinfo import ZoneInfo


def working_days(start: date, end: date, holidays: frozenset[date] = frozenset()) -> int:
    """The days from Monday to Friday, less holidays. Both ends count."""
    if end < start:
        raise ValueError(f"The end, {end}, comes before the start, {start}.")
    weeks, spare = divmod((end - start).days + 1, 7)
    weekdays = 5 * weeks + sum((start.weekday() + day) % 7 < 5 for day in range(spare))
    return weekdays - sum(start <= day <= end and day.weekday() < 5 for day in holidays)


def convert_time(time: datetime, from_zone: ZoneInfo, to_zone: ZoneInfo) -> datetime:
    """A time that states its own offset keeps it."""
    return (time if time.tzinfo else time.replace(tzinfo=from_zone)).astimezone(to_zone)
