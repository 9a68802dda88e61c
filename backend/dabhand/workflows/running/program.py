"""A workflow that is ready to run, and what one run shares with the skills that it calls."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from dabhand.figures.ledger.figure import Figure
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.tool import AnyTool
from dabhand.workflows.language.syntax import Workflow
from dabhand.workflows.running.limits import Limits
from dabhand.workflows.running.order import HeadStarts, head_starts


@dataclass(frozen=True)
class Program:
    snapshot: Snapshot
    workflow: Workflow
    tools: Mapping[str, AnyTool]
    granted_tools: frozenset[str] | None
    """None unless it is an import."""

    def grants_under(self, callers: frozenset[str] | None) -> frozenset[str] | None:
        """An import gains nothing by calling another skill, or by being called."""
        limits = [one for one in (callers, self.granted_tools) if one is not None]
        return frozenset.intersection(*limits) if limits else None

    @cached_property
    def head_starts(self) -> HeadStarts:
        return head_starts(self.workflow, self.tools)


@dataclass(frozen=True)
class Shared:
    programs: dict[str, Program] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
