"""What really happened, and the pieces from which every layout is made."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import Self

from tests.kit.reading.writers import Block, Heading

from .office import Office

MEASURES = ("tickets", "escalations")


@dataclass(frozen=True)
class Week:
    ending: date
    counts: dict[str, int]

    @classmethod
    def around(cls, ending: date, size: int, random: Random) -> Self:
        tickets = round(size * random.uniform(0.7, 1.3))
        escalations = round(tickets * random.uniform(0.005, 0.08))
        return cls(ending, {"tickets": tickets, "escalations": escalations})


class Writing:
    def __init__(self, office: Office, way: str, history: list[Week]) -> None:
        self.office, self.random = office, office.random
        self.history = history
        self._way = way

    def when(self, ending: date) -> tuple[str, str]:
        return self.office.week(self._way, ending)

    def opening(self, title: str, week: Week) -> list[Block]:
        office, (label, day) = self.office, self.when(week.ending)
        issued = office.label("issued"), office.day(week.ending + timedelta(1))
        forms: list[list[Block]] = [
            [title, office.line(label, day)],
            [title, office.line(label, day), office.line(*issued)],
            [title, [list(issued), [label, day]]],
            [Heading(f"{title} – {label} {day}")],
            [title, f"{label} {day}"],
        ]
        return self.random.choice(forms)

    def figures(self, week: Week) -> list[tuple[str, str]]:
        return [(self.office.label(x), self.office.number(week.counts[x])) for x in MEASURES]

    def among_others(self, week: Week) -> list[tuple[str, str]]:
        others = self.office.some("others", self.random.randrange(4))
        rows = [*self.figures(week), *((label, self.other()) for label in others)]
        return self.random.sample(rows, len(rows))

    def other(self, measure: str = "tickets") -> str:
        """A likely number that is not the right one."""
        right = self.history[-1].counts[measure]
        step = self.random.randint(1, right // 3 + 2)
        return self.office.number(right + step if step > right or step % 2 else right - step)

    def other_lines(self) -> list[Block]:
        return [self.office.line(self.office.label(x), self.other(x)) for x in MEASURES]

    def either_way_up(self, rows: list[list[str]]) -> list[list[str]]:
        return sideways(rows) if self.random.random() < 0.25 else rows

    def key_heading(self) -> list[Block]:
        return [Heading(self.office.word("key"))]

    def split(self, count: int, ways: int) -> list[int]:
        cuts = sorted(self.random.randint(0, count) for _ in range(ways - 1))
        return [end - start for start, end in zip([0, *cuts], [*cuts, count], strict=True)]


def sideways(rows: list[list[str]]) -> list[list[str]]:
    return [list(column) for column in zip(*rows, strict=True)]
