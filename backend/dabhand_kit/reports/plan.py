"""A skill's `references/recipe.json`."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from dabhand_kit.names import key
from dabhand_kit.reading.fields import Place
from dabhand_kit.reports.parts import (
    ReportBlank,
    ReportCheck,
    ReportGroup,
    ReportTotal,
    ReportValue,
)

VERSION = 1


@dataclass(frozen=True)
class Plan:
    title: str
    values: dict[str, ReportValue]
    totals: list[ReportTotal]
    groups: list[ReportGroup]
    checks: list[ReportCheck]
    blanks: list[ReportBlank]
    period: str = ""
    counted: str = ""
    lists_each: bool = True
    month_first: bool | None = None
    format: str = "docx"
    template: str | None = None
    questions: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises `ValueError`."""
        try:
            given = json.loads(path.read_text(encoding="utf-8-sig"))
            if given.pop("version") != VERSION:
                raise ValueError("a later Dabhand wrote it, so upgrade this one")
            kinds = {"totals": ReportTotal, "groups": ReportGroup, "checks": ReportCheck}
            for part, kind in {**kinds, "blanks": ReportBlank}.items():
                given[part] = [kind(**one) for one in given.get(part, [])]
            plan = cls(
                **given | {"values": {one["id"]: value_from(one) for one in given["values"]}}
            )
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise ValueError(f"The skill's {path.name} cannot be followed: {error}.") from None
        if unknown := plan._named - {"", *plan.values}:
            raise ValueError(f"The skill's {path.name} uses '{min(unknown)}', which is no value.")
        return plan

    @property
    def columns(self) -> list[ReportValue]:
        return [one for one in self.values.values() if one.is_column]

    @property
    def has_own_values(self) -> bool:
        """Some are read once from a document, and not from each of its rows."""
        return len(self.columns) < len(self.values)

    @property
    def summed(self) -> list[ReportValue]:
        """The columns that are added up."""
        return [c for c in self.columns if any((t.how, t.of) == ("sum", c.id) for t in self.totals)]

    @property
    def things(self) -> str:
        """What a record is called, in the plural."""
        return self.counted.strip() or ("Rows" if self.columns else "Documents")

    def question_for(self, blank: ReportBlank) -> str:
        """The name of the input whose answer goes in it, if any."""
        named = (n for n, q in self.questions.items() if key(blank.name) in (key(n), key(q)))
        return next(named, "") if blank.fill == "answer" else ""

    @property
    def _named(self) -> set[str]:
        return {
            self.period,
            *(id for one in self.totals for id in (one.of, one.over)),
            *(one.by for one in self.groups),
            *(id for one in self.checks for id in (one.of, one.other)),
        }


def value_from(given: dict[str, Any]) -> ReportValue:
    lists: dict[str, Any] = {one: tuple(given.get(one, ())) for one in ("labels", "beside")}
    lists["places"] = tuple(Place(**one) for one in given.get("places", ()))
    return ReportValue(**given | lists)
