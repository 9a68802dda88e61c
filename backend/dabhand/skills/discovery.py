"""The skills in a folder, as they are now. Of two with one name, the first found is used.

Changes are noticed by looking again. A network share tells nobody of them, and inotify would need
a watch for each skill, which is more than many machines allow.
"""

import asyncio
import logging
import os
import threading
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from dabhand.skills.found import Catalogue
from dabhand.skills.in_folder import InFolder
from dabhand.skills.skill import Problem
from dabhand.skills.survey import Outcome, Survey

_MOST_FOR_EACH_CALL = 200
"""With more folders than this, it is looked at in the background."""
_LEAST_REST_SECONDS = 0.5
_REST_FOR_EACH_SECOND_OF_WORK = 20
_MOST_REST_SECONDS = 2.0
_IDLE_SECONDS = 120.0
"""After so long with no call the looking stops, and the next call does it."""
_log = logging.getLogger(__name__)


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._survey = Survey(path)
        self._turn = threading.Lock()
        self._outcomes: list[Outcome] = []
        self._catalogue = Catalogue({}, [])
        self._losers: dict[str, list[InFolder]] = {}
        self._top: object = None
        self._asked_at = time.monotonic()
        self._is_watched = False
        self._is_read = asyncio.Event()
        self._is_read.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._is_read.clear()
        stopping, loop = threading.Event(), asyncio.get_running_loop()
        # Not one of the pool's, since a share that has gone away can block a thread for good.
        threading.Thread(target=self._watch, args=(stopping, loop), daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    @property
    def is_reading(self) -> bool:
        return not self._is_read.is_set()

    async def read(self) -> None:
        """Wait for the first reading, without holding a thread as `catalogue` would."""
        await self._is_read.wait()

    def catalogue(self) -> Catalogue:
        """The same object while nothing has changed. It blocks."""
        self._asked_at = time.monotonic()
        if not (self._is_watched and self._wants_watching):
            self._look()
        elif self._top_now() != self._top:
            with self._turn:  # Of many callers who saw the change, only the first need look.
                if self._top_now() != self._top:
                    self._walk()
        return self._catalogue

    def losers(self) -> Mapping[str, Sequence[InFolder]]:
        """By name, those that the last catalogue passed over for another of that name."""
        return self._losers

    def _watch(self, stopping: threading.Event, loop: asyncio.AbstractEventLoop) -> None:
        rest = self._tend()
        if not stopping.is_set():
            loop.call_soon_threadsafe(self._is_read.set)
        while not stopping.wait(rest):
            rest = self._tend() if self._wants_watching else self._leave_to_callers()
        self._leave_to_callers()

    @property
    def _wants_watching(self) -> bool:
        is_in_use = time.monotonic() - self._asked_at < _IDLE_SECONDS
        return is_in_use and self._survey.size > _MOST_FOR_EACH_CALL

    def _tend(self) -> float:
        """Gives the time to rest."""
        started = time.thread_time()
        try:
            self._look()
        except Exception:
            _log.exception("The skills in %s could not be read.", self._path)
            return self._leave_to_callers()
        self._is_watched = self._wants_watching
        rest = (time.thread_time() - started) * _REST_FOR_EACH_SECOND_OF_WORK
        return min(max(rest, _LEAST_REST_SECONDS), _MOST_REST_SECONDS)

    def _leave_to_callers(self) -> float:
        self._is_watched = False
        return _LEAST_REST_SECONDS

    def _look(self) -> None:
        with self._turn:
            self._walk()

    def _walk(self) -> None:
        top, outcomes = self._top_now(), self._survey.walk()
        skills: dict[str, InFolder] = {}
        losers: dict[str, list[InFolder]] = {}
        problems = []
        for one in outcomes:
            if isinstance(one, Problem):
                problems.append(one)
            elif skills.setdefault(one.skill.name, one) is not one:
                losers.setdefault(one.skill.name, []).append(one)
            elif problem := one.problem:
                problems.append(problem)
        if (outcomes, problems) != (self._outcomes, self._catalogue.problems):
            self._catalogue, self._losers = Catalogue({**skills}, problems), losers
        self._top, self._outcomes = top, outcomes

    def _top_now(self) -> object:
        """It changes when a skill is put into the folder itself, or taken out."""
        try:
            status = os.stat(self._path)  # noqa: PTH116
        except OSError:
            return None
        return status.st_ino, status.st_ctime_ns, status.st_nlink
