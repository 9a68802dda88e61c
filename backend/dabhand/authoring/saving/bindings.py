"""Binding each figure's reference that the model typed to what it meant."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any

from dabhand.authoring.saving.chat import Chat, Done
from dabhand.authoring.saving.draft import MONTH, Draft
from dabhand.authoring.saving.needs import ids_typed_in, own_text, shower_of
from dabhand.figures.ledger.service import beneath
from dabhand.wording import capital, shortened
from dabhand.workflows.language.syntax import Expression, Output, Reference
from dabhand_kit.handing.numbers import amount
from dabhand_kit.references import render
from dabhand_kit.saved import printed
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.wording import Meaning


@dataclass
class _Wanted:
    """Of one step's output."""

    output: str
    spots: dict[str, printed.Spot] = field(default_factory=dict)
    needed: set[str] = field(default_factory=set)


class Bindings:
    def __init__(self, chat: Chat, months: Months | None, draft: Draft) -> None:
        self._chat = chat
        self._months = months
        self._draft = draft
        self._wanted: dict[Done, _Wanted] = {}
        self._settings: dict[str, Any] = {}
        self.outputs: list[Output] = []

    def shower(self, id: str, call: Done | None) -> Done | None:
        """None too for one of a run of rows, such as weeks, that another month will not have."""
        if not (shower := shower_of(id, self._chat, call)):
            return None
        lines = printed.lines_in(shower.printed, self._months)
        if not any(id in one.ids for one in lines):
            return None
        spot = printed.spot_of(id, lines)
        alike = [one for one in lines if one.shape == spot.shape]
        is_row = shower.tool == "extract" or "@" in spot.shape or any(map(self._has_a_key, alike))
        return None if spot.lines > 1 and is_row else shower

    def meanings(self, call: Done | None, is_needed: bool = True) -> dict[str, Meaning]:
        """Of those that it typed, and that can be bound."""
        meanings = {}
        for id in ids_typed_in(own_text(self._chat, call), self._chat):
            if not (shower := self.shower(id, call)):
                continue
            if shower not in self._wanted:
                self._wanted[shower] = _Wanted(self._draft.name("located"))
            wanted = self._wanted[shower]
            spot = printed.spot_of(id, printed.lines_in(shower.printed, self._months))
            label = self._label(id, spot)
            name = next((key for key, one in wanted.spots.items() if one == spot), None)
            name = name or self._draft.name(label)
            wanted.spots[name] = spot
            wanted.needed |= {name} if is_needed else set()
            self._draft.slots[name] = Reference(wanted.output, ("data", "ids", name))
            meanings[id] = Meaning(name, label, render(self._chat.figures[id].scalar))
        return meanings

    def is_wanted(self, call: Done) -> bool:
        return call in self._wanted

    def add_step(self, call: Done, source: dict[str, Expression]) -> None:
        """It finds, in what `call` printed, all that later steps typed."""
        wanted, draft = self._wanted[call], self._draft
        lines = printed.lines_in(call.printed, self._months)
        self._settings[wanted.output] = {
            "language": self._months.language if self._months else "en",
            "spots": {name: asdict(spot) for name, spot in wanted.spots.items()},
            "needed": sorted(wanted.needed),
            "rows": _whole_tables(lines, {wanted.spots[name].shape for name in wanted.needed}),
        }
        draft.set_data("figures", self._settings)
        month: dict[str, Expression] = {MONTH: Reference(MONTH)} if self._months else {}
        options = {"step": wanted.output, **source, **month}
        draft.body.append(
            draft.stock_step(draft.name("locate"), "find_figures", options, wanted.output)
        )
        figures = Reference(wanted.output, ("data", "figures"))
        self.outputs.append(Output(draft.name("figures"), "object", figures))

    def _label(self, id: str, spot: printed.Spot) -> str:
        figures = self._chat.figures
        before = printed.words_of(spot.shape.split("{}")[spot.position])
        own = "" if (figures[id].formula or [""])[0] == "table" and before else figures[id].label
        below = (one.label for one in beneath([id], figures) if one.label)
        return capital(shortened((own or before or next(below, "Figure")).replace("_", " "), 80))

    def _has_a_key(self, line: printed.Line) -> bool:
        """A number that is no figure's value, as in "Week 45"."""
        figures = (self._chat.figures[id] for id in line.ids if id in self._chat.figures)
        values = [Decimal(one.value) for one in figures if one.type == "number"]
        numbers = [
            Decimal(amount(one)) for one in printed.NUMBER.findall(printed.ID.sub("", line.text))
        ]
        return any(
            all(min(abs(n - one), abs(n - 100 * one)) >= 1 for one in values) for n in numbers
        )


def _whole_tables(lines: list[printed.Line], used: Collection[str]) -> dict[str, list[str]]:
    """Where the model copied every row, a new one next month must not just be missing."""
    kinds = printed.kinds_of_row(lines).items()
    return {kind: shapes for kind, shapes in kinds if shapes[1:] and set(shapes) <= set(used)}
