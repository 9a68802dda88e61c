"""What a replay takes over from the original run: its tools as they were, and its files."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from dabhand.errors import Conflict
from dabhand.registry.service import Registry
from dabhand.replay.recording import Recording, files_after
from dabhand.runs.context import RunContext
from dabhand.runs.tape import LENT, OUTSIDE
from dabhand.skills.runtimes.script import ScriptTool
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import threaded
from dabhand.tools.gate import Gate
from dabhand.tools.records import CallRow
from dabhand.tools.tool import AnyTool
from dabhand.wording import listed

_NOT_SANDBOXED = ("prompt", "function", "mcp")


@dataclass(frozen=True)
class Cast:
    named: dict[str, AnyTool | None]
    """Every tool that the replay may meet: as it was, or else as it is, unless it has gone."""
    again: dict[str, AnyTool]
    """By call id, for each call that is to run again."""


class Originals:
    def __init__(
        self, skills: Skills, scripts: Scripts, registry: Registry, gate: Gate, blobs: Blobs
    ) -> None:
        self._gate = gate
        self._skills = skills
        self._scripts = scripts
        self._registry = registry
        self._blobs = blobs

    async def cast(self, run: RunContext, recording: Recording) -> Cast:
        """It makes sure, too, of every stored file that the replay is going to need."""
        await self._require_sound({*_skill_files(recording)})
        # Any other of today's tools may not be what went by its name then.
        sure = await self._script_tools(run, recording) | self._gate.registered(run.caller)
        cast = Cast(dict.fromkeys(call.tool for call in recording.calls), {})
        cast.named.update(await self._gate.known(run.caller))
        for call in recording.calls:
            tool = sure.get(call.tool)
            if call.id in recording.modules:
                tool = await self._registry.as_it_ran(run.caller, call.run, call.id)
            if tool:
                cast.named[call.tool] = tool
            if tool and _can_run_again(call, tool):
                cast.again[call.id] = tool
        await self._require_sound({*_given_files(recording, cast.again)})
        return cast

    async def _script_tools(self, run: RunContext, recording: Recording) -> dict[str, AnyTool]:
        used = [(await self._skills.snapshot(run, name)).skill for name in recording.skills]
        return {
            skill.tool_name: ScriptTool(skill, self._skills, self._scripts)
            for skill in used
            if skill.declared.runtime_type not in _NOT_SANDBOXED
        }

    @threaded
    def _require_sound(self, files: Collection[tuple[str, Blob]]) -> None:
        if lost := sorted({f"'{path}'" for path, blob in files if not self._blobs.is_sound(blob)}):
            raise Conflict(
                f"This run cannot be replayed: the stored copy of {listed(lost)} is missing or "
                "damaged. Restore the folder `blobs` in Dabhand's home from a backup."
            )


def _can_run_again(call: CallRow, tool: AnyTool) -> bool:
    """One that was refused, rejected, stopped or out of time has nothing to repeat."""
    has_raised = tool.origin.kind == "python" and (call.usage or {}).get("cpu_seconds") is not None
    is_whole = call.ended_at is not None and (call.error is None or has_raised)
    return tool.is_repeatable and is_whole and OUTSIDE not in (call.tape or {})


def _skill_files(recording: Recording) -> Iterator[tuple[str, Blob]]:
    for copy in recording.skills.values():
        for path, (sha256, size, _) in copy.files.items():
            yield f"{copy.name}/{path}", Blob(sha256, size)


def _given_files(recording: Recording, again: Collection[str]) -> Iterator[tuple[str, Blob]]:
    """All that the replay will not make for itself."""
    began = recording.began
    for file in files_after(one for one in recording.changes if one.at <= began).values():
        yield file.path, file.blob
    for change in recording.changes:
        if change.at > began and not (change.call in again and change.origin == "made"):
            yield from change.written.items()
    for call in recording.calls:
        yield from ((path, Blob(*blob)) for path, blob in (call.tape or {}).get(LENT, {}).items())
