"""Finding the first step in which two runs differ."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dabhand.replay.diff.counterparts import CODE, job_of, shared_job_of, that_matter
from dabhand.replay.diff.schemas import ComparedStep, StepDifference, Why
from dabhand.replay.diff.values import deep_changes, in_brief
from dabhand.replay.recording import Recording, end_of, files_after
from dabhand.runs.usage import Usage
from dabhand.skills.service import BUNDLED
from dabhand.storage.blobs import Blob
from dabhand.tools.log import entry_of
from dabhand.tools.records import CallRow
from dabhand.wording import listed, shortened
from dabhand.workflows.running.finished import RUN_WORKFLOW
from dabhand_kit.references import REFERENCE

_BY_CHANCE = re.compile(r"(?<=extracted/)[0-9a-f]{6}(?=\.json)|(?<=\]\(cite:)\w+")
_STAMPED = (".docx", ".xlsx", ".pptx", ".pdf", ".zip", ".gz", ".svg")
"""Libraries put the time in these. They are compared once they have been handed over."""
_MOST_CHANGES = 10
_SAID: dict[Why, str] = {
    "tool": "used another tool",
    "arguments": "was given something else",
    "input_files": "had other files to work on",
    "skill_version": "used another version of its skill or tool",
    "result": "gave another result",
    "files": "wrote different files",
}


@dataclass(frozen=True)
class _Step:
    recording: Recording
    call: CallRow
    number: int

    @property
    def shown(self) -> ComparedStep:
        entry = entry_of(self.call, brief=True)
        return ComparedStep(id=entry.id, tool=entry.tool, title=entry.title, number=self.number)

    def arguments(self, as_edited: bool) -> Any:
        given = dict((as_edited and self.call.edited) or self.call.arguments)
        if isinstance(skill := given.get("skill"), str):
            given["skill"] = skill.removeprefix(BUNDLED)
        return self._without_ids({**given, "timeout": None})

    @property
    def result(self) -> Any:
        result = self.call.result
        if self.call.error is not None:
            return {"error": self.call.error}
        if self.call.tool == "hand_over" and result:
            hashes = {one.id: one.sha256[:16] for one in self.recording.deliveries}
            return {"file": result["file"]["name"], "fingerprint": hashes.get(result["file"]["id"])}
        if self.call.tool == "extract" and result:
            result = {**result, "reused": None}
        elif isinstance(result, dict) and "exit_code" in result:
            # Its `data` is its output again, in parts that can be named.
            result = {**result, "network": None, **({"stdout": None} if result.get("data") else {})}
            result["did"] = result.get("did") or None  # Only a script's has one, even if empty.
        return self._without_ids(result)

    @property
    def inputs(self) -> dict[str, Blob]:
        used = Usage.model_validate(self.call.usage or {})
        if used.received_bytes and used.cpu_seconds is None:
            return {}  # It only asked another server.
        files = files_after(one for one in self.recording.changes if one.at <= end_of(self.call))
        return {path: file.blob for path, file in files.items() if file.origin != "made"}

    @property
    def written(self) -> dict[str, Blob]:
        own = self.recording.changes_by.get(self.call.id, ())
        files = files_after(one for one in own if one.origin == "made").items()
        return {path: file.blob for path, file in files if not path.lower().endswith(_STAMPED)}

    @property
    def version(self) -> str | None:
        skills, named = self.recording.skills, self.call.arguments.get("skill")
        copy = skills.get(named if isinstance(named, str) else self.call.tool)
        return copy.digest if copy else self.recording.modules.get(self.call.id)

    def has_figures_not_in(self, other: Recording) -> bool:
        ledger = zip(self.recording.figures.values(), self.recording.entered_at, strict=True)
        made = {one.value for one, at in ledger if self.call.started_at <= at <= end_of(self.call)}
        return not made <= {one.value for one in other.figures.values()}

    def _without_ids(self, value: Any) -> Any:
        """A figure's id, and the name of a file that holds ids, depend on what came before."""

        def stated(reference: re.Match[str]) -> str:
            figure = self.recording.figures.get(reference["id"])
            return json.dumps(figure.value)[1:-1] if figure else reference[0]

        return json.loads(REFERENCE.sub(stated, _BY_CHANCE.sub("…", json.dumps(value))))


