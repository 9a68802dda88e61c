"""Replaying a run, in a conversation of its own that is in no list."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.conversations.turns import Said
from dabhand.documents.drive import Drive
from dabhand.errors import Conflict, DabhandError, NeedsOperator, NotFound
from dabhand.figures.handing.answer_checks import AnswerChecks
from dabhand.figures.ledger.service import Ledger
from dabhand.replay.diff.service import compare
from dabhand.replay.diff.steps import first_difference
from dabhand.replay.originals import Originals
from dabhand.replay.outcome import ReplayOutcome, outcome_of
from dabhand.replay.playback import Playback
from dabhand.replay.recording import REPLAY, Recording, Recordings
from dabhand.replay.rows import ReplayRows
from dabhand.replay.scene import Scene
from dabhand.replay.stand_in import StandIn
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.runs.service import Runs
from dabhand.sandbox.fleet import Fleet
from dabhand.storage.database import threaded
from dabhand.tools.gate import Gate
from dabhand.workflows.service import Workflows

_TOO_OLD = (
    "This run cannot be replayed. An earlier version of Dabhand made it, and did not record all "
    "that it read. Run it afresh: that run can be replayed."
)


@dataclass(frozen=True, kw_only=True)
class Replays:
    recordings: Recordings
    rows: ReplayRows
    originals: Originals
    conversations: Conversations
    files: ConversationFiles
    runs: Runs
    gate: Gate
    fleet: Fleet
    drive: Drive
    ledger: Ledger
    answers: AnswerChecks
    workflows: Workflows

    async def start(self, caller: Caller, run: str) -> str:
        """To replay a replay is to replay its original."""
        recording = await self.recordings.of(caller, run)
        if recording.run.ended_at is None:
            raise Conflict("That run has not ended yet. Replay it when it has, or stop it first.")
        original = recording.original
        conversation = await self.conversations.create(caller, aside=True)
        request = {
            "run": original.id,
            "kind": original.kind,
            "skill": original.request.get("skill"),
        }
        return await self.runs.start(
            caller, conversation.id, REPLAY, request, turn=Said(recording.asked)
        )

    async def outcome(self, caller: Caller, run: str) -> ReplayOutcome:
        replay = await self.recordings.of(caller, run)
        if replay.run.kind != REPLAY:
            raise NotFound("That run is not a replay.")
        if replay.run.ended_at is None:
            raise Conflict("That replay has not ended yet.")
        original = await self.recordings.of(caller, replay.original.id)
        return outcome_of(replay, await compare(original, replay))

    async def forget(self, caller: Caller, conversation: str) -> None:
        """Replays hold copies of their conversation's files and words, so they go with it."""
        for one in await self.rows.replaying(caller, conversation):
            with suppress(NotFound):
                await self.conversations.delete(caller, one)

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        if run.is_resumed:
            raise Conflict("Dabhand was shut down during this replay. Replay the run again.")
        if problem := (await self.fleet.state(patiently=True)).problem:
            raise NeedsOperator(f"A replay runs the steps again, so it needs a sandbox. {problem}")
        recording = await self.recordings.of(run.caller, request["run"])
        original = recording.run
        run = replace(run, today=original.today, time_zone=original.time_zone, is_replay=True)
        return await (self._play if recording.is_whole else self._play_old)(run, recording)

    async def _play(self, run: RunContext, recording: Recording) -> Ending:
        await self.rows.copy_earlier(run, recording)
        cast = await self.originals.cast(run, recording)
        original, scene = recording.run, Scene(run, recording, self.files, self.ledger)
        records = await self.gate.log.calls(run.caller, original.id)
        playback = Playback(records, cast.again, scene, self.gate, self.drive)
        stand_ins = {name: StandIn(name, tool, playback.play) for name, tool in cast.named.items()}
        # Where branches were cut short, how far each had got was chance, and only the record knows.
        is_settled = original.status == "done" or (
            original.status == "review" and not playback.overlapping
        )
        await scene.catch_up(recording.began, recording.began)
        with self.gate.standing_in(run.conversation, stand_ins):
            if original.kind == "workflow" and is_settled:
                return await self.workflows.work(run, original.request)
            await playback.in_order(run, by_workflow=original.kind == "workflow")
        await scene.catch_up(recording.ended, recording.ended)
        return await self._ending(run, recording)

    async def _play_old(self, run: RunContext, recording: Recording) -> Ending:
        """What is not on record is taken as it is now. Only the same outcome shows it was right."""
        with suppress(DabhandError):
            ending = await self._play(run, recording)
            if not await self._has_parted(run, recording):
                return ending
        await self.rows.withhold_files(run)
        raise Conflict(_TOO_OLD)

    async def _ending(self, run: RunContext, recording: Recording) -> Ending:
        """The original's, where no workflow was in charge to work one out."""
        original, has_parted = recording.run, await self._has_parted(run, recording)
        if original.error and has_parted:
            return Ending(error=f"The original run went no further. It failed: {original.error}")
        if original.error or original.status == "cancelled":
            return Ending(error=original.error, cancelled=not original.error)
        match recording.reply.transcript[-1:]:
            case [{"role": "assistant", "content": str(with_references)}]:
                answer = with_references
            case _:
                answer = original.answer
        return Ending(await self.answers.say(run, answer), {} if has_parted else original.outputs)

    async def _has_parted(self, run: RunContext, recording: Recording) -> bool:
        so_far = await self.recordings.of(run.caller, run.id)
        return bool(await threaded(first_difference)(recording, so_far))
