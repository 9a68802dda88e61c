"""The tools that a person who approves an import is asked to grant to its workflow."""

from contextlib import suppress

from dabhand.accounts.caller import Caller
from dabhand.errors import DabhandError
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.gate import Gate
from dabhand.workflows.language.syntax import Step, Use, uses_of, within
from dabhand.workflows.opening import source_in, source_of, unchecked


async def tools_to_grant(
    skills: Skills, gate: Gate, caller: Caller, snapshot: Snapshot
) -> list[str]:
    """With those of the skills that it calls, since its grants hold for their steps too."""
    seen: set[str] = set()
    tools: set[str] = set()
    waiting: list[Use] = []
    with suppress(DabhandError):  # Its page says why a workflow is broken.
        waiting += await _uses_in(source_in(snapshot))
    while waiting:
        if (use := waiting.pop()).kind == "tool":
            tools.add(use.name)
        elif use.skill not in seen:
            seen.add(use.skill)
            with suppress(DabhandError):
                waiting += await _uses_in(source_of(await skills.find(caller, use.skill)))
    known = await gate.known(caller, " ".join(tools)) if tools else {}
    return sorted(name for name in tools & known.keys() if known[name].needs_granting)


async def _uses_in(source: str) -> list[Use]:
    parts = within(*(await unchecked(source)).workflow.body)
    return [use for part in parts if isinstance(part, Step) for use in uses_of(part)]
