"""Which steps need not wait for their turn."""

from collections.abc import Mapping, Set

from dabhand.tools.tool import AnyTool, Result
from dabhand.workflows.language.syntax import (
    Approval,
    Branch,
    Case,
    If,
    Loop,
    Part,
    Step,
    Workflow,
    expressions_of,
    names_set,
    references,
    uses_of,
    within,
)

HeadStarts = Mapping[str, Set[str]]
"""For each independent step, the statements of its own block that it does wait for."""


def head_starts(workflow: Workflow, tools: Mapping[str, AnyTool]) -> HeadStarts:
    body, waits = workflow.body, {}
    inner = (part.body for part in within(*body) if isinstance(part, Case | Loop | Branch))
    for block in (body, *inner):
        setters: dict[str, str] = {}
        gate: set[str] = set()
        sent: set[str] = set()
        for one in block:
            if isinstance(one, Step) and all(t and t.is_independent for t in _used(one, tools)):
                names = {reference.name for reference in references(*expressions_of(one))}
                waits[one.id] = gate | {setters[name] for name in names if name in setters}
                # What it fetches may be what an earlier step has changed.
                waits[one.id] |= sent if _goes_online(one, tools) else set()
            elif any(_goes_online(part, tools) for part in within(one)):
                sent = {one.id}
            if any(_decides(part, tools) for part in within(one)):
                gate = {one.id}
            setters |= dict.fromkeys(names_set(one), one.id)
    return waits


def _decides(part: Part, tools: Mapping[str, AnyTool]) -> bool:
    """Whether what follows is to be done at all."""
    if not isinstance(part, Step):
        return isinstance(part, Approval | If)
    return any(
        tool is None or tool.result.stops_for_review is not Result.stops_for_review
        for tool in _used(part, tools)
    )


def _goes_online(part: Part, tools: Mapping[str, AnyTool]) -> bool:
    used = filter(None, _used(part, tools)) if isinstance(part, Step) else ()
    return any(word.startswith("network") for tool in used for word in tool.permissions)


def _used(step: Step, tools: Mapping[str, AnyTool]) -> list[AnyTool | None]:
    """None for a skill, which may do anything."""
    return [tools.get(use.name) if use.kind == "tool" else None for use in uses_of(step)]
