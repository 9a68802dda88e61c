"""Middleware that traces the figures in the final answer, and gives one chance to mend them."""

import json
import re
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage

from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.agent.model_calls import passage_of
from dabhand.errors import DabhandError
from dabhand.figures.handing.answer_checks import AnswerChecks, CheckedAnswer

_MOST_TOLD = 20
_MEND = """\
This is Dabhand, and not the user. These numbers in your answer lead to no source, so the user \
would see them marked as untraced:
{numbers}
Write the whole answer again, with a reference such as {{{{f17}}}} in place of each. If one has no \
reference yet, first get it with `extract` or dabhand_kit.figures. `resembles` names figures of \
the same value, which may or may not be the ones meant. Drop a number that the answer does not \
need, and keep one that can have no source. You have this one chance. Do not mention it."""


class TracedAnswers(Middleware):
    def __init__(self, checks: AnswerChecks) -> None:
        self._checks = checks

    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        turn = request.runtime.context
        reply: AIMessage = await handler(request)
        checked = await self._check(request, reply)
        if checked and checked.untraced and not turn.has_mended:
            turn.has_mended = True
            if mended := await self._mend(request, handler, reply, checked):
                reply, checked = mended, await self._check(request, mended)
            else:
                turn.run.say(checked.text, passage_of(request))
        if checked:
            checked.show(turn.run, passage_of(request))
        return reply

    async def _check(self, request: Request, reply: AIMessage) -> CheckedAnswer | None:
        run = request.runtime.context.run
        return None if reply.tool_calls else await self._checks.check(run, reply.text)

    async def _mend(
        self, request: Request, handler: Handler, reply: AIMessage, checked: CheckedAnswer
    ) -> AIMessage | None:
        """None if the model fails, or gives no figures at all: the first answer is then better."""
        told = [one.for_model() for one in checked.untraced[:_MOST_TOLD]]
        numbers = "\n".join(json.dumps(one, ensure_ascii=False) for one in told)
        note = HumanMessage(_MEND.format(numbers=numbers))
        request.runtime.context.run.say("", passage_of(request))
        try:
            mended: AIMessage = await handler(
                request.override(messages=[*request.messages, reply, note])
            )
        except DabhandError:
            return None
        return mended if mended.tool_calls or re.search(r"\d", mended.text) else None
