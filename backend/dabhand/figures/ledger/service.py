"""A conversation's figures. Recording one that is already there gives the one that is there."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import QueryableAttribute, Session

from dabhand.errors import BadInput, NotFound
from dabhand.figures.ledger.figure import Entry, Figure, digest_of
from dabhand.figures.ledger.tables import FigureRow
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand.wording import listed, shortened
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula

_BATCH = 5000  # Databases cap the parameters of one query.


class Ledger:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def all(self, run: RunContext) -> dict[str, Figure]:
        query = select(FigureRow).filter_by(conversation=run.conversation)
        with self._db.read(run.caller.workspace) as session:
            figures = map(Figure.model_validate, session.scalars(query.order_by(FigureRow.number)))
            return {figure.id: figure for figure in figures}

    @threaded
    def get(self, run: RunContext, ids: Collection[str]) -> dict[str, Figure]:
        numbers = [int(id[1:]) for id in ids if re.fullmatch(r"f\d{1,9}", id)]
        with self._db.read(run.caller.workspace) as session:
            rows = _rows_with(session, run, FigureRow.number, numbers)
            found = {figure.id: figure for figure in map(Figure.model_validate, rows)}
        require_known(ids, found)
        return found

    @threaded
    def record(self, run: RunContext, entries: Sequence[Entry]) -> list[Figure]:
        here = FigureRow.conversation == run.conversation
        with self._db.write(run.caller.workspace) as session:
            last = session.scalar(select(func.max(FigureRow.number)).where(here)) or 0
            keys = [entry.key for entry in entries]
            rows = {row.key: row for row in _rows_with(session, run, FigureRow.key, keys)}
            for entry in entries:
                if entry.key not in rows:
                    last += 1
                    row = FigureRow(
                        conversation=run.conversation, number=last, **entry.model_dump()
                    )
                    session.add(rows.setdefault(entry.key, row))
        return [Figure.model_validate(rows[entry.key]) for entry in entries]

    async def adopt(
        self, run: RunContext, ids: Collection[str], theirs: Mapping[str, Figure]
    ) -> dict[str, Figure]:
        """Record figures of another ledger, with all that was read from the files behind them.

        Gives this ledger's figure for each of their ids.
        """
        needed = _reached(ids, theirs)
        files = {source.sha256 for id in needed if (source := theirs[id].source)}
        read = [f for f in theirs.values() if f.source and f.source.sha256 in files]
        recorded = await self.record(run, [Entry.model_validate(dict(figure)) for figure in read])
        ours = {figure.id: own for figure, own in zip(read, recorded, strict=True)}
        # A formula's operands always come before it.
        for figure in theirs.values():
            if figure.formula and figure.id in needed:
                entry = Entry(**{**dict(figure), "formula": _renumbered(figure.formula, ours)})
                (ours[figure.id],) = await self.record(run, [entry])
        return ours

    async def compute(
        self, run: RunContext, formula: Formula, label: str, by_model: bool
    ) -> Figure:
        """Work a formula out from the ledger's own rows, whatever its sender made of it."""
        try:
            leaves = list(formulas.leaves(formula))
            operands = await self.get(run, {text for kind, text in leaves if kind == "figure"})
            if not operands:
                raise BadFormula("A figure must be computed from at least one other figure.")
            value = formulas.evaluate(formula, lambda id: operands[id].scalar)
        except BadFormula as error:
            raise BadInput(str(error)) from None
        typed = {text for kind, text in leaves if kind == "constant" and by_model}
        typed |= {text for operand in operands.values() for text in operand.typed_by_model}
        entry = Entry(
            key=digest_of([_by_key(formula, operands), sorted(typed)]),
            kind="computed",
            type="number",
            label=shortened(label, 200),
            value=f"{value:f}",
            formula=formula,
            typed_by_model=sorted(typed),
        )
        return (await self.record(run, [entry]))[0]


def require_known(ids: Collection[str], figures: Mapping[str, Figure]) -> None:
    if unknown := sorted(shortened(id, 20) for id in set(ids) - figures.keys()):
        raise NotFound(
            f"The ledger has no figure {listed(unknown)}. "
            "Use only references that extract or dabhand_kit.figures gave you."
        )


def foundations(ids: Collection[str], figures: Mapping[str, Figure]) -> list[Figure]:
    """The extracted figures that these rest on, in the order that they were read."""
    reached = _reached(ids, figures)
    return [figure for id, figure in figures.items() if id in reached and figure.source]


def _reached(ids: Collection[str], figures: Mapping[str, Figure]) -> set[str]:
    reached, waiting = set(ids), list(ids)
    while waiting:
        if formula := figures[waiting.pop()].formula:
            operands = {id for kind, id in formulas.leaves(formula) if kind == "figure"}
            waiting += operands - reached
            reached |= operands
    return reached


def _renumbered(formula: Formula, ours: Mapping[str, Figure]) -> Formula:
    match formula:
        case ["figure", id]:
            return ["figure", ours[id].id]
        case ["constant", _]:
            return formula
    return [formula[0], *(_renumbered(operand, ours) for operand in formula[1:])]


def _rows_with(
    session: Session, run: RunContext, column: QueryableAttribute[Any], values: Sequence[object]
) -> Iterator[FigureRow]:
    query = select(FigureRow).filter_by(conversation=run.conversation)
    for start in range(0, len(values), _BATCH):
        yield from session.scalars(query.where(column.in_(values[start : start + _BATCH])))


def _by_key(formula: Formula, operands: Mapping[str, Figure]) -> object:
    match formula:
        case ["figure", id]:
            return operands[id].key
        case ["constant", _]:
            return formula
    return [formula[0], *(_by_key(operand, operands) for operand in formula[1:])]
