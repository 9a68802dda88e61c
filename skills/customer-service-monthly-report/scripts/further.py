"""A further figure's value in each week, in one unit, and over several weeks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dabhand_kit.figures import Figure, mean, total
from measures import RESPONSE, Measure, Totalled
from names import named
from totals import ratio
from units import SECONDS, converted, unit_of
from weeks import Week


@dataclass(frozen=True)
class Further:
    label: str
    unit: str
    totalled: Totalled
    by_week: dict[date, Figure]
    places: int
    doubts: dict[date, str]
    """Why a week has no value, where more can be said than that it was not there."""
    field: str

    @property
    def is_response(self) -> bool:
        return self.field == RESPONSE

    @property
    def heading(self) -> str:
        if self.is_response and self.unit == "hours":
            return str(named.response)
        if self.is_response and self.unit in SECONDS:
            return f"{self.unit.capitalize()} to first response"
        is_said = self.unit.startswith("out of") or self.unit.lower() in self.label.lower()
        return self.label if is_said else f"{self.label} ({self.unit})"

    def of_week(self, week: Week) -> str | None:
        figure = self.by_week.get(week.ending)
        return None if figure is None else figure.ref(f",.{self.places}f")

    def over(self, weeks: Sequence[Week], period: str) -> Figure | None:
        """Only if every week has one: no total quietly leaves a week out."""
        if self.totalled == "last":
            return self.by_week.get(weeks[-1].ending)
        if self.totalled == "none" or any(week.ending not in self.by_week for week in weeks):
            return None
        values, name = [self.by_week[week.ending] for week in weeks], f"{self.label}, {period}"
        if self.totalled == "weighted":
            weighted = total(v * week.tickets for v, week in zip(values, weeks, strict=True))
            return ratio(weighted, total(week.tickets for week in weeks), name)
        return (total if self.totalled == "sum" else mean)(values).named(name)

    def written(self, figure: Figure) -> str:
        is_a_mean = self.totalled in ("mean", "weighted")
        return figure.ref(f",.{max(self.places, is_a_mean):d}f")


def gather(measure: Measure, weeks: Sequence[Week]) -> Further:
    stated: dict[date, tuple[Figure, str]] = {}
    doubts, quotes = {}, []
    for week in weeks:
        found = _stated(measure, week)
        if len({(figure.value, unit) for figure, unit, _ in found}) > 1:
            doubts[week.ending] = "That week's files give different values."
        elif found:
            stated[week.ending] = found[0][:2]
            quotes.append(found[0][2])
        elif said := [d.doubts[measure.field] for d in week.documents if measure.field in d.doubts]:
            doubts[week.ending] = said[0]

    units = Counter(unit for _, unit in stated.values())
    usual = next((unit for unit, _ in units.most_common() if unit), "")
    by_week = {}
    for ending, (figure, unit) in stated.items():
        if unit == usual or {unit, usual} <= SECONDS.keys():
            by_week[ending] = converted(figure, unit, usual)
        elif not unit and usual not in SECONDS and usual != "%":
            by_week[ending] = figure
        else:
            doubts[ending] = f"It is not given in the same unit ({usual}) as in the other weeks."
    places = max((-min(f.value.as_tuple().exponent, 0) for f in by_week.values()), default=0)
    if usual in ("£", "€", "$") and places:
        places = 2
    totalled = measure.totalled(usual, " ".join(quotes))
    # A label is plain text, even one that looks like emphasis or a reference.
    label = re.sub(r"[*\\{}]", "", measure.label)
    return Further(label, usual, totalled, by_week, min(places, 2), doubts, measure.field)


def _stated(measure: Measure, week: Week) -> list[tuple[Figure, str, str]]:
    """Each file's value, unit and quote."""
    if measure.field == RESPONSE and week.response is not None:
        return [(week.response, "hours", "")]
    return [
        (figure, unit_of(figure.value, quote := document.quotes.get(measure.field, "")), quote)
        for document in week.documents
        if (figure := document.values.get(measure.field)) is not None
    ]
