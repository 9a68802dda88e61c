"""The rows of a workspace's decisions, and of what each conversation has read."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, or_, select

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound
from dabhand.figures.review.decision import Decision
from dabhand.figures.review.pile import Pile
from dabhand.figures.review.tables import DecisionRow, PileRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def about(self, caller: Caller, hashes: Collection[str], run: str = "") -> list[Decision]:
        """Those about these contents, those made on that run, and all labels. Oldest first."""
        wanted = or_(DecisionRow.sha256.in_({*hashes, ""}), DecisionRow.run == run)
        with self._db.read(caller.workspace) as session:
            found = _in_order(session.scalars(select(DecisionRow).where(wanted)).all())
        return [one for one in found if one.lasting or one.run == run]

    @threaded
    def lasting(self, caller: Caller) -> list[Decision]:
        with self._db.read(caller.workspace) as session:
            found = _in_order(session.scalars(select(DecisionRow)).all())
        return [one for one in found if one.lasting]

    @threaded
    def add(self, caller: Caller, decisions: Sequence[Decision]) -> None:
        related = or_(
            DecisionRow.sha256.in_({_hash_of(one) for one in decisions}),
            DecisionRow.run.in_({one.run for one in decisions}),
        )
        with self._db.write(caller.workspace) as session:
            earlier = _in_order(session.scalars(select(DecisionRow).where(related)).all())
            stale = [old.id for old in earlier if any(new.replaces(old) for new in decisions)]
            session.execute(delete(DecisionRow).where(DecisionRow.id.in_(stale)))
            session.add_all(
                DecisionRow(
                    id=one.id,
                    sha256=_hash_of(one),
                    run=one.run,
                    user=caller.user,
                    content=one.model_dump(mode="json"),
                )
                for one in decisions
            )

    @threaded
    def remove(self, caller: Caller, id: str) -> Decision:
        with self._db.write(caller.workspace) as session:
            if (row := session.scalar(select(DecisionRow).filter_by(id=id))) is None:
                raise NotFound("There is no such decision. It may have been undone already.")
            session.delete(row)
            return Decision.model_validate(row.content)

    @threaded
    def keep(self, caller: Caller, conversation: str, pile: Pile, is_fresh: bool = True) -> None:
        row = PileRow(conversation=conversation, key=pile.key, content=pile.model_dump(mode="json"))
        if is_fresh:
            row.read_at = now()
        with self._db.write(caller.workspace) as session:
            session.merge(row)

    @threaded
    def piles(self, caller: Caller, conversation: str) -> list[Pile]:
        """The latest first."""
        query = select(PileRow).filter_by(conversation=conversation)
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(query.order_by(PileRow.read_at.desc()))
            return [Pile.model_validate(row.content) for row in rows]


def _hash_of(decision: Decision) -> str:
    return "" if decision.kind == "label" else decision.subjects[0].sha256 or decision.run


def _in_order(rows: Sequence[DecisionRow]) -> list[Decision]:
    decisions = (Decision.model_validate(row.content) for row in rows)
    return sorted(decisions, key=lambda one: (one.at, one.words))
