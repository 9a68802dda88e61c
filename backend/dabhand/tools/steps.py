"""A call, as the events that show it to the user as a step."""

import json

from ag_ui.core import ToolCallArgsEvent, ToolCallEndEvent, ToolCallResultEvent, ToolCallStartEvent

from dabhand.errors import DabhandError
from dabhand.tools.call import Call
from dabhand.tools.tool import AnyTool, Arguments, Result


def show_start(call: Call, tool: AnyTool, arguments: Arguments) -> None:
    emit, about = call.run.emit, {"title": tool.doing(arguments), "origin": tool.origin.kind}
    emit(ToolCallStartEvent(tool_call_id=call.id, tool_call_name=tool.name, metadata=about))
    emit(ToolCallArgsEvent(tool_call_id=call.id, delta=arguments.model_dump_json()))
    emit(ToolCallEndEvent(tool_call_id=call.id))


def show_result(call: Call, title: str, result: Result) -> None:
    _show_end(call, title, result.model_dump_json(), failed=bool(result.failure))


def show_error(call: Call, title: str, error: DabhandError) -> None:
    _show_end(call, title, json.dumps({"error": str(error)}), failed=True)


def _show_end(call: Call, title: str, content: str, failed: bool) -> None:
    call.run.emit(
        ToolCallResultEvent(
            message_id=f"{call.id}.result",
            tool_call_id=call.id,
            content=content,
            metadata={"title": title, "failed": failed},
        )
    )
