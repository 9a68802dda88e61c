"""Going through a workflow in order, as a run would, with types in place of values."""

from collections.abc import Collection

from dabhand.errors import BadInput
from dabhand.workflows.language import shapes
from dabhand.workflows.language.calls import Calls, Reach
from dabhand.workflows.language.faults import Faults, instead
from dabhand.workflows.language.fitting import Slot
from dabhand.workflows.language.scope import Known, Scope
from dabhand.workflows.language.shapes import BOOLEAN, LIST, TEXT, UNKNOWN, Type
from dabhand.workflows.language.syntax import (
    THIS_SKILL,
    Approval,
    Block,
    Branch,
    Expression,
    Formula,
    If,
    Input,
    Loop,
    Output,
    Parallel,
    Place,
    Set,
    Step,
    Value,
    Workflow,
    place_of,
    references,
    uses_of,
    within,
)
from dabhand.workflows.language.values import CONSTANTS, UNREAD
from dabhand.workflows.types import TYPES, convert

_OTHER_WORDS = {
    "str": "string",
    "text": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "array": "list",
    "dict": "object",
}


def check(workflow: Workflow, reach: Reach, faults: Faults, unread: Collection[str]) -> set[str]:
    """Adds to `faults`, and gives the permissions that the workflow needs."""
    setters = (part for part in within(*workflow.body) if isinstance(part, Step | Approval | Set))
    scope = Scope(faults, unread, {part.output: part.at for part in setters if part.output})
    calls = Calls(reach, scope, faults)
    _Checker(scope, calls, faults).workflow(workflow)
    return calls.permissions


class _Checker:
    def __init__(self, scope: Scope, calls: Calls, faults: Faults) -> None:
        self._scope = scope
        self._calls = calls
        self._faults = faults

    def workflow(self, workflow: Workflow) -> None:
        self._scope.define(THIS_SKILL, Known(TEXT, workflow.at))
        self._require_distinct_steps(workflow.body)
        for input in workflow.inputs:
            self._input(input)
        self._block(workflow.body)
        self._scope.type_of(workflow.reply)
        for output in workflow.outputs:
            self._output(output)

    def _require_distinct_steps(self, body: Block) -> None:
        lines: dict[str, int] = {}
        for part in (part for part in within(*body) if isinstance(part, Step | Approval)):
            if part.name in lines:
                there = f"There is already a step '{part.name}', on line {lines[part.name]}."
                self._faults.add(part.at, there, "Rename one.")
            lines.setdefault(part.name, part.line)

    def _declared(self, part: Input | Output) -> Type:
        if part.type in TYPES:
            return shapes.declared(part.type)
        hint = instead(_OTHER_WORDS.get(part.type.lower(), part.type.lower()), TYPES, "")
        self._faults.add(place_of(part.type, part.at), f"There is no type '{part.type}'.", hint)
        return UNKNOWN

    def _input(self, input: Input) -> None:
        type, default = self._declared(input), input.default
        self._define(input.name, type, input.at)
        if default is None or UNREAD in references(default):
            return
        if not _is_written_out(default):
            what = f"The default of `{input.name}` must be written out, not named."
            self._faults.add(place_of(default, input.at), what, "Put text in double quotes.")
        elif type:
            try:
                convert(input.name, input.type, default, strict=True)
            except BadInput as error:
                self._faults.add(input.at, str(error), "Change the default, or the type.")

    def _output(self, output: Output) -> None:
        wanted, name = self._declared(output), output.source.name
        if name == output.name and self._scope.is_never_set(name):
            how = f"Give a step `output: {name}`, or say where it is with `from`."
            self._faults.add(output.at, f"The output '{name}' is not set by any step.", how)
            return
        how = "Declare the type that it has, or take one of its fields with `from`."
        given = shapes.either([self._scope.type_of(output.source)])
        self._scope.require(given, wanted, Slot(f"the output '{output.name}'", output.at, how))

    def _define(self, name: str | None, type: Type, at: Place, value: Expression = None) -> None:
        if name in CONSTANTS:
            self._faults.warn(place_of(name, at), f"`{name}` is a value.", "Choose another name.")
        if name:
            known = Known(shapes.bounded(type), place_of(name, at), self._scope.is_composed(value))
            self._scope.define(name, known)

    def _block(self, body: Block) -> None:
        for part in body:
            match part:
                case Step():
                    self._step(part)
                case Approval():
                    slot = Slot("the message", place_of(part.message, part.at))
                    self._scope.require(self._scope.type_of(part.message), TEXT, slot)
                    self._define(part.output, BOOLEAN, part.at)
                case Set():
                    self._define(part.output, self._scope.type_of(part.value), part.at, part.value)
                case Loop():
                    self._loop(part)
                case If():
                    self._if(part)
                case Parallel():
                    self._parallel(part)
                case Branch():
                    self._block(part.body)

    def _step(self, step: Step) -> None:
        results = [self._calls.result_of(use) for use in uses_of(step)]
        value = step.fallback.value if isinstance(step.fallback, Value) else None
        result = shapes.either([*results, self._scope.type_of(value)])  # It drops a null.
        self._define(step.output, result, step.at, value)

    def _loop(self, loop: Loop) -> None:
        items, at = self._scope.type_of(loop.items), place_of(loop.items, loop.at)
        self._scope.require(items, LIST, Slot("what a loop goes through", at))
        if isinstance(loop.items, list) and len(loop.items) > loop.most:
            what = f"This list has {len(loop.items):,} entries, and the loop takes {loop.most:,}."
            self._faults.add(at, what, "Raise `max`.")
        with self._scope.block() as inside:
            self._define(loop.item, shapes.items_of(items), loop.at, loop.items)
            self._block(loop.body)
        for name, known in inside.items():
            if name != loop.item:
                gathered = shapes.bounded(shapes.list_of(known.type))
                self._scope.define(name, known._replace(type=gathered))

    def _if(self, part: If) -> None:
        ways: dict[str, list[Known]] = {}
        for case in part.body:
            self._scope.require_condition(case.condition, case.at)
            with self._scope.block() as inside:
                self._block(case.body)
            for name, known in inside.items():
                ways.setdefault(name, []).append(known)
        has_else = any(case.condition is True for case in part.body)
        for name, each in ways.items():
            is_everywhere = has_else and len(each) == len(part.body)
            merged = Known(
                shapes.bounded(shapes.either(known.type for known in each)),
                each[0].at,
                is_composed=any(known.is_composed for known in each),
                is_partial=not is_everywhere or any(known.is_partial for known in each),
            )
            self._scope.define(name, merged)

    def _parallel(self, part: Parallel) -> None:
        """No branch sees what another sets."""
        names: list[tuple[str, Known]] = []
        for branch in part.body:
            with self._scope.block() as inside:
                self._block((branch,))
            names += inside.items()
        for name, known in names:
            self._scope.define(name, known)


def _is_written_out(value: Expression) -> bool:
    if isinstance(value, list | dict):
        return all(map(_is_written_out, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, Formula)
