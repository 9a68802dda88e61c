"""Shipments that wait while a person chooses what to take from them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict, NotFound
from dabhand.skills.intake.shipment import Shipment
from dabhand.skills.library.offers import ImportProgress
from dabhand.storage.rows import new_id

_SECONDS = 30 * 60
_MOST_EACH = 20


@dataclass
class Waiting:
    caller: Caller
    shipment: Shipment
    progress: ImportProgress = field(default_factory=lambda: ImportProgress(done=0, total=0))
    is_in_use: bool = False


class Desk:
    def __init__(self) -> None:
        self._waiting: dict[str, Waiting] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for id in list(self._waiting):
                self._clear(id)

    def put(self, caller: Caller, shipment: Shipment) -> str:
        theirs = [id for id, one in self._waiting.items() if one.caller == caller]
        for oldest in theirs[: 1 - _MOST_EACH]:
            self._clear(oldest)
        self._waiting[id := new_id()] = Waiting(caller, shipment)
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
