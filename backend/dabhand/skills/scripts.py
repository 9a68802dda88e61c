"""Running code for a skill. Any that gets its capabilities has a sandbox of its own."""

import json
from dataclasses import replace

from dabhand.conversations.paths import is_within
from dabhand.runs import tape
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import MODEL, Access, Author, Job, Outcome
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.access import SkillAccess
from dabhand.skills.approvals import Approvals
from dabhand.skills.capabilities import Capabilities
from dabhand.skills.drive_changes import DriveChanges, Finished
from dabhand.skills.foreign.hints import with_hints
from dabhand.skills.packages.layers import Layers
from dabhand.skills.script_result import ScriptRan, read_outcome
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call


class Scripts:
    def __init__(
        self,
        approvals: Approvals,
        access: SkillAccess,
        changes: DriveChanges,
        sandboxes: Sandboxes,
        layers: Layers,
    ) -> None:
        self._approvals = approvals
        self._access = access
        self._changes = changes
        self._sandboxes = sandboxes
        self._layers = layers

    async def run(
        self, call: Call, snapshot: Snapshot, job: Job, timeout: float | None, task: object
    ) -> ScriptRan:
        """What it sends to review replaces what an earlier call for the same `task` sent."""
        # The model writes in the working folder, so `python -c` must not import from there.
        guard = {"PYTHONSAFEPATH": "1"} if snapshot.skill.declared.asks else {}
        job = replace(job, environment={**job.environment, **guard})
        author = _author(snapshot, "scripts", snapshot.skill.name)
        outcome = await self._with_access(call, snapshot, author, job, timeout)
        result, verdict = read_outcome(with_hints(outcome, snapshot))
        if verdict.review is not None:
            await call.run.set_review(json.dumps(task), verdict.review, set(verdict.cleared))
        return result

    async def run_for_the_model(
        self, call: Call, snapshot: Snapshot, job: Job, timeout: float | None
    ) -> Outcome:
        """Its code gets the skill's files and packages, and more only by a person's grant."""
        grants = snapshot.grants
        if grants and grants.commands:
            author = _author(snapshot, "commands", None)
            return await self._with_access(call, snapshot, author, job, timeout)
        job = replace(job, seconds=self._sandboxes.allowance.seconds(timeout, call.seconds))
        if snapshot.skill.declared.foreign_image:
            await self._approvals.require(call.run, snapshot)
        author = replace(MODEL, grantee=snapshot.skill.name if grants else None)
        job = await self._in_skill(call, snapshot, job)
        outcome = await self._sandboxes.run(call.run, author, job)
        if not grants:
            return outcome
        refused = await self._access.refused(call.run.caller, author, Capabilities(), outcome)
        secrets = [denial for denial in refused if denial.capability == "secret"]
        return await self._sandboxes.deny(call.run, author, outcome, secrets)

    async def _with_access(
        self, call: Call, snapshot: Snapshot, author: Author, job: Job, timeout: float | None
    ) -> Outcome:
        run, skill = call.run, snapshot.skill
        wish, wanted = skill.declared.sandbox, skill.declared.capabilities
        seconds = self._sandboxes.allowance.seconds(timeout, call.seconds, wish)
        await self._approvals.require(run, snapshot)
        access = await self._access.lend(run.caller, author, wanted)
        job = replace(job, seconds=seconds, wish=wish, access=access)
        script = await self._once(call, author, await self._in_skill(call, snapshot, job))
        refused = await self._access.refused(run.caller, author, wanted, script.outcome)
        outcome = await self._changes.save(call, f"the skill “{skill.title}”", wanted.drive, script)
        outcome = replace(outcome, stderr=_warnings(skill, access) + outcome.stderr)
        return await self._sandboxes.deny(run, author, outcome, refused)

    async def _in_skill(self, call: Call, snapshot: Snapshot, job: Job) -> Job:
        environment = {**job.environment, **snapshot.variables}
        bundle = await self._layers.furnished(call, snapshot)
        return replace(job, bundle=bundle, environment=environment)

    async def _once(self, call: Call, author: Author, job: Job) -> Finished:
        if call.kept:
            tape.note(tape.OUTSIDE, True)  # What it read and reached was lost in the restart.
            return Finished.model_validate(call.kept)
        if job.access.hosts:
            await call.going_outside()
        return Finished.of(await self._sandboxes.run(call.run, author, job), job.access)

    async def expect(self, run: RunContext, snapshot: Snapshot) -> None:
        """Warm a sandbox for a skill that the pool's would not suit."""
        if await self._approvals.state(run.caller.workspace, snapshot) == "approved":
            self._sandboxes.expect(snapshot.skill.declared.sandbox, snapshot.bundle.image)


def _author(snapshot: Snapshot, kind: str, skill: str | None) -> Author:
    """A sandbox keeps what it was once given, so a change of grants means a new one."""
    if not snapshot.grants:
        return Author(snapshot.bundle.digest, skill)
    key = f"{kind} {snapshot.bundle.digest} {snapshot.grants.model_dump_json()}"
    return Author(key, skill, grantee=snapshot.skill.name)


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
