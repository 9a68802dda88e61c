"""Working out what sandboxed code sends, from the ledger's own rows, and recording it."""

import asyncio
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from dabhand.figures.ledger.chosen_numbers import repeats
from dabhand.figures.ledger.constants import Constants
from dabhand.figures.ledger.figure import Entry, Figure, computed
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.ledger.source_tables.queries import Query
from dabhand.figures.ledger.source_tables.selection import Selection
from dabhand.figures.ledger.source_tables.shelf import Shelf
from dabhand.figures.ledger.words import in_words
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.wording import shortened
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula, Scalar


class Wanted(BaseModel):
    formula: Formula
    label: str = ""


class Calculator:
    def __init__(self, ledger: Ledger, constants: Constants, shelf: Shelf) -> None:
        self._ledger = ledger
        self._constants = constants
        self._shelf = shelf

    async def record(self, run: RunContext, asker: Asker, wanted: Sequence[Wanted]) -> list[Figure]:
        """Raises `BadFormula`."""
        leaves = [dict.fromkeys(formulas.leaves(one.formula)) for one in wanted]
        if not all(any(kind == "figure" for kind, _ in of_one) for of_one in leaves):
            raise BadFormula("A figure must be computed from at least one other figure.")
        every = [leaf for of_one in leaves for leaf in of_one]
        figures = await self._ledger.get(run, {id for kind, id in every if kind == "figure"})
        constants = {text for kind, text in every if kind == "constant"}
        owners = await self._constants.owners(run, asker, constants)
        given = await self._ledger.record(run, [*owners.given.values()])
        ids = {text: figure.id for text, figure in zip(owners.given, given, strict=True)}
        figures |= {figure.id: figure for figure in given}

        def with_given(kind: str, text: str) -> Formula:
            return ["figure", ids[text]] if kind == "constant" and text in ids else [kind, text]

        def entry(one: Wanted, own: Mapping[tuple[str, str], None]) -> Entry:
            formula = formulas.rewritten(one.formula, with_given)
            typed = {text for kind, text in own if kind == "constant"} & owners.typed
            typed |= set() if asker.skill else {*repeats(formula)}
            if formula[0] != "table":
                number = formulas.evaluate(formula, lambda id: figures[id].scalar)
                return computed(formula, figures, number, one.label, typed)
            value, label, note = self._over_tables(Query.parse(formula, figures))
            return computed(formula, figures, value, label, typed, note)

        entries = await asyncio.to_thread(lambda: [*map(entry, wanted, leaves)])
        return await self._ledger.record(run, entries)

    def _over_tables(self, query: Query) -> tuple[Scalar, str, str]:
        """Its value, label and note. The label is never the model's: it says what was counted."""
        tables = self._shelf.tables(query.tables)
        if query.measure != "cell":
            value, note = Selection(tables, query.where).measure(query.measure, query.of)
            return value, str(query), note and f"{query}: {note}"
        cells = tables[0].cells(query.of)
        if len(tables) > 1 or not tables[0].columns_in(query.of):
            raise BadFormula("A cell is in one column of one table.")
        if query.row not in range(len(cells)) or (cell := cells[query.row]) is None:
            raise BadFormula("That cell is blank, and a blank is not zero.")
        name, first = in_words(query.of, {}), tables[0].contents.columns[0]
        row = "" if name == first.name else shortened(first.texts[first.cells[query.row]], 60)
        return cell, ", ".join(filter(None, [name, row])), ""
