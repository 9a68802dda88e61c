"""Running a skill's scripts with nothing granted, to see what they reach for."""

import json
import time
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from dabhand.sandbox.jobs import Job, Outcome
from dabhand.sandbox.protocol import OUR_IMAGES
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.arguments import Argument, as_text
from dabhand.skills.inspection.report import Trial
from dabhand.skills.inspection.trial_log import Plan, ScriptLog, Tried
from dabhand.skills.snapshot import Snapshot
from dabhand.wording import listed, visible
from dabhand_kit.trial.stand_ins import STAND_IN, value_for

_MOST_SCRIPTS = 10
_SECONDS = 20
_SECONDS_A_SCRIPT = 6
_SECONDS_TO_REPORT = 5
_MOST_INSTRUCTIONS = 300_000
_VALUES = {"integer": 1, "number": 1, "boolean": False, "list": [], "object": {}}

Reply = TypeVar("Reply", bound=BaseModel)


class Trials:
    def __init__(self, sandboxes: Sandboxes) -> None:
        self._sandboxes = sandboxes

    async def run(self, workspace: str, snapshot: Snapshot) -> Trial:
        """Raises `NoSandbox`. Whatever the skill does, the rest is in the answer."""
        declared, image = snapshot.skill.declared, snapshot.bundle.image
        bundle = replace(snapshot.bundle, image=image if image in OUR_IMAGES else None)
        tried: list[Tried] = []

        def job(target: str, **request: object) -> Job:
            return Job(
                "kit",
                f"trial.{target}",
                seconds=_SECONDS_A_SCRIPT + _SECONDS_TO_REPORT,
                bundle=bundle,
                environment=snapshot.variables,
                stdin=json.dumps(request),
            )

        with self._sandboxes.apart(bundle.image) as run:
            text = snapshot.instructions[:_MOST_INSTRUCTIONS]
            entry = snapshot.file_at(declared.entry_file or ""), declared.runtime_type
            about = {"instructions": text, "files": list(bundle.files), "entry": entry}
            planned = await run(job("planning:plan", most=_MOST_SCRIPTS, **about))
            if (plan := _read(planned, Plan)) is None:
                return Trial(scripts=[], reaches=[], notes=["Its scripts could not be listed."])
            deadline = time.monotonic() + _SECONDS
            for script in plan.scripts:
                if (seconds := min(_SECONDS_A_SCRIPT, deadline - time.monotonic())) < 1:
                    break
                given = _given(declared.arguments or {}) if script.is_entry else {}
                outcome = await run(job("running:run", **dict(script), seconds=seconds, **given))
                tried.append(Tried(script.path, _read(outcome, ScriptLog), outcome, bundle.files))
        return Trial(
            scripts=[one.report for one in tried],
            reaches=list(dict.fromkeys(reach for one in tried for reach in one.reaches)),
            notes=_notes(snapshot, plan, tried),
        )


def _read(outcome: Outcome, kind: type[Reply]) -> Reply | None:
    try:
        return kind.model_validate_json(outcome.stdout)
    except ValidationError:
        return None


def _given(arguments: dict[str, Argument]) -> dict[str, Any]:
    """What a skill that is a tool is called with."""
    values = {name: _value(name, argument) for name, argument in arguments.items()}
    variables = {f"ARG_{name.upper()}": as_text(value) for name, value in values.items()}
    return {"stdin": json.dumps(values), "variables": variables}


def _value(name: str, argument: Argument) -> object:
    if argument.default is not None or argument.enum:
        return argument.convert(argument.enum[0] if argument.default is None else argument.default)
    if argument.type == "file":
        return f"{STAND_IN}.txt"
    return _VALUES.get(argument.type, value_for(name))


def _notes(snapshot: Snapshot, plan: Plan, tried: list[Tried]) -> list[str]:
    kinds = {attempt.kind for one in tried for attempt in one.report.attempts}
    left = [*map(visible, [*(script.path for script in plan.scripts[len(tried) :]), *plan.left])]
    others = [*map(visible, plan.cannot_run)]
    notes = [
        (not tried and not left, "It has no Python, shell or Node script to run."),
        (left, f"There was no time for {listed(left)}."),
        (others, f"A trial cannot run {listed(others)}."),
        ("package" in kinds, "Missing packages were only imitated, so what they do was not seen."),
        ("host" in kinds, "Every connection was refused, so a script may want more than it shows."),
        (snapshot.skill.declared.foreign_image, "It ran in Dabhand's image, and not in its own."),
        (tried, "The inputs were made up, and a script can tell that it is on trial."),
    ]
    return [note for applies, note in notes if applies]
