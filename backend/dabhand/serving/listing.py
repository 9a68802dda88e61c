"""Describing a published skill as a tool."""

from collections.abc import Mapping

from dabhand.serving.schemas import Schema, ServedTool, outcome_schema
from dabhand.skills.found import Found
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.text import decode
from dabhand.tools.tool import AnyTool
from dabhand.workflows.language.faults import BadWorkflow
from dabhand.workflows.language.parser import parse
from dabhand.workflows.language.syntax import Input, Workflow

_TYPES: dict[str, Schema] = {
    "file": {"type": "string", "description": "An attached file's name, or drive/FOLDER/NAME."},
    "folder": {"type": "string", "description": 'drive/FOLDER, or "." for the attached files.'},
    "month": {"type": "string", "description": "YYYY-MM."},
    "list": {"type": "array", "items": {}},
    **{name: {"type": name} for name in ("string", "integer", "number", "boolean", "object")},
}
_INSTRUCTIONS = {
    "type": "object",
    "properties": {"arguments": {"type": "string", "description": "What to use it on."}},
    "additionalProperties": False,
}


def runs_by_itself(found: Found) -> bool:
    declared = found.skill.declared
    return found.has_workflow or (declared.is_tool and declared.runtime_type != "prompt")


def as_tool(found: Found, tools: Mapping[str, AnyTool]) -> ServedTool:
    """It blocks. A broken workflow is listed too, so that calling it says what is wrong."""
    skill, description = found.skill, found.skill.summary
    typed = tools.get(skill.tool_name) if skill.declared.is_tool else None
    inputs, outputs = typed.schema if typed else _INSTRUCTIONS, None
    if found.has_workflow:
        try:
            inputs, outputs = _schemas_of(parse(decode(found.read(WORKFLOW_FILE))))
        except (BadWorkflow, OSError):
            inputs = outputs = {"type": "object"}
    elif typed and runs_by_itself(found):
        outputs = typed.result_schema
    else:
        description += " Calling it gives you instructions to follow."
    return ServedTool(
        name=skill.tool_name,
        title=skill.title,
        description=description,
        input_schema=inputs,
        output_schema=outputs and outcome_schema(outputs),
    )


def _schemas_of(workflow: Workflow) -> tuple[Schema, Schema]:
    inputs = {
        "type": "object",
        "properties": {one.name: _input(one) for one in workflow.inputs},
        "required": [one.name for one in workflow.inputs if not one.optional],
        "additionalProperties": False,
    }
    # An output that a run did not reach is null.
    outputs = {
        one.name: {"type": [_TYPES.get(one.type, _TYPES["string"])["type"], "null"]}
        for one in workflow.outputs
    }
    return inputs, {"type": "object", "properties": outputs}


def _input(input: Input) -> Schema:
    schema = dict(_TYPES.get(input.type, {}))
    question = input.question and input.question + "." * input.question[-1].isalnum()
    offered = input.offered and f"Such as: {'; '.join(input.offered)}."
    if words := " ".join(filter(None, [question, schema.get("description"), offered or None])):
        schema["description"] = words
    return schema if input.default is None else {**schema, "default": input.default}
