"""Everything that is worked out from the weeks. Each result remembers its formula."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit.figures import Figure, count, mean, total
from names import named
from weeks import Week


class Totals:
    def __init__(self, name: str, weeks: Sequence[Week]) -> None:
        tickets, escalations = [w.tickets for w in weeks], [w.escalations for w in weeks]
        self.name = name
        self.weeks = weeks
        self.week_count = count(tickets).named(f"{named.weeks}, {name}")
        self.tickets = total(tickets).named(f"{named.tickets}, {name}")
        self.escalations = total(escalations).named(f"{named.escalations}, {name}")
        self.weekly_tickets = mean(tickets).named(f"{named.weekly_tickets}, {name}")
        self.weekly_escalations = mean(escalations).named(f"{named.weekly_escalations}, {name}")
        self.rate = ratio(self.escalations, self.tickets, f"{named.rate}, {name}")

    @property
    def response(self) -> Figure | None:
        """Weighted by tickets, and only if every week gives one."""
        hours = [week.response * week.tickets for week in self.weeks if week.response is not None]
        if len(hours) < len(self.weeks):
            return None
        return ratio(total(hours), self.tickets, f"Average first response, {self.name}")


@dataclass(frozen=True)
class Issue:
    name: Figure
    tickets: Figure
    weeks_listed: Figure

    @property
    def is_catch_all(self) -> bool:
        return _key(self.name) in (
            "other",
            "all other",
            "other issue",
            "misc",
            "general",
            "unknown",
        )


def ratio(part: Figure, whole: Figure, label: str) -> Figure | None:
    return None if whole == 0 else (part / whole).named(label)


def change(before: Figure, after: Figure, label: str) -> Figure | None:
    return ratio(after - before, before, label)


def top_issues(weeks: Sequence[Week]) -> list[Issue]:
    """Most tickets first, and "Other" last. Case, spacing and plurals do not tell two apart."""
    listed: defaultdict[str, dict[int, list[dict[str, Figure]]]] = defaultdict(dict)
    for number, week in enumerate(weeks):
        for row in week.issues:
            listed[_key(row["issue"])].setdefault(number, []).append(row)
    issues = []
    for by_week in listed.values():
        rows = [row for of_week in by_week.values() for row in of_week]
        name = rows[0]["issue"]
        tickets = total(row["tickets"] for row in rows).named(f"{named.tickets} about {name.value}")
        times = count(of_week[0]["tickets"] for of_week in by_week.values())
        issues.append(Issue(name, tickets, times.named(f"Weeks that list {name.value}")))
    return sorted(issues, key=lambda issue: (issue.is_catch_all, -issue.tickets.value))


def _key(name: Figure) -> str:
    words = re.findall(r"\w+", name.value.casefold())
    return " ".join(re.sub(r"(?<=..[^s])s$", "", word.replace("ies", "y")) for word in words)
