"""Running a skill's own code: in a sandbox of that version's own, with its capabilities."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from dabhand.conversations.paths import is_within
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Access, Author, Job
from dabhand.sandbox.protocol import Bundle
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.access import SkillAccess
from dabhand.skills.approvals import Approvals
from dabhand.skills.drive_changes import DriveChanges, Finished
from dabhand.skills.script_result import ScriptRan, read_outcome
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call

RUNTIMES = {
    ".py": "python",
    ".sh": "shell",
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
    **dict.fromkeys((".wasm", ".wat"), "wasm"),
}


def runtime_of(path: str) -> str | None:
    return RUNTIMES.get(PurePosixPath(path).suffix.lower())


def job_for(runtime_type: str, path: str, words: Sequence[str] = ()) -> Job:
    match runtime_type:
        case "python":
            return Job("script", path, words)
        case "wasm":
            return Job("wasm", path, words)
    return Job("program", "node" if runtime_type == "node" else "bash", [path, *words])


class Scripts:
    def __init__(
        self,
        skills: Skills,
        approvals: Approvals,
        access: SkillAccess,
        changes: DriveChanges,
        sandboxes: Sandboxes,
    ) -> None:
        self._skills = skills
        self._approvals = approvals
        self._access = access
        self._changes = changes
        self._sandboxes = sandboxes

    async def run(
        self, call: Call, snapshot: Snapshot, job: Job, timeout: float | None, task: object
    ) -> ScriptRan:
        """What it sends to review replaces what an earlier call for the same `task` sent."""
        run, skill, bundle = call.run, snapshot.skill, snapshot.bundle
        wish = skill.declared.sandbox
        seconds = self._sandboxes.allowance.seconds(timeout, wish)
        await self._approvals.require(run, snapshot)
        access = await self._access.lend(run.caller, skill)
        # The model writes in the working folder, so `python -c` must not import from there.
        guard = {"PYTHONSAFEPATH": "1"} if skill.declared.asks else {}
        job = replace(
            job,
            seconds=seconds,
            bundle=bundle,
            wish=wish,
            access=access,
            environment={**job.environment, **guard},
        )
        author = Author(bundle.digest, skill.name)
        script = await self._once(call, author, job)
        refused = await self._access.refused(run.caller, skill, script.outcome)
        outcome = await self._changes.save(call, skill, script)
        outcome = replace(outcome, stderr=_warnings(skill, access) + outcome.stderr)
        result, verdict = read_outcome(await self._sandboxes.deny(run, author, outcome, refused))
        if verdict.review is not None:
            await run.set_review(json.dumps(task), verdict.review, set(verdict.cleared))
        return result

    async def _once(self, call: Call, author: Author, job: Job) -> Finished:
        if call.kept:
            return Finished.model_validate(call.kept)
        if job.access.hosts:
            await call.going_outside()
        return Finished.of(await self._sandboxes.run(call.run, author, job), job.access)

    async def bundle(self, run: RunContext, name: str) -> Bundle:
        """For the model's code. Only a stranger's image needs approval, since nothing is lent."""
        snapshot = await self._skills.snapshot(run, name)
        if snapshot.skill.declared.foreign_image:
            await self._approvals.require(run, snapshot)
        return snapshot.bundle

    async def expect(self, run: RunContext, snapshot: Snapshot) -> None:
        """Warm a sandbox for a skill that the pool's would not suit."""
        if await self._approvals.state(run.caller.workspace, snapshot) == "approved":
            self._sandboxes.expect(snapshot.skill.declared.sandbox, snapshot.bundle.image)


def _warnings(skill: Skill, access: Access) -> str:
    """What may have made a script that went well come out wrong."""
    warnings = [
        f"The drive has no files in '{folder}'. Check its spelling and capitals.\n"
        for folder in skill.declared.capabilities.drive.read
        if not any(is_within(path, folder) for path in access.lent)
    ]
    if skill.fault:
        warnings.append(f"SKILL.md has a fault on line {skill.fault.line}. {skill.fault}\n")
    return "".join(warnings)
