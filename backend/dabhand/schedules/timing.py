"""When a schedule runs: the times themselves, and how they are said."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import Field, StrictInt
from tzlocal import get_localzone_name

from dabhand.errors import BadInput
from dabhand.storage.rows import now
from dabhand.text import Body
from dabhand.wording import visible

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
_SHORTEST_MONTH = 28
_CRON_NAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}

Short = Annotated[str, Field(max_length=200)]


class Timing(Body):
    every: Literal["day", "weekday", "week", "month"] | None = None
    on: StrictInt | Short | None = None
    """A week's day by name, or a month's: 1 to 31, or "last". The first, if left out."""
    at: Short | None = None
    """Such as 17:30. 09:00, if left out."""
    cron: Short | None = None
    """Five fields, in place of the three above."""
    time_zone: Short = ""
    """Such as Europe/Paris. The server's, if left out."""

    def checked(self) -> Self:
        """With one spelling, and nothing left out. The methods below need that."""
        if self.cron is None:
            parts = {"on": self._day(), "at": _time(self.at or "09:00")}
        elif self.every or self.on or self.at:
            raise BadInput("Give either `cron`, or `every` with `on` and `at`, and not both.")
        else:
            parts = {"cron": _cron(self.cron)}
        timing = self.model_copy(update={**parts, "time_zone": _zone(self.time_zone)})
        # In its own zone, where the clocks may skip the only hour that fits.
        if next(timing.after(now()), None) is None:
            raise BadInput(f"'{timing.cron}' would never run, since no date fits it.")
        return timing

    def after(self, moment: datetime) -> Iterator[datetime]:
        """In UTC. A time that the clocks skip or repeat comes once."""
        for local in CronSim(self._expression, self.local(moment)):
            # A day is asked for with the month's last beside it, in case the month is too short.
            is_a_spare_last_day = isinstance(self.on, int) and local.day > self.on
            # From within a repeated hour, the library may give a time of its first pass.
            if (time := local.astimezone(UTC)) > moment and not is_a_spare_last_day:
                yield time

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))

    def spoken(self, moment: datetime) -> str:
        local = self.local(moment)
        return f"{local:%A} {local.day} {local:%B %Y, %H:%M}"

    def in_words(self) -> str:
        zone = f"({self.time_zone.replace('_', ' ')})"
        if self.cron:
            return f"{CronSim(self.cron, now()).explain()} {zone}"
        match self.on:
            case int(day) if day > _SHORTEST_MONTH:
                days = f"month on day {day}, or on the last day of a shorter one,"
            case int(day):
                days = f"month on day {day}"
            case "last":
                days = "month on the last day"
            case str(weekday):
                days = weekday.title()
            case _:
                days = str(self.every)
        return f"Every {days} at {self.at} {zone}"

    @property
    def _expression(self) -> str:
        if self.cron:
            return self.cron
        hour, minute = str(self.at).split(":")
        match self.on:
            case int(day):
                days = f"{day},L * *"
            case "last":
                days = "L * *"
            case str(weekday):
                days = f"* * {weekday[:3]}"
            case _:
                days = "* * 1-5" if self.every == "weekday" else "* * *"
        return f"{minute} {hour} {days}"

    def _day(self) -> int | str | None:
        on = "" if self.on is None else str(self.on).strip().lower()
        match self.every:
            case None:
                raise BadInput("Say when: `every` day, weekday, week or month, or give `cron`.")
            case "week":
                if len(named := [day for day in _WEEKDAYS if day.startswith(on or "mon")]) == 1:
                    return named[0]
                raise BadInput(f"'{visible(on)}' is not a day of the week, such as Monday.")
            case "month":
                if on == "last":
                    return on
                if re.fullmatch("0?[1-9]|[12][0-9]|3[01]", on or "1"):
                    return int(on or 1)
                raise BadInput(f"'{visible(on)}' is not a day of the month: 1 to 31, or last.")
        if on:
            raise BadInput(f"A schedule for every {self.every} takes no `on`. Leave it out.")
        return None


def _time(text: str) -> str:
    if not (found := _TIME.fullmatch(text.strip())):
        raise BadInput(f"'{visible(text)}' is not a time. Write it like 09:00 or 17:30.")
    return f"{found[1]:0>2}:{found[2]}"


def _cron(text: str) -> str:
    fields = _CRON_NAMES.get(text.strip().lower(), text).split()
    cron = " ".join(fields)
    try:
        if len(fields) != 5:
            raise CronSimError("It needs five fields")
        CronSim(cron, now())
    except (CronSimError, ValueError) as error:
        raise BadInput(
            f"'{visible(text)}' is not a cron expression that ever runs. {error}. "
            "Give minute, hour, day of the month, month and day of the week: 0 9 1 * *"
        ) from None
    return cron


def _zone(name: str) -> str:
    wanted = name.strip().replace(" ", "_") or get_localzone_name() or "UTC"
    if zone := _zones().get(wanted.lower()):
        return zone
    of_that_city = (zone for key, zone in _zones().items() if key.endswith(f"/{wanted.lower()}"))
    example = min(of_that_city, default="Europe/Paris")
    raise BadInput(f"'{visible(name)}' is not a time zone. Write it like {example}.")


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
