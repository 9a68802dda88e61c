"""What a trial was given, read back from its records."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import TaskTest
from dabhand.conversations.paths import DRIVE, is_within, on_drive
from dabhand.conversations.tables import own_conversation
from dabhand.conversations.tree import Message, Tree
from dabhand.documents.drive.tools import SaveToDrive
from dabhand.errors import BadInput
from dabhand.figures.ledger.tables import FigureRow
from dabhand.runs.rehearsal import IS_TEST
from dabhand.runs.tables import QuestionRow, RunRow, own_run
from dabhand.sandbox.tools import RunPython, RunShell
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.skill import Skill
from dabhand.skills.uses import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow
from dabhand.wording import shortened


class Trials:
    """A test from here has no checks yet, and its `files` are the conversation's paths."""

    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of_run(self, caller: Caller, id: str, skill: Skill) -> TaskTest:
        with self._db.read(caller.workspace) as session:
            run = own_run(session, caller, id)
            tree = Tree.read(session, run.conversation)
            branch = tree.down_to(next(one.id for one in tree.messages.values() if one.run == id))
            runs = [session.get_one(RunRow, one.run) for one in branch if one.run]
            used = _have_used(session, runs if run.kind == "chat" else [run], skill)
            if not used or (run.kind == "tool" and run.request["tool"] != skill.tool_name):
                raise BadInput(
                    f"That run did not use {skill.title}. Run the skill, then keep that."
                )
            asked = select(QuestionRow).filter_by(run=id).order_by(QuestionRow.asked_at)
            questions = [row for row in session.scalars(asked) if row.content["kind"] == "question"]
            return TaskTest(
                files=[path for message in branch for path in message.attachments],
                answers=[row.answer["text"] for row in questions if row.answer],
                today=run.today,
                **_request_of(session, run, branch),
            )

    @threaded
    def of_call(
        self, caller: Caller, conversation: str, skill: Skill
    ) -> tuple[TaskTest, dict[str, Any]]:
        """The latest call of its tool, which need have had no run, and the result."""
        calls = select(CallRow).filter_by(conversation=conversation, tool=skill.tool_name)
        with self._db.read(caller.workspace) as session:
            own_conversation(session, caller, conversation)
            call = session.scalar(calls.order_by(CallRow.started_at.desc()).limit(1))
        if not (call and call.result):
            raise BadInput(f"{skill.title} has given no result here. Run it, then keep that.")
        today = call.started_at.astimezone().date()
        return TaskTest(today=today, **_called_with(call.edited or call.arguments)), call.result

    @threaded
    def is_of_a_test(self, caller: Caller, id: str) -> bool:
        with self._db.read(caller.workspace) as session:
            return IS_TEST in own_run(session, caller, id).request

    @threaded
    def places_saved(self, caller: Caller, id: str) -> list[str]:
        """The files and folders that a run put on the drive."""
        with self._db.read(caller.workspace) as session:
            calls = session.scalars(select(CallRow).filter_by(run=id))
            paths = {path for call in calls for path in _written_by(call)}
        return sorted(on_drive(path) for path in paths if is_within(path, DRIVE))


def _written_by(call: CallRow) -> list[str]:
    """What the model's own code writes under `drive/` does not reach the drive."""
    if not call.result or call.tool in (RunPython.name, RunShell.name):
        return []
    if call.tool == SaveToDrive.name:
        return [call.result["path"]]
    return call.gave("files") or [] if call.gave("exit_code") is not None else []


def _have_used(session: Session, runs: list[RunRow], skill: Skill) -> bool:
    uses = select(UseRow.run).join(SnapshotRow, SnapshotRow.digest == UseRow.digest)
    ours = uses.where(UseRow.run.in_(run.id for run in runs), SnapshotRow.name == skill.name)
    return session.scalar(ours.limit(1)) is not None


def _request_of(session: Session, run: RunRow, branch: list[Message]) -> dict[str, Any]:
    said = [message.text for message in branch if message.role == "user"]
    if run.kind == "chat":
        return {"prompt": "\n\n".join(dict.fromkeys(said))}
    if run.kind == "tool":
        return _called_with(run.request["arguments"])
    sources = session.scalars(select(FigureRow.source).filter_by(conversation=run.conversation))
    return {
        "prompt": said[-1],
        "inputs": {name: one for name, one in run.request["inputs"].items() if one is not None},
        "model": any(source and source["method"] == "model" for source in sources),
    }


def _called_with(arguments: dict[str, Any]) -> dict[str, Any]:
    given = ", ".join(f"{name}: {value}" for name, value in arguments.items())
    name = shortened(f"With {given or 'nothing given'}", 100)
    return {"name": name, "arguments": arguments}
