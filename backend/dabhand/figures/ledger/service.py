"""A conversation's figures. Recording one that is already there gives the one that is there."""

import re
import threading
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import QueryableAttribute, Session

from dabhand.errors import NotFound
from dabhand.figures.ledger.figure import Entry, Figure, computed
from dabhand.figures.ledger.tables import FigureRow
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand.wording import listed, shortened
from dabhand_kit import formulas
from dabhand_kit.formulas import Formula

_BATCH = 5000  # Databases cap the parameters of one query.
_MOST_HELD = 8
_MOST_NOTES = 3


class Ledger:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._held: dict[tuple[str, str], dict[str, Figure]] = {}
        self._holding = threading.Lock()

    @threaded
    def all(self, run: RunContext) -> dict[str, Figure]:
        """A ledger only ever grows, so only its new rows are read."""
        key = run.caller.workspace, run.conversation
        query = select(FigureRow).filter_by(conversation=run.conversation)
        with self._holding, self._db.read(run.caller.workspace) as session:
            held = self._held[key] = self._held.pop(key, {})
            new = query.where(FigureRow.number > len(held)).order_by(FigureRow.number)
            held |= {f.id: f for f in map(Figure.model_validate, session.scalars(new))}
            if len(self._held) > _MOST_HELD:
                del self._held[next(iter(self._held))]
            return held.copy()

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
        if not entries:
            return []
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
        needed = reached(ids, theirs)
        files = {source.sha256 for id in needed if (source := theirs[id].source)}
        read = {f.id for f in theirs.values() if f.source and f.source.sha256 in files}
        needed |= reached(read, theirs)
        ours: dict[str, Figure] = {}
        waiting: dict[str, Entry] = {}

        async def enter() -> None:
            ours.update(zip(waiting, await self.record(run, [*waiting.values()]), strict=True))
            waiting.clear()

        def renumbered(kind: str, text: str) -> Formula:
            return [kind, ours[text].id if kind == "figure" else text]

        # A formula's operands always come before it.
        for figure in sorted(map(theirs.__getitem__, needed), key=_read_first):
            if not waiting.keys().isdisjoint(figure.operands):
                await enter()
            formula = figure.formula and formulas.rewritten(figure.formula, renumbered)
            waiting[figure.id] = Entry(**{**dict(figure), "formula": formula})
        await enter()
        return ours

    async def compute(
        self, run: RunContext, formula: Formula, label: str, by_model: bool
    ) -> Figure:
        """For the server's own formulas. Those from a sandbox go through the `Calculator`."""
        leaves = [*formulas.leaves(formula)]
        operands = await self.get(run, {text for kind, text in leaves if kind == "figure"})
        value = formulas.evaluate(formula, lambda id: operands[id].scalar)
        typed = {text for kind, text in leaves if kind == "constant" and by_model}
        return (await self.record(run, [computed(formula, operands, value, label, typed)]))[0]


def require_known(ids: Collection[str], figures: Mapping[str, Figure]) -> None:
    if unknown := sorted(shortened(id, 20) for id in set(ids) if id not in figures):
        raise NotFound(
            f"The ledger has no figure {listed(unknown)}. "
            "Use only references that extract or dabhand_kit.figures gave you."
        )


def foundations(ids: Collection[str], figures: Mapping[str, Figure]) -> list[Figure]:
    """The extracted figures and source tables that these rest on, in the order of their reading."""
    return [figure for figure in beneath(ids, figures) if figure.source]


def left_out(ids: Collection[str], figures: Mapping[str, Figure]) -> list[str]:
    """A few sentences on the figures, among these and beneath them, that pass over blank cells."""
    notes = [figure.note for figure in beneath(ids, figures) if figure.note]
    if len(notes) <= _MOST_NOTES + 1:
        return notes
    more = f"{len(notes) - _MOST_NOTES:,} more figures leave out blank cells, as their trails say."
    return [*notes[:_MOST_NOTES], more]


def beneath(
    ids: Collection[str], figures: Mapping[str, Figure], known: Container[str] = ()
) -> list[Figure]:
    """These and all that they rest on, each after its operands. It stops at those `known`."""
    return sorted((figures[id] for id in reached(ids, figures, known)), key=lambda one: one.number)


def reached(
    ids: Collection[str], figures: Mapping[str, Figure], known: Container[str] = ()
) -> set[str]:
    found, waiting = set[str](), list(ids)
    while waiting:
        if (id := waiting.pop()) not in found and id not in known:
            found.add(id)
            waiting += figures[id].operands
    return found


def _read_first(figure: Figure) -> tuple[bool, int]:
    return bool(figure.formula), figure.number


def _rows_with(
    session: Session, run: RunContext, column: QueryableAttribute[Any], values: Sequence[object]
) -> Iterator[FigureRow]:
    query = select(FigureRow).filter_by(conversation=run.conversation)
    for start in range(0, len(values), _BATCH):
        yield from session.scalars(query.where(column.in_(values[start : start + _BATCH])))
