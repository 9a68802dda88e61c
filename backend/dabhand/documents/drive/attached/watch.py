"""Noticing changes by looking again, since a network share tells nobody of them."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dabhand.documents.drive.attached.folder import AttachedFolder

_QUICK_SECONDS = 0.5
_MOST_WAIT_SECONDS = 2.0
_LEAST_REST_SECONDS = 5.0
_REST_FOR_EACH_SECOND_OF_WORK = 20
_log = logging.getLogger(__name__)


class Watch:
    """It has a thread of its own, because a share that has gone away can block one for good."""

    def __init__(self, folder: AttachedFolder) -> None:
        self._folder = folder
        self._wanted = threading.Event()
        self._next_look = threading.Event()
        self._is_quick = True
        self._is_stopped = False

    @contextmanager
    def running(self) -> Iterator[None]:
        threading.Thread(target=self._keep_looking, daemon=True).start()
        try:
            yield
        finally:
            self._is_stopped = True
            self._wanted.set()

    def catch_up(self) -> None:
        """Have the folder looked at now, if that is quick. A large one keeps its own pace."""
        if self._is_quick:
            look = self._next_look
            self._wanted.set()
            if not look.wait(_MOST_WAIT_SECONDS):
                self._is_quick = False

    def _keep_looking(self) -> None:
        while not self._is_stopped:
            self._wanted.clear()
            look, self._next_look = self._next_look, threading.Event()
            started = time.monotonic()
            try:
                self._folder.survey()
            except Exception:
                _log.exception("The attached folder %r could not be listed.", self._folder.name)
            took = time.monotonic() - started
            self._is_quick = took < _QUICK_SECONDS
            look.set()
            self._wanted.wait(max(_LEAST_REST_SECONDS, took * _REST_FOR_EACH_SECOND_OF_WORK))
