"""The tool `run_script`."""

from pathlib import PurePosixPath

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.sandbox.tools import Seconds
from dabhand.skills.interpreters import job_of_script
from dabhand.skills.locating import locate
from dabhand.skills.script_result import ScriptRan
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Tool

Word = str | int | float


class Script(Arguments):
    skill: str
    script: str
    """Within the skill's folder, such as scripts/total.py."""
    args: list[Word] = Field(default_factory=list)
    options: dict[str, bool | Word | list[Word] | None] = Field(default_factory=dict)
    """{"month": "2026-11"} is passed as --month=2026-11. A list repeats the option."""
    timeout: Seconds = None

    def command_line(self) -> list[str]:
        words = []
        for name, value in self.options.items():
            for one in value if isinstance(value, list) else [value]:
                if one is not None and one is not False:
                    words.append(f"--{name.lstrip('-')}" + ("" if one is True else f"={one}"))
        return [*map(str, self.args), *words]


class RunScript(Tool[Script, ScriptRan]):
    """Run one of a skill's scripts (.py, .sh, .js or .wasm) among the conversation's files.

    Only a script that is run this way gets the network, drive folders and secrets of its skill.
    Exit code 3 means that something needs a person's review.
    """

    name = "run_script"
    permissions = ("code", "filesystem:read", "filesystem:write")
    grant = Grant.USE_SKILLS
    arguments = Script
    result = ScriptRan
    is_repeatable = True
    keeps_references = True

    def __init__(self, skills: Skills, scripts: Scripts) -> None:
        self._skills = skills
        self._scripts = scripts

    async def consequences(self, call: Call, arguments: Script) -> list[str]:
        return await self._skills.consequences(call.run, arguments.skill)

    async def run(self, call: Call, arguments: Script) -> ScriptRan:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        script = await locate(self._skills, call.run, snapshot, arguments.script)
        words = arguments.command_line()
        words = words if call.by_workflow else [*map(snapshot.resolve, words)]
        job = job_of_script(snapshot, script, words)
        # Running it again on the same files, with other options, is a second thought.
        task = [f"{snapshot.bundle.folder}/{script}", arguments.args]
        return await self._scripts.run(call, snapshot, job, arguments.timeout, task)

    def doing(self, arguments: Script) -> str:
        return f"Running the skill's “{PurePosixPath(arguments.script).stem}” step"

    def done(self, arguments: Script, result: ScriptRan) -> str:
        return result.summary(f"Ran the skill's “{PurePosixPath(arguments.script).stem}” step")
