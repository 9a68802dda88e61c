"""Finding a workflow's faults before any of it runs."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import RootModel

from dabhand.errors import BadInput, suggest
from dabhand.tools.tool import AnyTool
from dabhand.workflows.parser import parse
from dabhand.workflows.syntax import (
    BadWorkflow,
    Expression,
    Fault,
    Input,
    Loop,
    Reference,
    Step,
    Workflow,
)
from dabhand.workflows.types import TYPES, convert

THIS_SKILL = "this_skill"

_Names = dict[str, Sequence[str] | None]
"""Each name that is set, with its fields where those are known."""


def compile_workflow(source: str, tools: Mapping[str, AnyTool]) -> Workflow:
    """Raises `BadWorkflow`, with every fault."""
    workflow = parse(source)
    if faults := sorted(_Checker(tools).check(workflow), key=lambda fault: fault.line):
        raise BadWorkflow(*faults)
    return workflow


class _Checker:
    def __init__(self, tools: Mapping[str, AnyTool]) -> None:
        self._tools = tools
        self._steps: set[str] = set()

    def check(self, workflow: Workflow) -> Iterator[Fault]:
        names: _Names = {THIS_SKILL: None}
        for output in workflow.outputs:
            yield from _type(output.type, output.line)
        for input in workflow.inputs:
            yield from _type(input.type, input.line)
            yield from _default(input)
            yield from _define(names, input.name, None, input.line)
        yield from self._block(workflow.body, names)
        yield from _uses([workflow.reply, *(output.source for output in workflow.outputs)], names)

    def _block(self, body: Sequence[Step | Loop], names: _Names) -> Iterator[Fault]:
        for statement in body:
            if isinstance(statement, Step):
                yield from self._step(statement, names)
                continue
            yield from _uses(statement.items, names)
            yield from _define(names, statement.item, None, statement.line)
            yield from self._block(statement.body, names)
            names.pop(statement.item, None)

    def _step(self, step: Step, names: _Names) -> Iterator[Fault]:
        if step.name in self._steps:
            yield Fault(step.line, f"There is already a step '{step.name}'. Rename one.")
        self._steps.add(step.name)
        yield from _uses(step.arguments, names)
        if tool := self._tools.get(step.tool):
            yield from _arguments(step, tool)
        else:
            hint = suggest(step.tool, self._tools)
            yield Fault(step.line, f"There is no tool '{step.tool}'. {hint}")
        if step.output:
            is_open = tool is None or issubclass(tool.result, RootModel)
            fields = list(tool.result.model_fields) if tool and not is_open else None
            yield from _define(names, step.output, fields, step.line)


def _type(name: str, line: int) -> Iterator[Fault]:
    if name not in TYPES:
        yield Fault(line, f"There is no type '{name}'. {suggest(name, TYPES)}")


def _default(input: Input) -> Iterator[Fault]:
    if any(_references(input.default)):
        yield Fault(input.line, f"The default of `{input.name}` must be written out, not named.")
    elif input.default is not None and input.type in TYPES:
        try:
            convert(input.name, input.type, input.default, strict=True)
        except BadInput as error:
            yield Fault(input.line, str(error))


def _arguments(step: Step, tool: AnyTool) -> Iterator[Fault]:
    known = tool.schema.get("properties", {})
    for name in step.arguments:
        if name not in known and (known or tool.schema.get("additionalProperties") is False):
            yield Fault(step.line, f"{step.tool} has no argument '{name}'. {suggest(name, known)}")
    for name in tool.schema.get("required", []):
        if name not in step.arguments:
            yield Fault(step.line, f"{step.tool} needs the argument '{name}'.")


def _define(names: _Names, name: str, fields: Sequence[str] | None, line: int) -> Iterator[Fault]:
    if name in names:
        yield Fault(line, f"'{name}' is already set. Choose another name.")
    names[name] = fields


def _uses(expression: Expression, names: _Names) -> Iterator[Fault]:
    for used in _references(expression):
        if used.name not in names:
            yield Fault(used.line, f"'{used.name}' is not set here. {suggest(used.name, names)}")
        elif used.path and (fields := names[used.name]) and used.path[0] not in fields:
            hint = suggest(used.path[0], fields)
            yield Fault(used.line, f"'{used.name}' has no '{used.path[0]}'. {hint}")


def _references(expression: Expression) -> Iterator[Reference]:
    if isinstance(expression, Reference):
        yield expression
    elif isinstance(expression, list | dict):
        for part in expression.values() if isinstance(expression, dict) else expression:
            yield from _references(part)
