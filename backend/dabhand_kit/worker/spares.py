"""Keeping one spare process ready, forked after the imports that its job is likely to want."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import chdir, contextmanager

from dabhand_kit.worker import limits
from dabhand_kit.worker.call import bury_all
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.cost import Cost
from dabhand_kit.worker.foresight import foreseen, worth_keeping
from dabhand_kit.worker.frames import Header
from dabhand_kit.worker.spare import Spare
from dabhand_kit.worker.warm import warm_up


class Spares:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._ready: Spare | None = None
        self._missed: list[str] = []
        self._tried: set[str] = set()

    def warm(self, modules: Collection[str]) -> Spare:
        if self._ready:
            self._ready.discard()
        self._tried.update(modules)
        with chdir("/"):  # A matplotlibrc among the files must not outlast them.
            warm_up(modules)
        limits.idle_bytes.cache_clear()
        limits.idle_bytes()
        self._ready = Spare(self._channel)
        return self._ready

    @contextmanager
    def one_for(self, job: Header) -> Iterator[Spare]:
        wanted = self._new([*self._missed, *foreseen(job)])
        spare = self._ready if self._ready and not wanted else self.warm(wanted)
        yield spare
        bury_all(Cost())
        # They wait for the next call, since there may be none.
        self._missed = self._new(worth_keeping(spare.missed))
        self._ready = None if self._missed else Spare(self._channel)

    def _new(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in self._tried and not _is_imported(name)]


def _is_imported(name: str) -> bool:
    package, _, member = name.rpartition(".")
    return name in sys.modules or hasattr(sys.modules.get(package), member)
