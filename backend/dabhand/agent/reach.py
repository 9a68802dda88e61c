"""What skills keep from the model in one turn.

It is worked out from the messages at each step, so it is the same after a restart.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolCall, ToolMessage

from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext
from dabhand.skills.foreign.allowed import Allowed
from dabhand.skills.foreign.calls import skill_asked_for
from dabhand.skills.foreign.names import usual_name
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.skills.tools import Activated, ActivateSkill
from dabhand.tools.tool import AnyTool


@dataclass
class Reach:
    run: RunContext
    skills: Skills
    tools: Mapping[str, AnyTool]
    listed: Sequence[AnyTool]
    """The tools that the model is told of from the start."""
    unlisted: Mapping[str, AnyTool]
    """The other tools of skills, and the one that runs a workflow, by the skill's name."""
    withheld: Set[str]
    """Skills that only a person may pick, and that none has."""
    narrowing: Set[str]
    """Imports that have `allowed-tools`."""
    _opened: dict[str, Snapshot] = field(default_factory=dict)

    def activated(self, messages: Sequence[BaseMessage], before: str | None = None) -> list[str]:
        """The skills that calls have activated, up to the call with that id. The latest is last."""
        calls = _unfailed(messages, before)
        return [name for call in calls for name in self._activated_by(call["name"], call["args"])]

    def used(self, messages: Sequence[BaseMessage]) -> list[str]:
        """The same, and those that were called as tools or whose files or scripts were used."""
        calls = ((self.tools.get(one["name"]), one["args"]) for one in _unfailed(messages))
        called = (_skill_of(tool, given) for tool, given in calls if tool)
        return [*self.activated(messages), *filter(None, called)]

    async def snapshots(self, names: Sequence[str]) -> list[Snapshot]:
        for name in set(names).difference(self._opened, self.withheld):
            with suppress(DabhandError):  # It has gone since.
                self._opened[name] = await self.skills.snapshot(self.run, name)
        return [self._opened[name] for name in names if name in self._opened]

    async def offered(self, active: Sequence[str]) -> list[AnyTool]:
        """A skill that is a tool, and was not listed, is offered once it has been activated."""
        opened = (self.unlisted[name] for name in active if name in self.unlisted)
        tools = dict.fromkeys((*self.listed, *opened))
        lists = [*map(Allowed, await self._limiting(active))]
        return [tool for tool in tools if not lists or any(one.offers(tool) for one in lists)]

    async def refusal(self, active: Sequence[str], name: str, given: dict[str, Any]) -> str | None:
        if not (tool := self.tools.get(name)):
            # An MCP server may have listed its tools since the turn began.
            is_late = "__" in name and await self._limiting(active)
            return (
                f"{name} is not among the tools that the active skills allow." if is_late else None
            )
        if (skill := _skill_of(tool, given)) in self.withheld:
            return f"The skill {skill} is used only when the user asks for it, with /{skill}."
        limiting = await self._limiting(active)
        if not limiting or any(Allowed(one).permits(tool, given) for one in limiting):
            return None
        first = next(one for one in limiting if one.allowed_tools)
        what = "that command" if name == "run_shell" else name
        return (
            f"The skill {first.skill.name} allows only {Allowed(first).in_words}. So {what} cannot "
            "be used in this reply. Go on without it, or tell the user to ask for that separately."
        )

    async def _limiting(self, active: Sequence[str]) -> list[Snapshot]:
        """All the active skills, if any of them has a list. A call needs the leave of one."""
        if self.narrowing.isdisjoint(active):
            return []
        snapshots = await self.snapshots(list(dict.fromkeys(active)))
        return snapshots if any(one.allowed_tools for one in snapshots) else []

    def _activated_by(self, name: str, given: dict[str, Any]) -> Iterator[str]:
        if tool := self.tools.get(name):
            skill = _skill_of(tool, given) if tool.result is Activated else None
        else:
            skill = skill_asked_for(given) if usual_name(name) == "Skill" else None
        if skill:
            yield skill


def _unfailed(messages: Sequence[BaseMessage], before: str | None = None) -> Iterator[ToolCall]:
    results = (message for message in messages if isinstance(message, ToolMessage))
    failed = {result.tool_call_id for result in results if result.text.startswith("Error:")}
    calls = (call for m in messages if isinstance(m, AIMessage) for call in m.tool_calls)
    earlier = takewhile(lambda call: before is None or call["id"] != before, calls)
    return (call for call in earlier if call["id"] not in failed)


def _skill_of(tool: AnyTool, given: dict[str, Any]) -> str | None:
    if tool.origin.kind != "built_in":
        return tool.origin.name if tool.origin.kind == "skill" else None
    name = given.get("name" if tool.name == ActivateSkill.name else "skill")
    return name if isinstance(name, str) else None
