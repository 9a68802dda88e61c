"""Looking at one attached folder's skills again and again, as the drive does at its files."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from anyio import move_on_after, to_thread

from dabhand.skills.attached.reading import Reader, Sight

_QUICK_SECONDS = 0.5
_MOST_WAITED_FOR = 50
"""Scanning more skills than this may take longer than a page should wait."""
_MOST_WAIT_SECONDS = 20.0
_LEAST_REST_SECONDS = 1.0
_MOST_REST_SECONDS = 10.0
_REST_FOR_EACH_SECOND_OF_WORK = 20
_SECOND_LOOK_SECONDS = 0.5
_log = logging.getLogger(__name__)


class Watch:
    def __init__(self, reader: Reader, seen: Callable[[], Awaitable[None]]) -> None:
        self._reader = reader
        self._seen = seen
        self.sight: Sight | None = None
        """None until the first look, and while the folder cannot be seen."""
        self.trouble: str | None = None
        self._wanted = asyncio.Event()
        self._next_look = self._first_look = asyncio.Event()
        self._is_quick = True

    async def catch_up(self) -> None:
        """Have it looked at now, if that is quick. A large or a stalled one keeps its own pace."""
        if not self._is_quick:
            return
        look = self._next_look if self._first_look.is_set() else self._first_look
        self._wanted.set()
        with move_on_after(_MOST_WAIT_SECONDS):
            await look.wait()
        if not look.is_set():
            self._is_quick = False

    async def keep_looking(self) -> None:
        while True:
            self._wanted.clear()
            look, self._next_look, took = self._next_look, asyncio.Event(), 0.0
            try:
                took = await self._look()
                if self._is_large:
                    self._is_quick = False
                    look.set()
                await self._seen()
            except Exception:
                _log.exception("The skills in an attached folder could not be read.")
                took = 1.0
            self._is_quick = took < _QUICK_SECONDS and not self._is_large
            look.set()
            rest = min(
                max(_LEAST_REST_SECONDS, took * _REST_FOR_EACH_SECOND_OF_WORK), _MOST_REST_SECONDS
            )
            with move_on_after(rest):
                await self._wanted.wait()

    @property
    def _is_large(self) -> bool:
        return bool(self.sight and len(self.sight.skills) > _MOST_WAITED_FOR)

    async def _look(self) -> float:
        """Gives the time that it took."""
        # A share that has gone away can block a thread for good, so it is one that may be left.
        look = partial(to_thread.run_sync, self._reader.look, abandon_on_cancel=True)
        started = time.monotonic()
        try:
            sight, took = await look(), time.monotonic() - started
            if self.sight and self.sight.skills.keys() - sight.skills.keys():
                # Git and some editors take a file away for a moment, and its approval would go too.
                await asyncio.sleep(_SECOND_LOOK_SECONDS)
                sight = await look()
        except OSError as error:
            self.sight, self.trouble = None, error.strerror
            return time.monotonic() - started
        self.sight, self.trouble = sight, None
        return took
