"""Which line of the skill is behind what is happening, and writing it down."""

import inspect
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from dabhand_kit.trial import log

_OURS = str(Path(__file__).parents[1])
_STANDARD = str(Path(inspect.__file__).parent)
_ITS_OWN = ("/skills/", "/tmp/", "/conversation/")
_PYTHON = (f"{sys.prefix}/", f"{sys.base_prefix}/")
"""Under bubblewrap it keeps its place on the host, which may be in /tmp."""
_WITHOUT_A_FILE = ("<string>", "<stdin>")
_noted: set[log.Event] = set()
_thread = threading.local()


def callers() -> Iterator[FrameType]:
    """Nearest first, without the watchers' own."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        name = frame.f_code.co_filename
        if name.endswith("/trial/running.py"):
            return
        if not name.startswith(_OURS):
            yield frame


def is_the_skills(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    return name in _WITHOUT_A_FILE or (name.startswith(_ITS_OWN) and not name.startswith(_PYTHON))


def asked_by_skill() -> bool:
    """Itself, or through the standard library. Otherwise it is some package's own affair."""
    for frame in callers():
        name = frame.f_code.co_filename
        if "-packages/" in name or not name.startswith((_STANDARD, "<frozen")):
            return is_the_skills(frame)
    return False


def is_watching() -> bool:
    return not getattr(_thread, "is_aside", False)


@contextmanager
def aside() -> Iterator[None]:
    """What a watcher does meanwhile is not put down to the script."""
    before, _thread.is_aside = not is_watching(), True
    try:
        yield
    finally:
        _thread.is_aside = before


def note(kind: str, target: str | bytes) -> None:
    with aside():
        places = ((one.f_code.co_filename, one.f_lineno) for one in callers())
        file, line = next((one for one in places if one[0].startswith("/skills/")), (None, None))
        if (event := log.Event(kind, os.fsdecode(target), file, line)) not in _noted:
            _noted.add(event)
            log.write(event)
