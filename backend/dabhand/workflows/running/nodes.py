"""The state of each node of a workflow's graph, as events of its run."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from dabhand.runs.context import RunContext
from dabhand.tools.call import Rejected, Stopped
from dabhand.workflows.language.syntax import Part, Step

_LINGER_SECONDS = 0.1
_LASTING = ("failed", "review")
"""The rounds that are stopped because of one that ended so do not hide it."""


class NeedsReview(Exception):
    """A step has sent something to review, and the workflow goes no further."""


@dataclass
class _Node:
    """In a parallel loop, it is at work in several rounds at once."""

    working: int = 0
    waiting: int = 0
    ended: str = "skipped"
    counts: Counter[str] = field(default_factory=Counter)
    states: set[str] = field(default_factory=set)
    shown: dict[str, Any] | None = None

    @property
    def state(self) -> str:
        if self.ended in _LASTING or not self.working:
            return self.ended
        return "waiting" if self.waiting else "running"


class Nodes:
    def __init__(self, run: RunContext, is_shown: bool) -> None:
        """A called skill's are not shown: it is one node in its caller's graph."""
        self._run = run
        self._is_shown = is_shown
        self._nodes: defaultdict[str, _Node] = defaultdict(_Node)
        self._changed: dict[str, _Node] = {}
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def working(self, part: Part) -> Iterator[None]:
        node, ended = self._nodes[part.id], "done"
        node.working += 1
        self._show(part)
        try:
            yield
            node.counts["times_done"] += 1
        except BaseException as error:
            ended = _state_after(error, part)
            raise
        finally:
            node.working -= 1
            node.ended = node.ended if node.ended in _LASTING else ended
            self._show(part)

    @contextmanager
    def waiting(self, part: Part) -> Iterator[None]:
        self._nodes[part.id].waiting += 1
        self._show(part)
        try:
            yield
        finally:
            self._nodes[part.id].waiting -= 1
            self._show(part)

    def count(self, part: Part, **more: int) -> None:
        self._nodes[part.id].counts.update(more)
        self._show(part)

    def pass_over(self, parts: Iterable[Part]) -> None:
        """One that ran in another round keeps its state."""
        for part in parts:
            self._show(part)

    def flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        changed, self._changed, self._timer = self._changed, {}, None
        for id, node in changed.items():
            content = {"node": id, "state": node.state, "times_done": 0, **node.counts}
            if content != node.shown and not self._run.will_resume():
                node.shown = content
                self._run.show("node", id, content)

    def _show(self, part: Part) -> None:
        """A state that it has been in before can wait, or a quick loop would flood the log."""
        if not self._is_shown:
            return
        node = self._changed[part.id] = self._nodes[part.id]
        if node.state not in node.states:
            node.states.add(node.state)
            self.flush()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.flush)


def _state_after(error: BaseException, part: Part) -> str:
    if isinstance(error, NeedsReview) and isinstance(part, Step):
        return "review"
    is_no_fault = isinstance(error, asyncio.CancelledError | Stopped | Rejected | NeedsReview)
    return "stopped" if is_no_fault else "failed"
