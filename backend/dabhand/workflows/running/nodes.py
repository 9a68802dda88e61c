"""The state of each node of a workflow's graph, as events of its run."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from dabhand.runs.context import RunContext
from dabhand.tools.call import Stopped
from dabhand.workflows.language.syntax import Part


class NeedsReview(Exception):
    """A step has sent something to review, and the workflow goes no further."""


@dataclass
class _Node:
    """In a parallel loop, it is at work in several rounds at once."""

    working: int = 0
    waiting: int = 0
    times_done: int = 0
    ended: str = "skipped"

    @property
    def state(self) -> str:
        if self.ended == "failed" or not self.working:
            return self.ended
        return "waiting" if self.waiting else "running"


class Nodes:
    def __init__(self, run: RunContext, is_shown: bool) -> None:
        """A called skill's are not shown: it is one node in its caller's graph."""
        self._run = run
        self._is_shown = is_shown
        self._nodes: defaultdict[str, _Node] = defaultdict(_Node)
        self._shown: dict[str, dict[str, Any]] = {}

    @contextmanager
    def working(self, part: Part) -> Iterator[None]:
        node, ended = self._nodes[part.id], "done"
        node.working += 1
        self._show(part)
        try:
            yield
            node.times_done += 1
        except (asyncio.CancelledError, Stopped):
            ended = "skipped"
            raise
        except Exception as error:
            ended = "done" if isinstance(error, NeedsReview) else "failed"
            raise
        finally:
            node.working -= 1
            node.ended = "failed" if node.ended == "failed" else ended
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

    def pass_over(self, parts: Iterable[Part]) -> None:
        """One that ran in another round keeps its state."""
        for part in parts:
            self._show(part)

    def _show(self, part: Part) -> None:
        node = self._nodes[part.id]
        content = {"node": part.id, "state": node.state, "times_done": node.times_done}
        if self._is_shown and content != self._shown.get(part.id) and not self._run.will_resume():
            self._shown[part.id] = content
            self._run.show("node", part.id, content)
