"""What a replay takes over from the original run: its tools as they were, and its files."""

from collections.abc import Collection, Iterator, Mapping, Sequence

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
from dabhand.tools.records import CallRow, Record
from dabhand.tools.tool import AnyTool
from dabhand.wording import listed

_NOT_SANDBOXED = ("prompt", "function", "mcp")


class Originals:
    def __init__(self, skills: Skills, scripts: Scripts, registry: Registry, blobs: Blobs) -> None:
        self._skills = skills
        self._scripts = scripts
        self._registry = registry
        self._blobs = blobs

    async def tools(
        self,
        run: RunContext,
        recording: Recording,
        records: Sequence[Record],
        todays: Mapping[str, AnyTool],
    ) -> dict[str, AnyTool]:
        """By call id, for each tool that is still to be had in the version that ran."""
        named: dict[str, AnyTool] = {}
        for name in recording.skills:
            skill = (await self._skills.snapshot(run, name)).skill
            if skill.declared.runtime_type not in _NOT_SANDBOXED:
                named[skill.tool_name] = ScriptTool(skill, self._skills, self._scripts)
        named |= {name: tool for name, tool in todays.items() if tool.origin.kind == "built_in"}
        found: dict[str, AnyTool] = {}
        for record in records:
            tool = named.get(record.tool)
            if record.id in recording.modules:
                tool = await self._registry.as_it_ran(run.caller, recording.run.id, record.id)
            if tool:
                found[record.id] = tool
        return found

    @threaded
    def require_sound(self, files: Collection[tuple[str, Blob]]) -> None:
        if lost := sorted({f"'{path}'" for path, blob in files if not self._blobs.is_sound(blob)}):
            raise Conflict(
                f"This run cannot be replayed: the stored copy of {listed(lost)} is missing or "
                "damaged. Restore the folder `blobs` in Dabhand's home from a backup."
            )


def can_run_again(call: CallRow, tool: AnyTool) -> bool:
    """One that was refused, rejected, stopped or out of time has nothing to repeat."""
    has_raised = tool.origin.kind == "python" and (call.usage or {}).get("cpu_seconds") is not None
    is_whole = call.ended_at is not None and (call.error is None or has_raised)
    return tool.is_repeatable and is_whole and OUTSIDE not in (call.tape or {})


def skill_files(recording: Recording) -> set[tuple[str, Blob]]:
    return {
        (f"{copy.name}/{path}", Blob(sha256, size))
        for copy in recording.skills.values()
        for path, (sha256, size, _) in copy.files.items()
    }


def given_files(
    recording: Recording, records: Sequence[Record], again: Collection[str]
) -> Iterator[tuple[str, Blob]]:
    """All that the replay will not make for itself."""
    began = records[0].started_at if records else recording.run.created_at
    for file in files_after(one for one in recording.changes if one.at <= began).values():
        yield file.path, file.blob
    for change in recording.changes:
        if change.at > began and not (change.call in again and change.origin == "made"):
            yield from change.written.items()
    for record in records:
        yield from ((path, Blob(*blob)) for path, blob in (record.tape or {}).get(LENT, {}).items())