def first_difference(a: Recording, b: Recording) -> StepDifference | None:
    ours, theirs = _steps(a, b), _steps(b, a)
    place = {key: n for steps in (theirs, ours) for n, key in enumerate(steps)}
    numbers = {figure.key: id for id, figure in a.figures.items()}
    has_same_ids = all(numbers.get(one.key, id) == id for id, one in b.figures.items())
    by_content = has_same_ids and a.is_whole and b.is_whole
    for key in sorted(place, key=place.__getitem__):
        x, y = ours.get(key), theirs.get(key)
        if found := _between(x, y, by_content) if x and y else _alone(x, y):
            return found
    return None


def _steps(own: Recording, other: Recording) -> dict[Hashable, _Step]:
    """By what makes it the same step, and in the order that they began: a part before its whole."""
    is_mixed = own.original.kind != other.original.kind
    are_workflows = not is_mixed and own.original.kind == "workflow"
    has_names = are_workflows and not _ids(own.calls).isdisjoint(_ids(other.calls))
    steps, seen = dict[Hashable, _Step](), Counter[Hashable]()
    chat, workflow = (other, own) if own.original.kind == "workflow" else (own, other)
    kept = that_matter(chat.calls, workflow.calls) if is_mixed else set(own.calls)
    for number, call in enumerate(own.calls, 1):
        if call in kept:
            seen[job := shared_job_of(call) if is_mixed else job_of(call)] += 1
            is_named = has_names or own.original.id == other.original.id
            steps[call.id if is_named else (job, seen[job])] = _Step(own, call, number)
    return dict(sorted(steps.items(), key=lambda it: _turn_of(it[1].call)))


def _turn_of(call: CallRow) -> datetime:
    return end_of(call) if call.tool == RUN_WORKFLOW else call.started_at


def _ids(calls: Sequence[CallRow]) -> set[str]:
    return {call.id for call in calls}


def _between(a: _Step, b: _Step, by_content: bool) -> StepDifference | None:
    # A replay's log has what was asked for, and the replay then makes the person's edit itself.
    as_edited = a.recording.original.id != b.recording.original.id
    # Saving rewrites the model's code, so only what came of it can be compared.
    is_saved = a.recording.original.kind != b.recording.original.kind and (
        shared_job_of(a.call)[0] == CODE
    )
    arguments = [] if is_saved else deep_changes(a.arguments(as_edited), b.arguments(as_edited))
    result = deep_changes(a.result, b.result)
    is_another_tool = a.call.tool != b.call.tool and not is_saved
    if is_saved and not by_content:  # Then more than ids may set their files apart.
        by_content = a.has_figures_not_in(b.recording) or b.has_figures_not_in(a.recording)
    is_rewritten = by_content and not result and a.written != b.written
    if not (arguments or result or is_rewritten or is_another_tool):
        return None
    holds: dict[Why, object] = {
        "tool": is_another_tool,
        "arguments": arguments,
        "input_files": a.inputs != b.inputs,
        "skill_version": a.version and b.version and a.version != b.version,
        "result": result,
        "files": is_rewritten,
    }
    why = [reason for reason, so in holds.items() if so]
    return StepDifference(
        step=a.call.id,
        a=a.shown,
        b=b.shown,
        why=why,
        sentence=f"{_named(a)} {listed([_SAID[reason] for reason in why], len(why))}.",
        arguments=in_brief(arguments[:_MOST_CHANGES]),
        result=in_brief(result[:_MOST_CHANGES]),
    )


def _alone(a: _Step | None, b: _Step | None) -> StepDifference:
    step = a or b
    assert step
    return StepDifference(
        step=step.call.id,
        a=a and a.shown,
        b=b and b.shown,
        why=["missing"],
        sentence=f"{_named(step)} is only in the {'first' if a else 'second'} run.",
    )


def _named(step: _Step) -> str:
    return f"Step {step.number} ({shortened(step.shown.title, 100)})"
