"""From a workflow to its graph, for the page to draw. `loading.py` reads it back."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from dabhand.wording import capital, shortened
from dabhand.workflows.language import syntax
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.graph_model import (
    Graph,
    GraphEdge,
    GraphInput,
    GraphNode,
    GraphOutput,
)
from dabhand.workflows.language.syntax import (
    Approval,
    Branch,
    Case,
    If,
    Loop,
    Parallel,
    Set,
    Statement,
    Step,
    Use,
    Value,
)
from dabhand.workflows.language.writer import written


def graph_of(compiled: Compiled) -> Graph:
    workflow = compiled.workflow
    return Graph(
        version=1,
        name=workflow.name,
        inputs=[GraphInput(**_input(input)) for input in workflow.inputs],
        outputs=[
            GraphOutput(name=output.name, type=output.type, source=str(output.source))
            for output in workflow.outputs
        ],
        reply=None if workflow.reply is None else written(workflow.reply),
        nodes=[*_nodes(workflow.body, None, 0, compiled.independent)],
        edges=[*_edges(workflow.body, {}, is_ordered=True)],
        permissions=[*compiled.permissions],
    )


def _input(input: syntax.Input) -> dict[str, Any]:
    default = None if input.default is None else written(input.default)
    return {key: getattr(input, key) for key in GraphInput.model_fields} | {"default": default}


def _nodes(
    body: tuple[Statement | Case, ...], parent: str | None, depth: int, independent: frozenset[str]
) -> Iterator[GraphNode]:
    for part in body:
        fields = {"side_by_side": part.id in independent} | _fields(part)
        yield GraphNode(
            id=part.id, line=part.line, parent=parent, depth=depth, uses=_uses(part), **fields
        )
        if not isinstance(part, Step | Approval | Set):
            yield from _nodes(part.body, part.id, depth + 1, independent)


def _fields(part: Statement | Case) -> dict[str, Any]:
    kind = "for" if isinstance(part, Loop) else type(part).__name__.lower()
    fields = {"kind": kind, "label": shortened(_label(part), 120)}
    if isinstance(part, Step):
        return (
            fields
            | _action(part.use)
            | {
                "output": part.output,
                "timeout": part.timeout,
                "retry": part.retry and asdict(part.retry),
                "fallback": part.fallback and _action(part.fallback),
            }
        )
    for value in syntax.expressions_of(part):
        fields["value"] = written(value)
    if isinstance(part, Loop):
        return fields | {"item": part.item, "max": part.most, "side_by_side": part.is_parallel}
    return fields | {"output": part.output} if isinstance(part, Approval | Set) else fields


def _action(action: Use | Value) -> dict[str, Any]:
    if isinstance(action, Value):
        return {"value": written(action.value)}
    arguments = {str(key): written(value) for key, value in action.arguments.items()}
    return {action.kind: action.name, "arguments": arguments}


def _label(part: Statement | Case) -> str:
    match part:
        case Step() | Approval():
            return capital(part.name.replace("_", " ").strip()) or part.name
        case Set():
            return f"Set {part.output}"
        case Loop():
            return f"For each {part.item} in {written(part.items)}"
        case Case():
            return "Otherwise" if part.condition is True else f"If {written(part.condition)}"
    return {If: "Choose", Parallel: "Side by side", Branch: "In order"}[type(part)]


def _uses(part: Statement | Case) -> list[str]:
    used = syntax.references(*syntax.expressions_of(part))
    return list(dict.fromkeys(str(one.name) for one in used))


def _edges(
    body: tuple[Statement | Case, ...], setters: dict[str, str], *, is_ordered: bool
) -> Iterator[GraphEdge]:
    for before, after in pairwise(body if is_ordered else ()):
        yield GraphEdge(source=before.id, target=after.id, kind="order")
    for part in body:
        passed: dict[str, list[str]] = {}
        for name in filter(setters.__contains__, _uses(part)):
            passed.setdefault(setters[name], []).append(name)
        for source, names in passed.items():
            yield GraphEdge(source=source, target=part.id, kind="data", names=names)
        if isinstance(part, Step | Approval | Set):
            setters |= {part.output: part.id} if part.output else {}
            continue
        setters |= {part.item: part.id} if isinstance(part, Loop) else {}
        yield from _edges(part.body, setters, is_ordered=not isinstance(part, If | Parallel))
        if isinstance(part, If):  # Which branch gives a name is not known till the run.
            setters |= dict.fromkeys(syntax.names_set(part), part.id)
