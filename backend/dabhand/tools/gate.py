"""The one way to call a tool: it validates, authorises, pauses for approval, bounds and records."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from dabhand.conversations.journal import changes_by
from dabhand.errors import Conflict, DabhandError, Forbidden, NotFound
from dabhand.runs.context import RunContext
from dabhand.runs.tape import running
from dabhand.runs.usage import metering
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database
from dabhand.storage.rows import now
from dabhand.tools.call import Call, Rejected
from dabhand.tools.consent import Consent
from dabhand.tools.discretion import Discretion
from dabhand.tools.log import Log, LogEntry, entry_of
from dabhand.tools.records import Closing, Record, Records
from dabhand.tools.steps import Steps
from dabhand.tools.tool import AnyTool, Arguments, Result
from dabhand.tools.toolbox import Toolbox


class Gate(Toolbox):
    def __init__(
        self, database: Database, secrets: Secrets, ask_before: Sequence[str] = ()
    ) -> None:
        super().__init__()
        discretion = Discretion(secrets)
        self._records = Records(database, discretion)
        self.log = Log(database, self._records)
        self._steps = Steps(discretion)
        self._listeners: list[Callable[[RunContext, LogEntry], None]] = []
        self._consent = Consent(self._records, ask_before)

    def on_end(self, listener: Callable[[RunContext, LogEntry], None]) -> None:
        """It hears of each call once, and must not wait."""
        self._listeners.append(listener)

    def asks_before(self, tool: AnyTool) -> bool:
        return bool(self._consent.named(tool))

    async def call(self, call: Call, name: str, given: dict[str, Any]) -> Result:
        """Run a tool, unless this same call has already ended: then give what it gave."""
        closing = Closing()
        try:
            # Timed here, since threads may open the records of overlapping calls in any order.
            record, is_new = await self._records.open(call, name, given, now())
            if record.edited is not None:
                call.edits.append(record.edited)
            if record.ended_at:
                return await self._as_recorded(call, record)
            record = record if is_new else await self._consent.settle(call, record)
            tool = await self.find(call.run.caller, name, call.run.conversation)
            closing.title = tool.doing(tool.accept(record.arguments))
            arguments = await self._with_consent(call, record, tool)
            recorded = replace(
                call,
                going_outside=partial(self._records.go_outside, call),
                keep=partial(self._records.keep, call),
                kept=record.kept,
            )
            result = await self._run_in_view(recorded, tool, arguments, closing)
        except BaseException as error:
            # A record is left open only for a call that is to be made again.
            if isinstance(error, DabhandError) or not call.run.will_resume():
                await self._close(call, closing.cut_off_by(error))
            raise
        await self._close(call, closing)
        return result

    async def rest(self, call: Call, seconds: float) -> None:
        """Wait until so long after that call ended. A restart does not begin the wait again."""
        if not call.run.is_replay and (ended_at := await self._records.ended_at(call)):
            await asyncio.sleep(seconds - (now() - ended_at).total_seconds())

    async def _close(self, call: Call, closing: Closing) -> None:
        if row := await self._records.close(call, closing):
            for listener in self._listeners:
                listener(call.run, entry_of(row))

    async def _as_recorded(self, call: Call, record: Record) -> Result:
        record.raise_its_error()
        try:
            tool = await self.find(call.run.caller, record.tool, call.run.conversation)
        except NotFound:
            raise DabhandError(
                f"This call went through before a restart, so do not repeat it. Its result is "
                f"lost, since the tool {record.tool} has gone."
            ) from None
        stored: Result = tool.result.model_validate(record.result)
        return stored

    async def _with_consent(self, call: Call, record: Record, tool: AnyTool) -> Arguments:
        """A call that fails on working out its consequences is a step that failed too."""
        try:
            if call.refusal:
                raise Forbidden(call.refusal)
            if tool.off:
                raise Conflict(tool.off)
            return await self._consent.obtain(call, record, tool)
        except Rejected:
            raise
        except DabhandError as error:
            self._steps.show_start(call, tool, arguments := tool.accept(record.arguments))
            self._steps.show_end(call, Closing(tool.doing(arguments), error=str(error)))
            raise

    async def _run_in_view(
        self, call: Call, tool: AnyTool, arguments: Arguments, closing: Closing
    ) -> Result:
        """Run it as a step that the user can watch."""
        self._steps.show_start(call, tool, arguments)
        try:
            with metering(closing.usage), running(closing.tape), changes_by(call.run.id, call.id):
                result = await self._bounded(call, tool, arguments)
        except DabhandError as error:
            self._steps.show_end(call, Closing(tool.doing(arguments), error=str(error)))
            raise
        closing.title, closing.failure = tool.done(arguments, result), result.failure
        closing.result = result.model_dump(mode="json")
        self._steps.show_end(call, closing)
        return result

    async def _bounded(self, call: Call, tool: AnyTool, arguments: Arguments) -> Result:
        seconds = min(tool.most_seconds, call.seconds or tool.most_seconds)
        try:
            async with asyncio.timeout(seconds) as deadline:
                result: Result = await tool.run(replace(call, deadline=deadline), arguments)
        except TimeoutError:
            why = ", which is the step's timeout" if seconds == call.seconds else ""
            stopped = f"{tool.name} was stopped after {seconds:g} s{why}."
            raise DabhandError(f"{stopped} Give it less to do at once.") from None
        return result
