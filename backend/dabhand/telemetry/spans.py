"""Runs and their calls as spans, named by OpenTelemetry's conventions for agents."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dabhand.runs.context import RunContext
from dabhand.runs.tables import RunRow
from dabhand.tools.log import LogEntry
from dabhand.wording import shortened

_MOST_CHARACTERS = 8000
_OPERATIONS = {"chat": "invoke_agent", "workflow": "invoke_workflow"}


@dataclass(frozen=True)
class Span:
    """Its ids come from the run's, so a run that outlasts a restart is still one trace."""

    trace: int
    id: int
    parent: int | None
    name: str
    started_at: datetime
    ended_at: datetime
    attributes: dict[str, Any]
    error: str | None


def span_of_run(run: RunRow, with_content: bool) -> Span:
    assert run.ended_at
    operation, skill = _OPERATIONS.get(run.kind, run.kind), run.request.get("skill")
    attributes = {
        "gen_ai.operation.name": operation,
        "gen_ai.conversation.id": run.conversation,
        "gen_ai.usage.input_tokens": run.input_tokens,
        "gen_ai.usage.output_tokens": run.output_tokens,
        "dabhand.run.kind": run.kind,
        "dabhand.run.status": run.status,
        "dabhand.skill": skill,
        **_whose(run.id, run.user, run.workspace),
    }
    return Span(
        trace=int(run.id, 16),
        id=_id(run.id),
        parent=None,
        name=f"{operation} {skill or 'dabhand'}",
        started_at=run.created_at,
        ended_at=run.ended_at,
        attributes=attributes,
        error=_told(run.error, with_content),
    )


def span_of_call(run: RunContext, call: LogEntry, with_content: bool) -> Span:
    assert call.ended_at
    attributes: dict[str, Any] = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.conversation.id": run.conversation,
        "gen_ai.tool.name": call.tool,
        "gen_ai.tool.call.id": call.id,
        **{f"dabhand.usage.{name}": figure for name, figure in call.usage},
        **_whose(run.id, run.caller.user, run.caller.workspace),
    }
    if with_content:
        attributes["gen_ai.tool.call.arguments"] = _cut(call.arguments)
        attributes["gen_ai.tool.call.result"] = _cut(call.result)
    return Span(
        trace=int(run.id, 16),
        id=_id(f"{run.id} {call.id}"),
        parent=None if run.is_in_passing else _id(run.id),
        name=f"execute_tool {call.tool}",
        started_at=call.started_at,
        ended_at=call.ended_at,
        attributes=attributes,
        error=_told(call.error, with_content),
    )


def _whose(run: str, user: str, workspace: str) -> dict[str, str]:
    return {"dabhand.run.id": run, "user.id": user, "dabhand.workspace": workspace}


def _id(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8])


def _told(error: str | None, with_content: bool) -> str | None:
    """An error can quote a user's data."""
    return error and (shortened(error, _MOST_CHARACTERS) if with_content else "It failed.")


def _cut(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)[:_MOST_CHARACTERS]
