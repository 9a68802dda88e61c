"""Comparing two runs."""

from collections.abc import Mapping
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict
from dabhand.replay.diff.figures import compare_figures
from dabhand.replay.diff.schemas import RunDiff, ValueChange
from dabhand.replay.diff.steps import first_difference
from dabhand.replay.diff.values import changes, deep_changes, in_brief
from dabhand.replay.recording import Recording, Recordings, files_after
from dabhand.storage.database import threaded
from dabhand.wording import counted, without_citation_ids


class Diffs:
    def __init__(self, recordings: Recordings) -> None:
        self._recordings = recordings

    async def between(self, caller: Caller, a: str, b: str) -> RunDiff:
        both = [await self._recordings.of(caller, run) for run in (a, b)]
        if any(one.run.ended_at is None for one in both):
            raise Conflict("One of those runs has not ended yet. Compare them when it has.")
        return await compare(*both)


@threaded
def compare(a: Recording, b: Recording) -> RunDiff:
    """A chat has no inputs or outputs, and words of its own: only its work is like a workflow's."""
    is_alike = a.original.kind == b.original.kind
    first, (figures, same_figures) = first_difference(a, b), compare_figures(a, b)
    versions = changes(_versions(a), _versions(b))
    others = {
        "inputs": changes(_inputs(a), _inputs(b)) if is_alike else [],
        "input_files": _less_moves(changes(_input_files(a), _input_files(b))),
        "skills": [one for one in versions if one.change == "changed"],
        "outputs": deep_changes(a.run.outputs, b.run.outputs) if is_alike else [],
        "ending": in_brief(changes(_ending(a, is_alike), _ending(b, is_alike))),
        "files": changes(_handed(a), _handed(b)),
    }
    same = not (first or figures or any(others.values()))
    said = [first.sentence if first else "Every step went the same way."]
    if figures:
        said.append(f"{counted(len(figures), 'figure')} changed, and {same_figures:,} did not.")
    elif same_figures:
        said.append("No figure changed.")
    return RunDiff(
        a=a.run.id,
        b=b.run.id,
        same=same,
        summary=" ".join(["The runs are the same."] if same else ["The runs differ.", *said]),
        first_difference=first,
        figures=figures,
        same_figures=same_figures,
        **others,
    )


def _inputs(recording: Recording) -> Mapping[str, Any]:
    request = recording.original.request
    given = request.get("inputs", {"message": recording.asked})
    return {name: value for name, value in given.items() if value is not None}


def _input_files(recording: Recording) -> dict[str, str]:
    files = files_after(recording.changes).values()
    return {file.path: file.blob.sha256 for file in files if file.origin != "made"}


def _less_moves(files: list[ValueChange]) -> list[ValueChange]:
    """A file that was attached to one run may have been on the drive for the other."""
    gone = {one.before for one in files if one.change == "gone"}
    moved = gone & {one.after for one in files if one.change == "added"}
    return [
        one for one in files if one.change == "changed" or (one.before or one.after) not in moved
    ]


def _versions(recording: Recording) -> dict[str, str]:
    return {copy.name: copy.digest for copy in recording.skills.values()}


def _handed(recording: Recording) -> dict[str, str]:
    return {path: delivery.sha256 for path, delivery in recording.handed.items()}


def _ending(recording: Recording, with_answer: bool) -> dict[str, Any]:
    run = recording.run
    ending = {
        "stopped": run.status == "cancelled",
        "error": run.error,
        "review": " ".join(sorted({item["reason"] for item in run.review})),
        "answer": with_answer and not run.error and without_citation_ids(run.answer),
    }
    return {name: value for name, value in ending.items() if value}
