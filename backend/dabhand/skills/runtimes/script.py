"""`python`, `node`, `shell` and `wasm`: code in a sandbox, with its arguments on standard input."""

import json
from dataclasses import replace
from typing import Any

from dabhand.errors import BadInput
from dabhand.sandbox.tools import can_be_passed
from dabhand.skills.arguments import as_text
from dabhand.skills.interpreters import job_for
from dabhand.skills.runtimes.tool import SkillTool
from dabhand.skills.script_result import ScriptRan
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call
from dabhand.tools.schema_tool import Given


class ScriptTool(SkillTool[ScriptRan]):
    result = ScriptRan
    is_repeatable = True
    keeps_references = True

    def __init__(self, skill: Skill, skills: Skills, scripts: Scripts) -> None:
        super().__init__(skill, skills)
        self._scripts = scripts

    async def _run(self, call: Call, snapshot: Snapshot, values: dict[str, Any]) -> ScriptRan:
        declared = snapshot.skill.declared
        path = f"{snapshot.bundle.folder}/{snapshot.path_of(declared.entry)}"
        job = replace(
            job_for(declared.runtime_type, path),
            stdin=json.dumps(values, ensure_ascii=False),
            environment=_variables(values) if declared.runtime_type == "shell" else {},
        )
        return await self._scripts.run(call, snapshot, job, None, [path, values])

    def done(self, arguments: Given, result: ScriptRan) -> str:
        return result.summary(f"Ran the skill “{self._skill.title}”")


def _variables(values: dict[str, Any]) -> dict[str, str]:
    """A shell cannot read JSON. In a variable, a value is never taken for a command."""
    texts = {name: as_text(value) for name, value in values.items()}
    for name, text in texts.items():
        if not can_be_passed(text):
            raise BadInput(f"`{name}` is over 120 kB or holds a NUL. Put it in a file.")
    return {f"ARG_{name.upper()}": text for name, text in texts.items()}
