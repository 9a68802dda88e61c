"""Sending an order to `dabhand_kit.tools.jobs`, and reading what comes back."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from dabhand.registry.faults import ToolFault
from dabhand.registry.plain_json import parsed
from dabhand.sandbox.jobs import Access, Job, Outcome
from dabhand.wording import last_line, shortened
from dabhand_kit.tools import MOST_RESULT_BYTES

# Or a connection to the server's own machine would go unseen.
_ALL_THROUGH_THE_PROXY = {"no_proxy": "", "NO_PROXY": ""}


class Violation(BaseModel):
    capability: Literal["network", "filesystem.read", "filesystem.write"]
    target: str = Field(max_length=1000)
    line: int | None


class Reply(BaseModel):
    result: Any = None
    unfit: str | None = Field(None, max_length=2000)
    """Why the result could not be sent."""
    violation: Violation | None = None
    tools: list[dict[str, Any]] = []
    faults: list[ToolFault] = []


def job_for(name: str, order: dict[str, Any], access: Access, seconds: float) -> Job:
    return Job(
        "kit",
        f"tools.jobs:{name}",
        seconds=seconds,
        output_bytes=MOST_RESULT_BYTES + len('{"result": }\n'),
        environment=_ALL_THROUGH_THE_PROXY,
        stdin=json.dumps(order),
        access=access,
    )


def reply_in(outcome: Outcome) -> Reply:
    """Code that was stopped, or that sent no reply, has that as its fault."""
    try:
        reply = Reply.model_validate(parsed(outcome.stdout.partition("\n")[0]))
    except ValidationError:
        reply = Reply(unfit="it cannot be read")
    except ValueError as error:
        reply = Reply(unfit=str(error))
    was_stopped = outcome.limit not in (None, "output")
    if reply.violation or (outcome.stdout and not was_stopped):
        return reply
    gone = f"Its process ended with status {outcome.exit_code}, and gave no result."
    why = last_line(outcome.stderr) if was_stopped else gone
    return Reply(faults=[ToolFault(message=shortened(why, 500))])
