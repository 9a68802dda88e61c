"""Writing a run's events in batches, and following them as they are written."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from ag_ui.core import BaseEvent, TextMessageContentEvent

from dabhand.runs.schemas import Tokens
from dabhand.runs.store import Numbered, RunStore
from dabhand.runs.tables import RunRow

_LINGER_SECONDS = 0.02


class EventLog:
    def __init__(self, store: RunStore) -> None:
        self._store = store
        self._followers: defaultdict[str, set[asyncio.Queue[Numbered | None]]] = defaultdict(set)

    async def follow(self, workspace: str, run: str, after: int) -> AsyncIterator[tuple[int, str]]:
        """Every numbered event past `after`, until the run ends."""
        news: asyncio.Queue[Numbered | None] = asyncio.Queue()
        self._followers[run].add(news)
        try:
            events, ended = None, False
            while True:
                if events is None:
                    events, ended = await self._store.events(workspace, run, after)
                for number, data in events:
                    if number > after:
                        yield number, data
                        after = number
                if ended:
                    return
                events = await news.get()
        finally:
            self._followers[run].discard(news)
            if not self._followers[run]:
                del self._followers[run]

    async def append(
        self, workspace: str, run: str, events: list[BaseEvent], tokens: Tokens | None
    ) -> None:
        self.tell(run, await self._store.append(workspace, run, events, tokens))

    def tell(self, run: str, stored: Numbered | None = None) -> None:
        """With no events, followers look in the log for themselves."""
        for news in self._followers.get(run, ()):
            news.put_nowait(stored)


class EventWriter:
    """Words are written at once, and other events after a moment, so that they share a batch."""

    def __init__(self, log: EventLog, row: RunRow) -> None:
        self._log = log
        self._workspace = row.workspace
        self._run = row.id
        self.tokens = Tokens(row.input_tokens, row.output_tokens, row.cached_tokens)
        self._stored_tokens = replace(self.tokens)
        self._batch: list[BaseEvent] = []
        self._is_urgent = asyncio.Event()
        self._writing: asyncio.Task[None] | None = None

    def emit(self, event: BaseEvent) -> None:
        match self._batch[-1:], event:
            case [TextMessageContentEvent() as last], TextMessageContentEvent() if (
                last.message_id == event.message_id
            ):
                last.delta += event.delta
            case _:
                self._batch.append(event)
        if isinstance(event, TextMessageContentEvent):
            self._is_urgent.set()
        # One that failed stays, for `flush` to raise.
        if self._writing is None or (self._writing.done() and not self._writing.exception()):
            self._writing = asyncio.create_task(self._write_soon())

    async def flush(self) -> None:
        self._is_urgent.set()
        if self._writing:
            await asyncio.shield(self._writing)

    async def close(self) -> None:
        """Tokens may have been counted since the last event."""
        await self.flush()
        await self._write()

    async def _write_soon(self) -> None:
        while self._batch:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_SECONDS):
                    await self._is_urgent.wait()
            self._is_urgent.clear()
            await self._write()

    async def _write(self) -> None:
        batch, self._batch = self._batch, []
        tokens = replace(self.tokens) if self.tokens != self._stored_tokens else None
        if batch or tokens:
            await self._log.append(self._workspace, self._run, batch, tokens)
            self._stored_tokens = tokens or self._stored_tokens
