"""Shipments that wait while a person chooses what to take from them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict, NotFound
from dabhand.skills.intake.shipment import Shipment
from dabhand.skills.library.offers import ImportProgress, Taken
from dabhand.storage.rows import new_id

_SECONDS = 30 * 60
_MOST_EACH = 20


@dataclass
class Waiting:
    caller: Caller
    shipment: Shipment
    updating: str | None = None
    """The imported skill that it was fetched for."""
    progress: ImportProgress = field(default_factory=lambda: ImportProgress(done=0, total=0))
    is_in_use: bool = False


class Desk:
    def __init__(self) -> None:
        self._waiting: dict[str, Waiting] = {}
        self._last_taken: dict[Caller, tuple[str, ImportProgress]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for id in list(self._waiting):
                self._clear(id)

    def put(self, waiting: Waiting) -> str:
        theirs = [id for id, one in self._waiting.items() if one.caller == waiting.caller]
        for oldest in theirs[: 1 - _MOST_EACH]:
            self._clear(oldest)
        self._waiting[id := new_id()] = waiting
        asyncio.get_running_loop().call_later(_SECONDS, self._expire, id)
        return id

    def get(self, caller: Caller, id: str) -> Waiting:
        if (waiting := self._waiting.get(id)) and waiting.caller == caller:
            return waiting
        raise NotFound("This import is over, or was left for too long. Start it again.")

    @contextmanager
    def using(self, caller: Caller, id: str) -> Iterator[Waiting]:
        if (waiting := self.get(caller, id)).is_in_use:
            raise Conflict("This import is already under way.")
        waiting.is_in_use = True
        try:
            yield waiting
        finally:
            waiting.is_in_use = False

    def progress(self, caller: Caller, id: str) -> ImportProgress:
        if (last := self._last_taken.get(caller)) and last[0] == id:
            return last[1]
        waiting = self.get(caller, id)
        return waiting.progress.model_copy(update={"is_under_way": waiting.is_in_use})

    def finish(self, caller: Caller, id: str, taken: Taken) -> None:
        progress = self.get(caller, id).progress
        self._last_taken[caller] = id, progress.model_copy(update={"taken": taken})
        self._clear(id)

    def drop(self, caller: Caller, id: str) -> None:
        self.get(caller, id)
        self._clear(id)

    def _expire(self, id: str) -> None:
        self._clear(id)
        if id in self._waiting:
            asyncio.get_running_loop().call_later(_SECONDS, self._expire, id)

    def _clear(self, id: str) -> None:
        if (waiting := self._waiting.get(id)) and not waiting.is_in_use:
            self._waiting.pop(id).shipment.close()
