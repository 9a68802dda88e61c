"""The tool `run_script`."""

import json
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from dabhand.accounts.caller import Grant
from dabhand.errors import BadInput
from dabhand.runs.schemas import ReviewItem
from dabhand.sandbox.jobs import Author, Job
from dabhand.sandbox.service import Sandboxes
from dabhand.sandbox.tools import Ran, Seconds, ran
from dabhand.skills.service import Skills
from dabhand.skills.tools import path_in
from dabhand.text import well_formed
from dabhand.tools.tool import Arguments, Call, Tool
from dabhand.wording import shortened
from dabhand_kit.script import NEEDS_REVIEW

Word = str | int | float


class _Verdict(BaseModel):
    """The keys that `dabhand_kit.script.finish` adds to a script's own."""

    did: str = ""
    review: list[ReviewItem] | None = None
    cleared: list[str] = []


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


class ScriptRan(Ran):
    data: dict[str, Any] | None
    """What it printed, if that was one JSON object."""
    did: str
    review: list[ReviewItem]

    @property
    def stops_for_review(self) -> bool:
        return self.exit_code == NEEDS_REVIEW and bool(self.review)

    @property
    def failure(self) -> str | None:
        return None if self.stops_for_review else super().failure

    def for_model(self) -> dict[str, Any]:
        repeated = {"did", "stdout"} if self.data is not None else {"did"}
        return {key: value for key, value in super().for_model().items() if key not in repeated}


class RunScript(Tool[Script, ScriptRan]):
    """Run one of a skill's scripts (.py or .sh) in a sandbox, among the conversation's files.

    Exit code 3 means that something needs a person's review.
    """

    name = "run_script"
    grant = Grant.USE_SKILLS
    arguments = Script
    result = ScriptRan

    def __init__(self, skills: Skills, sandboxes: Sandboxes) -> None:
        self._skills = skills
        self._sandboxes = sandboxes

    async def run(self, call: Call, arguments: Script) -> ScriptRan:
        snapshot = await self._skills.snapshot(call.run, arguments.skill)
        bundle = snapshot.bundle
        path = f"{bundle.folder}/{path_in(snapshot, arguments.script)}"
        words = [snapshot.resolve(word) for word in arguments.command_line()]
        seconds = self._sandboxes.allowance.seconds(arguments.timeout)
        if path.endswith(".py"):
            job = Job("script", path, words, seconds, bundle=bundle)
        elif path.endswith(".sh"):
            job = Job("program", "bash", [path, *words], seconds, bundle=bundle)
        else:
            raise BadInput(f"'{arguments.script}' cannot be run: only .py and .sh scripts can.")
        outcome = await self._sandboxes.run(call.run, Author(bundle.digest, bundle.name), job)
        data = _object_in(outcome.stdout)
        verdict = _verdict_in(data)
        if verdict.review is not None:
            # Running it again on the same files, with other options, is a second thought.
            by = json.dumps([path, arguments.args])
            await call.run.set_review(by, verdict.review, set(verdict.cleared))
        return ScriptRan(
            **ran(outcome).model_dump(),
            data=data and {k: v for k, v in data.items() if k not in verdict.model_fields_set},
            did=shortened(verdict.did, 200),
            review=verdict.review or [],
        )

    def doing(self, arguments: Script) -> str:
        return f"Running the skill's “{PurePosixPath(arguments.script).stem}” step"

    def done(self, arguments: Script, result: ScriptRan) -> str:
        if result.did and not result.failure:
            return result.did
        return result.summary(f"Ran the skill's “{PurePosixPath(arguments.script).stem}” step")


def _object_in(stdout: str) -> dict[str, Any] | None:
    try:
        data = well_formed(json.loads(stdout, parse_constant=lambda _: None))
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _verdict_in(data: dict[str, Any] | None) -> _Verdict:
    try:
        return _Verdict.model_validate(data)
    except ValidationError:
        return _Verdict()
