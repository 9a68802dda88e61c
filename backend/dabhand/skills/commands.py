"""Running code that the model wrote for a skill."""

import re
from dataclasses import replace

from dabhand.conversations.files import ConversationFiles
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Job, Outcome
from dabhand.skills.foreign.commands import with_full_paths
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call

_WRONG_PLACE = re.compile("No such file or directory|Read-only file system|Cannot find module")


class Commands:
    def __init__(self, skills: Skills, scripts: Scripts, files: ConversationFiles) -> None:
        self._skills = skills
        self._scripts = scripts
        self._files = files

    async def consequences(self, run: RunContext, skill: str) -> list[str]:
        return await self._skills.consequences(run, skill)

    async def run(self, call: Call, skill: str, job: Job, timeout: float | None) -> Outcome:
        run = call.run
        snapshot = await self._skills.snapshot(run, skill)
        if job.kind == "program":
            own = {file.path for file in await self._files.all(run.caller, run.conversation)}
            *options, command = job.arguments
            job = replace(job, arguments=[*options, with_full_paths(command, snapshot, own)])
        outcome = await self._scripts.run_for_the_model(call, snapshot, job, timeout)
        if snapshot.grants and outcome.exit_code and _WRONG_PLACE.search(outcome.stderr[-2000:]):
            return replace(outcome, stderr=_where_things_are(snapshot) + outcome.stderr)
        return outcome


def _where_things_are(snapshot: Snapshot) -> str:
    return (
        "Code starts among the conversation's files, and must write there. The skill's files are "
        f"read-only in {snapshot.bundle.folder}: give their paths in full, and do not cd there.\n"
    )
