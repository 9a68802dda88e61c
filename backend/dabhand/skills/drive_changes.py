"""Doing on the drive all that a script did under `drive/`, or else none of it."""

from dataclasses import replace

from pydantic import BaseModel

from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import DRIVE, is_within, is_within_any
from dabhand.documents.drive import Drive
from dabhand.documents.drive.approval import in_words
from dabhand.documents.drive.planner import Changes
from dabhand.errors import Conflict
from dabhand.runs import tape
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Access, Outcome
from dabhand.skills.capabilities import DriveAccess
from dabhand.storage.blobs import Blob
from dabhand.tools.call import Call, Rejected
from dabhand.wording import listed
from dabhand_kit.script import NEEDS_REVIEW


class Finished(BaseModel):
    """A script that has run. It is kept through a wait for approval, so that it runs once."""

    outcome: Outcome
    was_lent: dict[str, Blob]
    """Of the drive files that it changed, as it was given them."""

    @classmethod
    def of(cls, outcome: Outcome, access: Access) -> "Finished":
        paths = changed_on_drive(outcome)
        return cls(outcome=outcome, was_lent={p: access.lent[p] for p in paths if p in access.lent})


class DriveChanges:
    def __init__(self, drive: Drive, files: ConversationFiles) -> None:
        self._drive = drive
        self._files = files

    async def save(self, call: Call, by: str, wanted: DriveAccess, script: Finished) -> Outcome:
        """`by` is such as "the skill “Filing”"."""
        outcome = script.outcome
        paths = changed_on_drive(outcome)
        if not (paths and (wanted.read or wanted.write)):
            return outcome
        # Half of a new file must not replace the whole of an old one.
        if outcome.exit_code not in (0, NEEDS_REVIEW):
            stderr = f"The drive was not changed, since the script failed.\n{outcome.stderr}"
            return await self._set_aside(call.run, replace(outcome, stderr=stderr))
        files = {_on_drive(path): outcome.written.get(path) for path in paths}
        seen = {
            _on_drive(p): script.was_lent.get(p) for p in paths if is_within_any(p, wanted.read)
        }
        try:
            if not all(is_within_any(path, wanted.write) for path in paths):
                raise Conflict("The script wrote outside its folders.")
            if masked := [path for path in outcome.masked if path in paths]:
                raise Conflict(f"{listed(masked)} held the value of a secret.")
            # Whoever runs a skill themselves has its approval to go by. A model has to ask.
            if call.by_model:
                seen = {**await self._approved_losses(call, by, script, files), **seen}
            await call.going_outside()
            await self._drive.change(call.run.caller, files, seen)
        except (Conflict, Rejected) as error:
            tape.note(tape.OUTSIDE, True)
            failed = await self._set_aside(call.run, replace(outcome, exit_code=1))
            return failed.noting([f"The drive was not changed. {error}"])
        return outcome

    async def _approved_losses(
        self, call: Call, by: str, script: Finished, files: Changes
    ) -> dict[str, Blob]:
        run = call.run
        losses = await self._drive.losses(run.caller, lambda plan: plan.change(files, {}))
        if losses:
            await call.keep(script.model_dump(mode="json"))
            await self._set_aside(run, script.outcome)
            of = f"Changing the drive with {by}"
            await call.require_approval(of, in_words(losses, run.zone))
        if losses or call.kept:
            made = _made_under_drive(script.outcome)
            aside = [_aside(path) for path in made]
            await self._files.change(run.caller, run.conversation, "made", made, aside)
        return {path: blob for loss in losses for path, blob in loss.contents.blobs.items()}

    async def _set_aside(self, run: RunContext, outcome: Outcome) -> Outcome:
        """Under `drive/`, these files would pass for the drive's own."""
        unsaved = _made_under_drive(outcome)
        moved = {_aside(path): blob for path, blob in unsaved.items()}
        await self._files.change(run.caller, run.conversation, "made", moved, unsaved.keys())
        rest = {path: blob for path, blob in outcome.written.items() if path not in unsaved}
        return replace(outcome, written=rest | moved)


def changed_on_drive(outcome: Outcome) -> list[str]:
    return [path for path in (*outcome.written, *outcome.removed) if is_within(path, DRIVE)]


def _made_under_drive(outcome: Outcome) -> dict[str, Blob]:
    return {path: blob for path, blob in outcome.written.items() if is_within(path, DRIVE)}


def _aside(path: str) -> str:
    return f"unsaved {path}"


def _on_drive(path: str) -> str:
    return path.removeprefix(f"{DRIVE}/")
