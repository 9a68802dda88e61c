"""Getting a person's leave for a call, before it is made or before it is made again."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from dabhand.runs.questions import Question
from dabhand.tools.call import Call
from dabhand.tools.records import Record, Records
from dabhand.tools.tool import AnyTool, Arguments

_CUT_OFF = (
    "Dabhand was shut down in the middle of this step, which reaches outside the conversation.",
    "It may have had its effect already. Check that before you let it run a second time.",
)
_NOT_GRANTED = (
    "An imported skill asks for this step, which reaches outside the conversation. It has not "
    "been granted the tool {}, which an admin can do on its page in the Library."
)


class Consent:
    def __init__(self, records: Records, ask_before: Sequence[str]) -> None:
        self._records = records
        self._ask_before = ask_before

    async def settle(self, call: Call, record: Record) -> Record:
        """After a restart, the approval that a person may be looking at comes before all else."""
        question = await call.run.last_question(call.id)
        if question is None or question.kind != "approval":
            return record
        return await self._ask(call, question, record)

    async def obtain(self, call: Call, record: Record, tool: AnyTool) -> Arguments:
        """The arguments that the call may go ahead with. Raises `Rejected`."""
        while True:
            arguments: Arguments = tool.accept(record.used)
            # Things change while a person thinks, so what they approved is checked again.
            consequences = await self._consequences(call, tool, arguments)
            if not consequences or consequences == record.approved:
                break
            last = await call.run.last_question(call.id)
            question = Question(
                kind="approval",
                call=call.id,
                text=tool.doing(arguments),
                consequences=consequences,
                tool=tool.name,
                arguments=record.used,
                round=last.round + 1 if last else 0,
            )
            record = await self._ask(call, question, record)
        if times := record.times_outside:
            await call.require_approval(f"{tool.doing(arguments)}, again", _CUT_OFF, times)
        return arguments

    def named(self, tool: AnyTool) -> list[str]:
        """Those of its names that the operator wants a person asked about."""
        return [n for n in tool.names if any(fnmatchcase(n, one) for one in self._ask_before)]

    async def _ask(self, call: Call, question: Question, record: Record) -> Record:
        edited = await call.approval(question)
        if question.arguments is None:
            return record
        return await self._records.approve(call, question.consequences, edited)

    async def _consequences(self, call: Call, tool: AnyTool, arguments: Arguments) -> list[str]:
        consequences = list(await tool.consequences(call, arguments))
        granted = call.granted_tools
        if tool.needs_granting and granted is not None and tool.name not in granted:
            consequences.append(_NOT_GRANTED.format(tool.name))
        if (named := self.named(tool)) and not consequences:
            return [f"Dabhand is set to ask before each use of the tool {named[0]}."]
        return consequences
