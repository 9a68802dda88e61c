"""From a JSON graph back to a workflow. It is written out as text, and checked like any other."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from dabhand.errors import explain
from dabhand.skills.skill import Skill
from dabhand.text import well_formed
from dabhand.wording import shortened
from dabhand.workflows.language import values
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.compiler import Compiler
from dabhand.workflows.language.cursor import NAME, Cursor, Lost
from dabhand.workflows.language.faults import BadWorkflow, Faults, WorkflowFault, fault
from dabhand.workflows.language.graph import graph_of
from dabhand.workflows.language.graph_model import Graph, GraphAction, GraphNode
from dabhand.workflows.language.limits import (
    MOST_GRAPH_CHARACTERS,
    MOST_NESTING,
    MOST_REWRITTEN_CHARACTERS,
)
from dabhand.workflows.language.size import require_readable
from dabhand.workflows.language.syntax import (
    Approval,
    Branch,
    Case,
    Expression,
    If,
    Input,
    Loop,
    Output,
    Parallel,
    Place,
    Reference,
    Retry,
    Set,
    Step,
    Use,
    Value,
    Workflow,
)
from dabhand.workflows.language.writer import lines_of

_MAKE_AGAIN = "Make the graph again, with `dabhand workflow graph`."
_ID = re.compile(r'"id"\s*:\s*"([\w-]+)"')
_LEAVES = ("step", "approval", "set")


def load_graph(text: str) -> tuple[Workflow, Graph]:
    """Raises `BadWorkflow`. Each part's place is that of its node's id in the text."""
    faults = Faults()
    graph = _graph_in(text, faults)
    workflow = _Loader(graph, _places_in(text), faults).workflow()
    faults.raise_any()
    return workflow, graph


def compile_graph(
    text: str, compiler: Compiler, name: str | None = None, own: Skill | None = None
) -> tuple[Compiled, Graph]:
    """Raises `BadWorkflow`. Its edges and permissions are not believed, but made again."""
    workflow, given = load_graph(text)
    lines = list(lines_of(workflow))

    def moved(one: WorkflowFault) -> WorkflowFault:
        return one.model_copy(update=lines[one.line - 1].at._asdict())

    source = "\n".join(line.text.lstrip() for line in lines)
    try:
        compiled = replace(compiler, longest=MOST_REWRITTEN_CHARACTERS)(source, name, own)
    except BadWorkflow as error:
        raise BadWorkflow(*map(moved, error.faults), warnings=map(moved, error.warnings)) from None
    graph, warnings = graph_of(compiled), [*map(moved, compiled.warnings)]
    if (given.edges, given.permissions) != (graph.edges, graph.permissions):
        what = "Its edges or permissions are not those that its nodes give."
        warnings.append(fault(Place(), what, _MAKE_AGAIN))
    first_lines = {node.id: node.line for node in given.nodes}
    nodes = [one.model_copy(update={"line": first_lines.get(one.id, 1)}) for one in graph.nodes]
    return replace(compiled, warnings=tuple(warnings)), graph.model_copy(update={"nodes": nodes})


def _graph_in(text: str, faults: Faults) -> Graph:
    require_readable(text, MOST_GRAPH_CHARACTERS)
    at = Place()
    try:
        given = well_formed(json.loads(text.lstrip("\ufeff")))
        # `dabhand workflow graph --json` gives it beside its errors.
        return Graph.model_validate(given.get("graph") or given)
    except json.JSONDecodeError as error:
        at, why = Place(error.lineno, error.colno), f"it is not JSON. {error.msg}"
    except ValidationError as error:
        why = explain(error.errors()[:5])
    except (ValueError, RecursionError):
        why = "it nests too deeply, or has too long a number"
    return faults.give_up(at, f"This is not a workflow's graph: {why}.", _MAKE_AGAIN)


def _places_in(text: str) -> dict[str, Place]:
    return {
        found[1]: Place(number, found.start() + 1)
        for number, line in enumerate(text.split("\n"), 1)
        for found in _ID.finditer(line)
    }


class _Loader:
    def __init__(self, graph: Graph, places: dict[str, Place], faults: Faults) -> None:
        self._graph = graph
        self._places = places
        self._faults = faults
        self._children: dict[str | None, list[GraphNode]] = {None: []}
        self._characters = 0

    def workflow(self) -> Workflow:
        graph, top = self._graph, Place()
        self._arrange()
        inputs = [
            Input(
                one.name,
                one.type,
                one.optional or one.default is not None,
                None if one.default is None else self._value(one.default, top),
                one.question,
                tuple(one.offered),
            )
            for one in graph.inputs
        ]
        outputs = [Output(one.name, one.type, self._name(one.source)) for one in graph.outputs]
        reply = None if graph.reply is None else self._value(graph.reply, top)
        return Workflow(graph.name, tuple(inputs), tuple(outputs), self._body(None), reply)

    def _arrange(self) -> None:
        seen: dict[str | None, tuple[str, int]] = {None: ("skill", 0)}
        for node in self._graph.nodes:
            kind, depth = seen.get(node.parent, ("step", 0))
            if node.id in seen:
                self._refuse(node, "is there twice")
            elif kind in _LEAVES or (kind == "if") != (node.kind == "case"):
                self._refuse(node, "has a parent that is missing, or cannot hold it")
            elif depth > 2 * MOST_NESTING:  # An `if` and its case are one level.
                self._refuse(node, "nests too deeply")
            else:
                seen[node.id], self._children[node.id] = (node.kind, depth + 1), []
                self._children[node.parent].append(node)
        ids = {node.id for node in self._graph.nodes}
        for end in {end for edge in self._graph.edges for end in (edge.source, edge.target)} - ids:
            self._faults.add(Place(), f"An edge joins '{end}', which is not a node.", _MAKE_AGAIN)

    def _body(self, parent: str | None) -> tuple[Any, ...]:
        return tuple(map(self._part, self._children[parent]))

    def _part(self, node: GraphNode) -> object:
        at, body = self._at(node), self._body(node.id)
        is_name = NAME.fullmatch(node.id)
        match node:
            case GraphNode(kind="step") if is_name and node.value is None:
                retry = Retry(**node.retry.model_dump()) if node.retry else None
                fallback = self._action(node.fallback, node) if node.fallback else None
                use: Any = self._action(node, node)
                return Step(node.id, use, node.output, node.timeout, retry, fallback, at=at)
            case GraphNode(kind="approval", value=str(message)) if is_name:
                return Approval(node.id, self._value(message, at), node.output, at=at)
            case GraphNode(kind="set", output=str(name), value=str(value)):
                return Set(name, self._value(value, at), at=at)
            case GraphNode(kind="for", item=str(item), value=str(items), max=int(most)):
                return Loop(item, self._value(items, at), most, body, node.side_by_side, at=at)
            case GraphNode(kind="case", value=str(condition)):
                return Case(self._value(condition, at), body, at=at)
            case GraphNode(kind="if") if body:
                return If(body, at=at)
            case GraphNode(kind="parallel" | "branch"):
                return (Parallel if node.kind == "parallel" else Branch)(body, at=at)
        self._refuse(node, f"is not a whole `{node.kind}`")
        return None

    def _action(self, action: GraphAction, node: GraphNode) -> Use | Value:
        at = self._at(node)
        if [action.tool, action.skill, action.value].count(None) != 2:
            self._refuse(node, "needs one tool or one skill")
        if action.value is not None:
            return Value(self._value(action.value, at))
        arguments = {key: self._value(value, at) for key, value in action.arguments.items()}
        return Use("tool" if action.tool else "skill", action.tool or action.skill or "", arguments)

    def _name(self, source: str) -> Reference:
        name, *path = source.split(".")
        if NAME.fullmatch(name) and all(map(values.FIELD.fullmatch, path)):
            return Reference(name, tuple(path))
        self._faults.add(Place(), f"The output from {source} is not from a name.", _MAKE_AGAIN)
        return values.UNREAD

    def _value(self, source: str, at: Place) -> Expression:
        """Each is read alone, so that none can reach into the text round it."""
        self._characters += len(source)
        if self._characters > MOST_REWRITTEN_CHARACTERS:
            self._faults.give_up(at, "Its values are longer than any workflow's.", _MAKE_AGAIN)
        cursor = Cursor(source, faults := Faults())
        try:
            with suppress(Lost):
                value = values.expression(cursor)
                if cursor.peek().kind != "end":
                    cursor.surprise("one value", _MAKE_AGAIN)
            faults.raise_any()
        except BadWorkflow as error:
            self._faults.add(at, f"In `{shortened(source, 60)}`:", error.faults[0].message)
            return values.UNREAD
        return value

    def _at(self, node: GraphNode) -> Place:
        return self._places.get(node.id, Place())

    def _refuse(self, node: GraphNode, why: str) -> None:
        self._faults.add(self._at(node), f"The node '{node.id}' {why}.", _MAKE_AGAIN)
