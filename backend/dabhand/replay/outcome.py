"""Whether a replay came out as its original did."""

from pydantic import BaseModel

from dabhand.replay.diff.schemas import RunDiff, StepDifference
from dabhand.replay.playback import AGAIN
from dabhand.replay.recording import Recording
from dabhand.wording import counted, listed


class ReplayedFile(BaseModel):
    name: str
    sha256: str
    same: bool
    """The original run handed over these very bytes."""


class ReplayOutcome(BaseModel):
    original: str
    same: bool
    summary: str
    steps_run_again: int
    steps_from_record: int
    files: list[ReplayedFile]
    first_difference: StepDifference | None


def outcome_of(replay: Recording, diff: RunDiff) -> ReplayOutcome:
    ways = [(call.tape or {}).get(AGAIN) for call in replay.calls]
    again, recorded = ways.count(True), ways.count(False)
    changed = {one.name for one in diff.files}
    files = [
        ReplayedFile(name=path, sha256=one.sha256, same=path not in changed)
        for path, one in replay.handed.items()
    ]
    alike = sum(one.same for one in files)
    said = ["The replay came out the same." if diff.same else "The replay came out differently."]
    said += [diff.first_difference.sentence] if diff.first_difference else []
    said.append(f"It ran {counted(again, 'step')} again, and took {recorded:,} from the record.")
    if files:
        said.append(f"Identical, byte for byte: {alike:,} of {counted(len(files), 'file')}.")
    if copied := [f"'{path}'" for path in _not_made_again(replay)]:
        said.append(f"Not made again, but taken from the record: {listed(copied)}.")
    never_began = not (diff.same or replay.calls)
    return ReplayOutcome(
        original=replay.original.id,
        same=diff.same,
        summary="The run could not be replayed." if never_began else " ".join(said),
        steps_run_again=again,
        steps_from_record=recorded,
        files=files,
        first_difference=None if never_began else diff.first_difference,
    )


def _not_made_again(replay: Recording) -> list[str]:
    """Such as a file that a script fetched, or that an earlier turn made."""
    again = {call.id for call in replay.calls if (call.tape or {}).get(AGAIN)}
    is_made = {
        path: change.call in again and change.origin == "made"
        for change in replay.changes
        for path in change.written
    }
    return [path for path in replay.handed if not is_made.get(path)]
