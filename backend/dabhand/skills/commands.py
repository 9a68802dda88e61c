"""Running code that the model wrote for a skill."""

from dataclasses import replace

from dabhand.conversations.files import ConversationFiles
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Job, Outcome
from dabhand.skills.foreign.commands import with_full_paths
from dabhand.skills.foreign.hints import with_hints
from dabhand.skills.packages.venvs import without_venv
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.tools.call import Call


class Commands:
    def __init__(self, skills: Skills, scripts: Scripts, files: ConversationFiles) -> None:
        self._skills = skills
        self._scripts = scripts
        self._files = files

    async def consequences(self, run: RunContext, skill: str) -> list[str]:
        return await self._skills.consequences(run, skill)

    async def run(self, call: Call, skill: str, job: Job, timeout: float | None) -> Outcome:
        """Only an import's commands were written for another machine, and so are adapted."""
        run = call.run
        snapshot = await self._skills.snapshot(run, skill)
        code = job.target
        if snapshot.grants and job.kind == "program":
            own = {file.path for file in await self._files.all(run.caller, run.conversation)}
            *options, command = job.arguments
            code = with_full_paths(without_venv(command), snapshot, own)
            job = replace(job, arguments=[*options, code])
        outcome = await self._scripts.run_for_the_model(call, snapshot, job, timeout)
        return with_hints(outcome, snapshot, code)
