from typing import Any

from pydantic import BaseModel, Field

from dabhand.runs.schemas import ReviewItem, Status
from dabhand.text import Body

Schema = dict[str, Any]


class ServedTool(BaseModel):
    name: str
    title: str
    description: str
    input_schema: Schema
    output_schema: Schema | None = None
    """That of its outcome. None for a tool that only gives text."""


class ServedCall(Body):
    conversation: str
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class ServedReply(BaseModel):
    """One or the other."""

    text: str | None = None
    run: str | None = None


class ServedFile(BaseModel):
    name: str
    size: int
    uri: str
    untraced_numbers: int
    path: str | None = None


class ServedOutcome(BaseModel):
    run: str
    status: Status
    outputs: dict[str, Any] | None
    answer: str
    files: list[ServedFile]
    review: list[ReviewItem]
    waiting_for: list[str]
    error: str | None
    next: str | None = None


def outcome_schema(outputs: Schema) -> Schema:
    whole, outputs = ServedOutcome.model_json_schema(), dict(outputs)
    whole["$defs"] |= outputs.pop("$defs", {})
    whole["properties"]["outputs"] = {"anyOf": [outputs, {"type": "null"}]}
    return whole
