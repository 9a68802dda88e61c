"""What is being pulled or built, for the page and the terminal."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

Say = Callable[[str], None]

_log = logging.getLogger("dabhand.progress")


class Progress:
    def __init__(self) -> None:
        self._lines: dict[object, str] = {}

    @property
    def text(self) -> str | None:
        return " ".join(list(self._lines.values())) or None

    @contextmanager
    def line(self) -> Iterator[Say]:
        key = object()
        try:
            yield partial(self._say, key)
        finally:
            self._lines.pop(key, None)

    def _say(self, key: object, text: str) -> None:
        if self._lines.get(key) != text:
            self._lines[key] = text
            _log.info(text)
