"""What a reply says about its model: that it is waiting, that another stood in."""

from collections.abc import Iterator
from contextlib import contextmanager

from dabhand.models.endpoint import Endpoint
from dabhand.models.failures import ModelFailure, duration
from dabhand.models.faults import Fault
from dabhand.runs.context import RunContext


class Notices:
    def __init__(self, run: RunContext | None) -> None:
        self._run = run
        self._waiters = 0

    @contextmanager
    def waiting(self, endpoint: Endpoint, fault: Fault, seconds: float) -> Iterator[None]:
        trouble = "is busy" if fault.kind == "limited" else "did not answer"
        text = f"{endpoint.name} {trouble}. Trying again in {duration(seconds)}…"
        self._show("waiting", text, passing=True)
        self._waiters += 1
        try:
            yield
        finally:
            self._waiters -= 1
            if not self._waiters:
                self._show("waiting", "")

    def fell_back(self, first: Endpoint, fallback: Endpoint, why: ModelFailure) -> None:
        text = f"The fallback model, {fallback.name}, stood in for {first.name}. {why}"
        self._show(f"fallback:{first.name}", text)

    def cannot_see(self, endpoint: Endpoint) -> None:
        text = f"{endpoint.name} cannot see pictures. To ask about one, choose a model that can."
        self._show("pictures", text)

    def cut_short(self, endpoint: Endpoint) -> None:
        self._show("cut", f"{endpoint.name} ran out of room before the end. Ask it to go on.")

    def _show(self, key: str, text: str, passing: bool = False) -> None:
        if self._run:
            self._run.note(key, text, passing)
