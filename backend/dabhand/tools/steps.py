"""A call, as the events that show it to the user as a step."""

import json
from typing import Any

from ag_ui.core import ToolCallArgsEvent, ToolCallEndEvent, ToolCallResultEvent, ToolCallStartEvent

from dabhand.tools.call import Call
from dabhand.tools.discretion import Discretion
from dabhand.tools.records import Closing
from dabhand.tools.tool import AnyTool, Arguments


class Steps:
    def __init__(self, discretion: Discretion) -> None:
        self._hidden = discretion.hidden

    def show_start(self, call: Call, tool: AnyTool, arguments: Arguments) -> None:
        about = {"title": self._hidden(tool.doing(arguments)), "origin": tool.origin.kind}
        emit, given = call.run.emit, self._text(arguments.model_dump(mode="json"))
        emit(ToolCallStartEvent(tool_call_id=call.id, tool_call_name=tool.name, metadata=about))
        emit(ToolCallArgsEvent(tool_call_id=call.id, delta=given))
        emit(ToolCallEndEvent(tool_call_id=call.id))

    def show_end(self, call: Call, closing: Closing) -> None:
        content = closing.result if closing.error is None else {"error": closing.error}
        failed = bool(closing.error or closing.failure)
        call.run.emit(
            ToolCallResultEvent(
                message_id=f"{call.id}.result",
                tool_call_id=call.id,
                content=self._text(content),
                metadata={"title": self._hidden(closing.title), "failed": failed},
            )
        )

    def _text(self, value: Any) -> str:
        return json.dumps(self._hidden(value), ensure_ascii=False, separators=(",", ":"))
