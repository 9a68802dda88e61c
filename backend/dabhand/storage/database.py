"""Sessions, each confined to one workspace. This is the only place that applies that scope."""

import asyncio
import functools
import sqlite3
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, Executable, QueuePool, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import LoaderCriteriaOption, ORMExecuteState, Session, with_loader_criteria

from dabhand.errors import NeedsOperator
from dabhand.storage.rows import InWorkspace

P = ParamSpec("P")
T = TypeVar("T")


def threaded(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Make blocking work awaitable.

    A whole transaction runs in one thread, so cancelling its caller cannot leave it half done.
    """

    @functools.wraps(function)
    async def in_thread(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(function, *args, **kwargs)

    return in_thread


def uninterrupted(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """As `threaded`, but a caller that is cancelled meanwhile still waits for the work to end."""

    @functools.wraps(function)
    async def in_thread(*args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        work = loop.run_in_executor(None, functools.partial(function, *args, **kwargs))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            await asyncio.wait([work])
            raise

    return in_thread


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def connect(url: str | URL) -> Engine:
    engine = create_engine(url, poolclass=QueuePool, max_overflow=-1)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "busy_timeout=30000",
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=1",
    ):
        connection.execute(f"PRAGMA {pragma}")


class _WorkspaceSession(Session):
    pass


_confined: WeakKeyDictionary[Executable, dict[str, Executable]] = WeakKeyDictionary()
"""So that a statement that is built once is also prepared once, for each workspace."""


@event.listens_for(_WorkspaceSession, "do_orm_execute")
def _confine(state: ORMExecuteState) -> None:
    if not state.is_insert:
        workspace, versions = (
            state.session.info["workspace"],
            _confined.setdefault(state.statement, {}),
        )
        if workspace not in versions:
            versions[workspace] = state.statement.options(_scope_of(workspace))
        state.statement = versions[workspace]


@functools.lru_cache(maxsize=1024)
def _scope_of(workspace: str) -> LoaderCriteriaOption:
    return with_loader_criteria(
        InWorkspace, lambda row: row.workspace == workspace, include_aliases=True
    )


@event.listens_for(_WorkspaceSession, "before_attach")
def _stamp(session: Session, row: InWorkspace) -> None:
    row.workspace = session.info["workspace"]


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            self.engine = connect(url)
        except (ArgumentError, ImportError) as error:
            raise NeedsOperator(f"DABHAND_DATABASE_URL cannot be used: {error}") from None
        # SQLite takes one writer at a time. Queueing here is quicker than its own sleep and retry.
        self._writer: AbstractContextManager[object] = (
            threading.Lock() if self.engine.dialect.name == "sqlite" else nullcontext()
        )

    @contextmanager
    def read(self, workspace: str) -> Iterator[Session]:
        info = {"workspace": workspace}
        with _WorkspaceSession(self.engine, info=info, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self, workspace: str) -> Iterator[Session]:
        with self._writer, self.read(workspace) as session, session.begin():
            yield session

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "dabhand.storage:migrations")
        try:
            with self.engine.begin() as connection:
                if connection.dialect.name == "sqlite":
                    # Python's driver begins no transaction for a change of schema by itself.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError as error:
            raise NeedsOperator(
                f"The database was written by a newer Dabhand ({error}). Upgrade this one."
            ) from None
        except DBAPIError as error:
            raise NeedsOperator(
                f"The database at {self.engine.url} cannot be opened: {error.orig}. "
                "Check DABHAND_DATABASE_URL and DABHAND_HOME."
            ) from None
