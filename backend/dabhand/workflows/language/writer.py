"""From a `Workflow` to well-formatted SkillScript, which parses to an equal one."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from dabhand.workflows.language.cursor import NAME
from dabhand.workflows.language.syntax import (
    Approval,
    Block,
    Branch,
    Comparison,
    Expression,
    If,
    Input,
    Logic,
    Loop,
    Not,
    Parallel,
    Place,
    Reference,
    Set,
    Statement,
    Step,
    Template,
    Use,
    Value,
    Workflow,
)
from dabhand.workflows.language.values import FIELD

_WIDTH = 100
_INDENT = "  "


class Line(NamedTuple):
    text: str
    at: Place
    """That of the part which it belongs to."""


def write(workflow: Workflow, comment: str = "") -> str:
    """`comment` goes at the top. Each name must be one that SkillScript allows."""
    remarks = [f"# {line}".rstrip() for line in comment.replace("\0", "").splitlines()]
    return "\n".join([*remarks, *(line.text for line in lines_of(workflow))]) + "\n"


def lines_of(workflow: Workflow) -> Iterator[Line]:
    at = workflow.at
    yield Line(f"skill {workflow.name} {{", at)
    for input in workflow.inputs:
        yield Line(f"{_INDENT}input: {_input(input)}", input.at)
    for output in workflow.outputs:
        source = "" if output.source == Reference(output.name) else f" from {output.source}"
        yield Line(f"{_INDENT}output: {output.name} ({output.type}){source}", output.at)
    if workflow.reply is not None:
        yield from (Line(text, at) for text in _laid_out(_INDENT, "reply: ", workflow.reply))
    if workflow.body and (workflow.inputs or workflow.outputs or workflow.reply is not None):
        yield Line("", at)
    yield from _block(workflow.body, _INDENT)
    yield Line("}", at)


def written(expression: Expression) -> str:
    """On one line."""
    match expression:
        case Reference():
            return "(not)" if expression == Reference("not") else str(expression)
        case Template(parts=parts):
            return f'f"{"".join(map(_in_template, parts))}"'
        case Comparison(operator=operator, left=left, right=right):
            return f" {operator} ".join(_operand(side, Not, Comparison) for side in (left, right))
        case Logic(operator=operator, operands=operands):
            return f" {operator} ".join(map(_operand, operands))
        case Not(operand=operand):
            return f"not {_operand(operand, Comparison, dict)}"
        case list():
            return f"[{', '.join(map(written, expression))}]"
        case dict() if expression:
            pairs = (f"{_key(key)}: {written(value)}" for key, value in expression.items())
            return f"{{ {', '.join(pairs)} }}"
    return json.dumps(expression, ensure_ascii=False)


def _operand(expression: Expression, *looser: type) -> str:
    text = written(expression)
    return f"({text})" if isinstance(expression, (Logic, *looser)) else text


def _in_template(part: str | Reference) -> str:
    if part == Reference("SKILL_DIR"):  # After a dollar sign, it would be the skill's folder.
        return "{ SKILL_DIR }"
    if isinstance(part, Reference):
        return f"{{{part}}}"
    return written(part)[1:-1].replace("{", "{{").replace("}", "}}")


def _key(key: str) -> str:
    return key if NAME.fullmatch(key) else written(key)


def _laid_out(indent: str, before: str, value: Expression, after: str = "") -> Iterator[str]:
    """A list or an object that is too long for a line gets one for each entry."""
    is_crowded = len([*islice(_entries(value), _WIDTH)]) == _WIDTH  # Too long, without writing it.
    if not is_crowded:
        line = f"{indent}{before}{written(value)}{after}"
        if len(line) <= _WIDTH or not (value and isinstance(value, list | dict)):
            yield line
            return
    assert isinstance(value, list | dict)
    opening, closing = "[]" if isinstance(value, list) else "{}"
    entries = value.items() if isinstance(value, Mapping) else [(None, one) for one in value]
    yield f"{indent}{before}{opening}"
    for key, entry in entries:
        yield from _laid_out(indent + _INDENT, "" if key is None else f"{_key(key)}: ", entry, ",")
    yield f"{indent}{closing}{after}"


def _entries(value: Expression) -> Iterator[Expression]:
    """At any depth."""
    if isinstance(value, list | dict):
        for entry in value.values() if isinstance(value, dict) else value:
            yield entry
            yield from _entries(entry)


def _input(input: Input) -> str:
    has_default = input.default is not None
    words = [
        f"{input.name} ({input.type}{', optional' * (input.optional and not has_default)})",
        has_default and f"= {written(input.default)}",
        input.offered and f"offer {written([*input.offered])}",
        input.question is not None and f"ask {written(input.question)}",
    ]
    return " ".join(word for word in words if isinstance(word, str))


def _block(body: Block, indent: str) -> Iterator[Line]:
    for statement in body:
        yield from _statement(statement, indent)


def _statement(part: Statement, indent: str) -> Iterator[Line]:
    inner = indent + _INDENT
    match part:
        case Set():
            texts = _laid_out(indent, f"set {part.output} = ", part.value)
            yield from (Line(text, part.at) for text in texts)
            return
        case Step() | Approval():
            yield Line(f"{indent}{type(part).__name__.lower()} {part.name} {{", part.at)
            yield from (Line(text, part.at) for text in _settings(part, inner))
        case If():
            for index, case in enumerate(part.body):
                is_else = case.condition is True and 0 < index == len(part.body) - 1
                condition = "" if is_else else f"if {_heading(case.condition)} "
                yield Line(f"{indent}{'} else ' * bool(index)}{condition}{{", case.at)
                yield from _block(case.body, inner)
        case Loop():
            heading = f"for {part.item} in {_heading(part.items)} max {part.most}"
            yield Line(f"{indent}{heading}{' parallel' * part.is_parallel} {{", part.at)
            yield from _block(part.body, inner)
        case Parallel() | Branch():
            yield Line(f"{indent}{type(part).__name__.lower()} {{", part.at)
            yield from _block(part.body, inner)
    yield Line(f"{indent}}}", part.at)


def _heading(expression: Expression) -> str:
    text = written(expression)
    return f"({text})" if text.startswith("{") else text


def _settings(part: Step | Approval, indent: str) -> Iterator[str]:
    if isinstance(part, Approval):
        yield from _laid_out(indent, "message: ", part.message)
    else:
        yield from _call(part.use, indent)
        yield from _precautions(part, indent)
    if part.output:
        yield f"{indent}output: {part.output}"


def _precautions(step: Step, indent: str) -> Iterator[str]:
    if step.timeout is not None:
        yield f"{indent}timeout: {_duration(step.timeout)}"
    if retry := step.retry:
        pauses = f"backoff: {retry.backoff}, delay: {_duration(retry.delay)}"
        yield f"{indent}retry: {{ max_attempts: {retry.attempts}, {pauses} }}"
    if isinstance(step.fallback, Value):
        yield from _laid_out(indent, "fallback: ", {"value": step.fallback.value})
    elif step.fallback:
        yield f"{indent}fallback: {{"
        yield from _call(step.fallback, indent + _INDENT)
        yield f"{indent}}}"


def _call(use: Use, indent: str) -> Iterator[str]:
    yield f"{indent}{use.kind}: {use.name if FIELD.fullmatch(use.name) else written(use.name)}"
    if use.arguments:
        yield from _laid_out(indent, "args: ", use.arguments)


def _duration(seconds: float) -> str:
    return f"{seconds / 60:g}m" if seconds and seconds % 60 == 0 else f"{seconds:.10g}s"
