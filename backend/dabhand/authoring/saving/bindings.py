"""Binding each figure's reference that the model typed to what it meant."""

import json
from collections.abc import Collection, Iterator, Mapping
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
from dabhand_kit.references import REFERENCE, render
from dabhand_kit.saved import printed, rows
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.wording import Meaning


@dataclass
class _Shown:
    """What one step showed the model."""

    output: str
    lines: list[printed.Line]
    spots: dict[str, printed.Spot] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)


class Bindings:
    def __init__(
        self, chat: Chat, months: Months | None, draft: Draft, extracted: Mapping[Done, bytes]
    ) -> None:
        self._chat = chat
        self._months = months
        self._draft = draft
        self._extracted = extracted
        self._shown: dict[Done, _Shown] = {}

    def meanings(self, call: Done | None) -> dict[str, Meaning]:
        """Of those that it typed, but for any in a row that another month will not have."""
        meanings = {}
        for id, shower, shown in self._typed_by(call):
            spot = printed.spot_of(id, shown.lines)
            alike = [one for one in shown.lines if one.shape == spot.shape]
            is_row = shower.tool == "extract" or "@" in spot.shape
            if alike[1:] and (is_row or any(map(self._has_a_key, alike))):
                continue
            label = self._label(id, spot)
            name = self._slot(label, spot, shown.spots, Reference(shown.output, ("data", "ids")))
            # What code printed by a figure may be a variable's name, which no file should show.
            for_readers = label if not call or self._own_label(id) else ""
            meanings[id] = Meaning(name, for_readers, self._as_written(id, call))
        return meanings

    def tables(self, call: Done | None) -> dict[str, list[rows.Row]]:
        """By slot: those whose every row it may have typed out."""
        typed, tables = {*ids_typed_in(own_text(self._chat, call), self._chat)}, {}
        for shower, shown in {one: shown for _, one, shown in self._typed_by(call)}.items():
            for wanted, table in self._tables_in(shower, shown):
                if table[1:] and all(typed & {*row.values()} for row in table):
                    within = Reference(shown.output, ("data", "rows"))
                    tables[self._slot("rows", wanted, shown.tables, within)] = table
        return tables

    def add_step(self, call: Done, source: dict[str, Expression]) -> None:
        """It finds, in what `call` gave, all that later steps typed of it."""
        if shown := self._shown.get(call):
            month: dict[str, Expression] = {MONTH: Reference(MONTH)} if self._months else {}
            options, name = (
                {"step": shown.output, **source, **month},
                self._draft.name("find the figures"),
            )
            self._draft.body.append(
                self._draft.stock_step(name, "find_figures", options, shown.output)
            )

    def settle(self, used: Collection[str], needed: Collection[str]) -> Iterator[Output]:
        """Once it is known which slots are `used`, and without which the run must stop."""
        settings = {}
        for shown in self._shown.values():
            spots = {name: spot for name, spot in shown.spots.items() if name in used}
            shapes = {spot.shape for name, spot in spots.items() if name in needed}
            kinds = printed.kinds_of_row(shown.lines).items()
            settings[shown.output] = {
                "language": self._months.language if self._months else "en",
                "spots": {name: asdict(spot) for name, spot in spots.items()},
                "tables": {name: one for name, one in shown.tables.items() if name in used},
                "needed": [name for name in (*spots, *shown.tables) if name in needed],
                # Where the model copied every line, a new one next month must not just be missing.
                "whole": {kind: of for kind, of in kinds if of[1:] and shapes >= {*of}},
            }
            self._draft.set_data("figures", settings)
            if spots:
                figures = Reference(shown.output, ("data", "figures"))
                yield Output(self._draft.name("figures"), "object", figures)

    def _typed_by(self, call: Done | None) -> Iterator[tuple[str, Done, _Shown]]:
        for id in ids_typed_in(own_text(self._chat, call), self._chat):
            if not (shower := shower_of(id, self._chat, call)):
                continue
            if shower not in self._shown:
                lines = printed.lines_in(shower.printed, self._months)
                self._shown[shower] = _Shown(self._draft.name("located"), lines)
            if any(id in line.ids for line in self._shown[shower].lines):
                yield id, shower, self._shown[shower]

    def _tables_in(
        self, call: Done, shown: _Shown
    ) -> Iterator[tuple[dict[str, Any], list[rows.Row]]]:
        tables = rows.printed_tables(shown.lines)
        if call in self._extracted:
            tables = {"": rows.extracted_table(json.loads(self._extracted[call])["documents"])}
        for kind, table in tables.items():
            of_month = rows.of_month(table, self._months.month) if self._months else []
            yield {"kind": kind, "of_month": True}, of_month
            if of_month != table:
                yield {"kind": kind, "of_month": False}, table

    def _slot(self, label: str, wanted: Any, known: dict[str, Any], within: Reference) -> str:
        if not (name := next((key for key, one in known.items() if one == wanted), None)):
            known[name := self._draft.name(label)] = wanted
            self._draft.slots[name] = Reference(within.name, (*within.path, name))
        return name

    def _label(self, id: str, spot: printed.Spot) -> str:
        before = printed.words_of(spot.shape.split("{}")[spot.position])
        below = (one.label for one in beneath([id], self._chat.figures) if one.label)
        label = self._own_label(id) or before or self._chat.figures[id].label
        return capital(shortened((label or next(below, "Figure")).replace("_", " "), 80))

    def _own_label(self, id: str) -> str:
        """That of a table's figure only tells how it was worked out."""
        figure = self._chat.figures[id]
        return "" if (figure.formula or [""])[0] == "table" else figure.label

    def _as_written(self, id: str, call: Done | None) -> str:
        value, typed = self._chat.figures[id].scalar, REFERENCE.finditer(own_text(self._chat, call))
        try:
            return render(value, next((x["format"] or "" for x in typed if x["id"] == id), ""))
        except ValueError:
            return render(value)

    def _has_a_key(self, line: printed.Line) -> bool:
        """A number that is no figure's value, as in "Week 45"."""
        figures = (self._chat.figures[id] for id in line.ids if id in self._chat.figures)
        values = [Decimal(one.value) for one in figures if one.type == "number"]
        numbers = map(Decimal, map(amount, printed.NUMBER.findall(printed.ID.sub("", line.text))))
        return any(
            all(min(abs(n - one), abs(n - 100 * one)) >= 1 for one in values) for n in numbers
        )
