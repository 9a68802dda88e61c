"""Reading a chat back from its records, or saying why it cannot be saved."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from dabhand.accounts.caller import Caller
from dabhand.authoring.saving.chat import Chat, Done, texts_in
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import is_within_any
from dabhand.conversations.service import Conversations
from dabhand.errors import Conflict
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.schemas import UNFINISHED, Run
from dabhand.runs.service import Runs
from dabhand.runs.tables import own_run
from dabhand.storage.database import Database, threaded
from dabhand.tools.gate import Gate
from dabhand.tools.log import LogEntry
from dabhand.tools.records import Record
from dabhand.tools.tool import AnyTool
from dabhand.workflows.running.finished import RUN_WORKFLOW
from dabhand.workflows.service import Workflows
from dabhand_kit.clutter import is_clutter
from dabhand_kit.references import REFERENCE

_NOT_YET = {
    **dict.fromkeys(UNFINISHED, "That reply is not finished. Save it once it is."),
    "review": "That reply is waiting for your review. Settle that, then save the next reply.",
    "failed": "That reply failed, so there is nothing to repeat. Save one that made its report.",
    "cancelled": "That reply was stopped before it ended. Save one that made its report.",
}
_MOST_CALLS = 500
_TYPED_SECRET = re.compile(
    r"""(?i)(?:api_?key|token|pass(?:word|wd)|secret)["']?\s*[=:]\s*["'][^"'\s]{6,}"""
    r"""|Bearer [\w.-]{12}"""
)


@dataclass(frozen=True)
class Chats:
    database: Database
    conversations: Conversations
    files: ConversationFiles
    runs: Runs
    gate: Gate
    ledger: Ledger
    deliveries: Deliveries
    workflows: Workflows
    hide: Callable[[str], str]
    """Takes the secrets out of a text."""

    async def read(self, caller: Caller, id: str) -> Chat:
        run = await self.runs.get(caller, id)
        if run.kind != "chat":
            what = "a workflow's already" if run.kind == "workflow" else "not a chat's"
            raise Conflict(f"That run is {what}. Only a chat's reply can be saved as a workflow.")
        if run.status != "done":
            raise Conflict(_NOT_YET[run.status])
        branch = await self.conversations.branch(caller, run.conversation, id)
        turns = [message.run for message in branch if message.run]
        calls = await self._calls(caller, run.conversation, turns)
        answer = next((one.get("content") for one in branch[-1].transcript[-1:]), None)
        answer = answer if isinstance(answer, str) else run.answer
        handing = await self._handing(caller, run, turns, calls, answer)
        attached = [path for message in branch for path in message.attachments]
        files = await self.files.all(caller, run.conversation)
        return Chat(
            run=run,
            today=await self._today(caller, id),
            said=[self.hide(message.text) for message in branch if message.role == "user"],
            calls=calls,
            answer=self.hide(answer),
            documents={
                file.path: file
                for file in files
                if file.origin == "drive"
                or (file.origin == "upload" and is_within_any(file.path, attached))
                if not is_clutter(file.path)
            },
            made={file.path: file for file in files if file.origin == "made"},
            figures=await self.ledger.all(self.runs.in_passing(caller, run.conversation)),
            handing=handing,
            delivered=[
                await self.deliveries.figures(caller, one.id)
                for one in await self.deliveries.of_run(caller, handing.id)
            ],
        )

    async def _calls(self, caller: Caller, conversation: str, turns: Sequence[str]) -> list[Done]:
        tools, calls = await self.gate.known(caller, conversation=conversation), list[Done]()
        for turn in turns:
            entries = await self.gate.log.entries(caller, turn)
            records, within = await self.gate.log.calls(caller, turn), None
            for entry, record in zip(entries, records, strict=True):
                done = _done(len(calls), turn, entry, record, tools)
                if within and record.id.startswith(within):
                    calls[-1] = replace(calls[-1], inner=[*calls[-1].inner, done])
                else:
                    calls.append(done)
                    within = f"{record.id}/" if record.tool == RUN_WORKFLOW else None
            if len(calls) > _MOST_CALLS:
                raise Conflict(
                    f"This chat took over {_MOST_CALLS} steps. Make the report again in a new "
                    "chat, and save that."
                )
        return [await self._with_its_folder(caller, one) for one in calls]

    async def _with_its_folder(self, caller: Caller, call: Done) -> Done:
        """A workflow that was given none took the attached files, or the folder last used."""
        sources = [one.get("source") for one in call.inner if one.tool == "choose_files"]
        if call.failed or not sources:
            return call
        _, workflow = await self.workflows.published(caller, call.arguments["skill"])
        folders = (one.name for one in workflow.inputs if one.type == "folder")
        given = {key: one for key, one in call.arguments.get("inputs", {}).items() if one}
        inputs = given | dict(zip(folders, sources, strict=False))
        return replace(call, arguments=call.arguments | {"inputs": inputs})

    async def _handing(
        self, caller: Caller, run: Run, turns: Sequence[str], calls: Sequence[Done], answer: str
    ) -> Run:
        """After "now send it to Finance", the report is that of an earlier reply."""
        has_effects = any(one.is_an_effect and not one.failed for one in calls if one.run == run.id)
        for turn in reversed(turns if has_effects else [run.id]):
            if await self.deliveries.of_run(caller, turn):
                return await self.runs.get(caller, turn)
        if not (has_effects or REFERENCE.search(answer)):
            raise Conflict(
                "That reply handed over no file and gave no traced figure, so a workflow would "
                "have nothing to make. Save a reply that made a report."
            )
        return run

    @threaded
    def _today(self, caller: Caller, id: str) -> date:
        with self.database.read(caller.workspace) as session:
            return own_run(session, caller, id).today


def _done(
    number: int, run: str, entry: LogEntry, record: Record, tools: Mapping[str, AnyTool]
) -> Done:
    """It holds what the log shows, so that no secret can reach the skill."""
    tool = tools.get(record.tool)
    result = entry.result if isinstance(entry.result, dict) else {}
    reaches = [
        word for word in (tool.permissions if tool else ()) if word.startswith(("network", "model"))
    ]
    # Most tools that may use the network, such as `run_script`, say in their results if they did.
    may_not_have = "exit_code" in result or record.tool in ("extract", RUN_WORKFLOW)
    is_outside = bool(result.get("network") if may_not_have else reaches or record.times_outside)
    is_sending = is_outside and not (tool and tool.is_independent)
    return Done(
        number=number,
        run=run,
        tool=record.tool,
        title=entry.title,
        arguments=entry.arguments or {},
        result=entry.result,
        failed=bool(entry.error or entry.result is None or result.get("exit_code")),
        has_secret=entry.arguments != record.used
        or any(map(_TYPED_SECRET.search, texts_in(record.used))),
        is_outside=is_outside,
        is_an_effect=is_sending or record.tool == "save_to_drive",
    )
