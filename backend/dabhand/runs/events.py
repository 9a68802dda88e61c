"""Writing a run's events in batches, and following them as they are written."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import replace

from ag_ui.core import BaseEvent, TextMessageContentEvent

from dabhand.runs.schemas import Tokens
from dabhand.runs.store import RunStore
from dabhand.runs.tables import RunRow


class EventLog:
    def __init__(self, store: RunStore) -> None:
        self._store = store
        self._followers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def follow(self, workspace: str, run: str, after: int) -> AsyncIterator[tuple[int, str]]:
        """Every numbered event past `after`, until the run ends."""
        news = asyncio.Event()
        self._followers[run].add(news)
        try:
            while True:
                news.clear()
                events, ended = await self._store.events(workspace, run, after)
                for number, data in events:
                    yield number, data
                    after = number
                if ended:
                    return
                await news.wait()
        finally:
            self._followers[run].discard(news)
            if not self._followers[run]:
                del self._followers[run]

    async def append(
        self, workspace: str, run: str, events: list[BaseEvent], tokens: Tokens | None
    ) -> None:
        await self._store.append(workspace, run, events, tokens)
        self.wake(run)

    def wake(self, run: str) -> None:
        for news in self._followers.get(run, ()):
            news.set()


class EventWriter:
    """The first event is written at once. Those that arrive meanwhile make the next batch."""

    def __init__(self, log: EventLog, row: RunRow) -> None:
        self._log = log
        self._workspace = row.workspace
        self._run = row.id
        self.tokens = Tokens(row.input_tokens, row.output_tokens, row.cached_tokens)
        self._stored_tokens = replace(self.tokens)
        self._batch: list[BaseEvent] = []
        self._writing: asyncio.Task[None] | None = None

    def emit(self, event: BaseEvent) -> None:
        match self._batch[-1:], event:
            case [TextMessageContentEvent() as last], TextMessageContentEvent() if (
                last.message_id == event.message_id
            ):
                last.delta += event.delta
            case _:
                self._batch.append(event)
        # One that failed stays, for `flush` to raise.
        if self._writing is None or (self._writing.done() and not self._writing.exception()):
            self._writing = asyncio.create_task(self._write())

    async def flush(self) -> None:
        if self._writing:
            await self._writing
        await self._write()

    async def _write(self) -> None:
        while self._batch or self.tokens != self._stored_tokens:
            batch, self._batch = self._batch, []
            news = replace(self.tokens) if self.tokens != self._stored_tokens else None
            await self._log.append(self._workspace, self._run, batch, news)
            self._stored_tokens = news or self._stored_tokens
