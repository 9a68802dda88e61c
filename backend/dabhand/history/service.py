"""Finding a person's runs, and saying what each was."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, or_, select, tuple_
from sqlalchemy.orm import Session, aliased

from dabhand.accounts.caller import Caller
from dabhand.conversations.mentions import gist
from dabhand.conversations.search import words_of
from dabhand.conversations.tables import ConversationRow, FoldedRow, MessageRow
from dabhand.history.schemas import ListedRun, RunSearch
from dabhand.runs.scheduled import SCHEDULE
from dabhand.runs.tables import RunRow, own_run
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.uses import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.wording import shortened

_TITLE_LENGTH = 140

_Reply, _Asked = aliased(MessageRow), aliased(MessageRow)
_SKILL = RunRow.request["skill"].as_string()
_IS_SCHEDULED = RunRow.request[SCHEDULE].as_string().is_not(None)
_IS_REPLAY = RunRow.kind == "replay"
_REPLAYED = RunRow.request["run"].as_string()
_RUNS = (
    select(
        RunRow.id,
        RunRow.conversation,
        _Reply.id.label("message"),
        RunRow.kind,
        RunRow.status,
        RunRow.created_at.label("started_at"),
        RunRow.ended_at,
        _IS_SCHEDULED.label("is_scheduled"),
        _REPLAYED.label("replay_of"),
        _SKILL.label("skill"),
        func.substr(_Asked.text, 1, 1000).label("asked"),
    )
    .join(_Reply, _Reply.run == RunRow.id)
    .join(_Asked, _Asked.id == _Reply.parent)
)
_USED = select(UseRow.run, SnapshotRow.name).join(SnapshotRow, SnapshotRow.digest == UseRow.digest)


class History:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def find(self, caller: Caller, search: RunSearch) -> list[ListedRun]:
        """Latest first. Skills' tests and other trials are left out."""
        with self._db.read(caller.workspace) as session:
            query = (
                _RUNS.join(ConversationRow, ConversationRow.id == RunRow.conversation)
                .where(
                    RunRow.user == caller.user,
                    ~ConversationRow.is_aside | _IS_SCHEDULED | _IS_REPLAY,
                )
                .where(*_conditions(session, caller, search))
                .order_by(RunRow.created_at.desc(), RunRow.id.desc())
            )
            return _listed(session, query.limit(search.limit))

    @threaded
    def get(self, caller: Caller, run: str) -> ListedRun:
        with self._db.read(caller.workspace) as session:
            own_run(session, caller, run)
            return _listed(session, _RUNS.where(RunRow.id == run))[0]


def _conditions(
    session: Session, caller: Caller, search: RunSearch
) -> Iterator[ColumnElement[bool]]:
    if search.status:
        yield RunRow.status.in_(search.status)
    if search.kind:
        yield _IS_SCHEDULED if search.kind == "scheduled" else RunRow.kind == search.kind
    if search.skill:
        yield or_(
            _SKILL.is_not_distinct_from(search.skill), _used(SnapshotRow.name == search.skill)
        )
    if search.before:
        last = own_run(session, caller, search.before)
        yield tuple_(RunRow.created_at, RunRow.id) < (last.created_at, last.id)
    for word in words_of(search.q):
        said = exists().where(
            FoldedRow.conversation == RunRow.conversation,
            FoldedRow.message.in_([_Asked.id, _Reply.id]),
            FoldedRow.text.contains(word, autoescape=True),
        )
        yield said | _used(SnapshotRow.name.contains(word, autoescape=True))


def _used(skill: ColumnElement[bool]) -> ColumnElement[bool]:
    return _USED.where(UseRow.run == RunRow.id, skill).exists()


def _listed(session: Session, query: Select[*tuple[Any, ...]]) -> list[ListedRun]:
    rows = session.execute(query).all()
    skills = defaultdict(list, {row.id: [row.skill] for row in rows if row.skill})
    used = _USED.where(UseRow.run.in_([row.id for row in rows])).order_by(SnapshotRow.name)
    for run, name in session.execute(used):
        if name not in skills[run]:
            skills[run].append(name)
    return [
        ListedRun(
            **row._asdict(),
            title=shortened(" ".join(gist(row.asked).split()), _TITLE_LENGTH),
            skills=skills[row.id],
        )
        for row in rows
    ]
