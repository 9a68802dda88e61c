"""Checking each call against the tool or the skill that it names, and noting what that needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dabhand.errors import BadInput
from dabhand.skills.found import Found
from dabhand.skills.run_script import RunScript
from dabhand.skills.skill import Skill
from dabhand.tools.tool import AnyTool
from dabhand.workflows.language import schemas, shapes
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.faults import Faults, instead
from dabhand.workflows.language.fitting import Slot
from dabhand.workflows.language.scope import Scope
from dabhand.workflows.language.shapes import UNKNOWN, Shape, Type
from dabhand.workflows.language.syntax import (
    THIS_SKILL,
    Expression,
    Reference,
    Use,
    Workflow,
    place_of,
)
from dabhand.workflows.language.values import UNREAD
from dabhand.workflows.types import convert

ANY_SKILL = "skill:any"
"""The permission of a script whose skill is chosen during the run: whatever that one declares."""

_RUN_AS_CODE = {"run_python": "code", "run_shell": "command"}


@dataclass(frozen=True)
class Refusal:
    """Why a skill cannot be called."""

    what: str
    suggestion: str
    is_about_chain: bool = False
    """Then it is as true of each skill on the way as of the last."""


@dataclass(frozen=True)
class Reach:
    """What a workflow can call."""

    tools: Mapping[str, AnyTool]
    skills: Mapping[str, Found]
    called: Mapping[str, Compiled | Refusal]
    own: Skill | None


class Calls:
    def __init__(self, reach: Reach, scope: Scope, faults: Faults) -> None:
        self.permissions: set[str] = set()
        self._reach = reach
        self._scope = scope
        self._faults = faults
        self._signatures: dict[str, tuple[Type, Type]] = {}

    def result_of(self, use: Use) -> Type:
        if use.kind == "tool" and (tool := self._reach.tools.get(use.name)):
            return self._tool(use, tool)
        called = self._reach.called.get(use.skill) if use.kind == "skill" else None
        if isinstance(called, Compiled):
            return self._skill(use, called)
        self._scope.type_of(use.arguments)
        if called:
            self._faults.add(use.at, called.what, called.suggestion)
        elif use.name:
            self._faults.add(use.at, f"There is no tool '{use.name}'.", self._other_tool(use))
        return UNKNOWN

    def _other_tool(self, use: Use) -> str:
        if (found := self._reach.skills.get(use.skill)) and found.has_workflow:
            return f"It is a skill, so write `skill: {use.skill}`."
        return instead(use.name, self._reach.tools, "Add it under Tools.")

    def _tool(self, use: Use, tool: AnyTool) -> Type:
        if tool.name not in self._signatures:
            self._signatures[tool.name] = (
                schemas.type_of(_accepted_by(tool), is_result=False),
                schemas.type_of(tool.result_schema, is_result=True),
            )
            self.permissions.update(tool.permissions)
        arguments, result = self._signatures[tool.name]
        self._check_arguments(use, arguments, is_null_empty=tool.origin.kind == "skill")
        if tool.off:
            self._faults.warn(use.at, "This step cannot run yet.", tool.off)
        code = use.arguments.get(_RUN_AS_CODE[tool.name]) if tool.name in _RUN_AS_CODE else None
        if self._scope.is_composed(code):
            self._faults.add(
                place_of(code, use.at),
                "An f-string cannot be run as code, since a value in it could be taken for code.",
                "Put the code in a script and give the values to run_script as `args` or "
                "`options`, or save them with write_file for the code to read.",
            )
        elif isinstance(code, Reference):
            self._faults.warn(
                place_of(code, use.at),
                f"Whatever '{code}' holds will be run as code, in a sandbox.",
                "If a person, a model or a web page can choose it, use a script of the skill's.",
            )
        if isinstance(tool, RunScript):
            self._note_script(use)
        return result

    def _note_script(self, use: Use) -> None:
        """A script gets what its own skill declares."""
        named: Expression = use.arguments.get("skill")
        if named == Reference(THIS_SKILL):
            skill = self._reach.own
        elif not isinstance(named, str):
            self.permissions.add(ANY_SKILL)
            return
        elif self._reach.own and named == self._reach.own.name:
            skill = self._reach.own
        elif found := self._reach.skills.get(named):
            skill = found.skill
        else:
            hint = instead(named, self._reach.skills, "Add it to the Library.")
            self._faults.warn(use.at, f"There is no skill '{named}' yet.", hint)
            return
        self.permissions.update(skill.declared.capabilities.permissions if skill else ())

    def _skill(self, use: Use, called: Compiled) -> Type:
        key = f"skill {use.skill}"
        if key not in self._signatures:
            self._signatures[key] = _signature(called.workflow)
            self.permissions.update(called.permissions)
            for warning in called.warnings[:3]:
                what = warning.message.removesuffix(warning.suggestion).rstrip()
                self._faults.warn(use.at, f"In the skill '{use.skill}': {what}", warning.suggestion)
        inputs, outputs = self._signatures[key]
        self._check_arguments(use, inputs, is_null_empty=True)
        for input in called.workflow.inputs:
            if input.type == "month" and isinstance(given := use.arguments.get(input.name), str):
                try:
                    convert(input.name, input.type, given)
                except BadInput as error:
                    self._faults.add(use.at, str(error), "Write the year, then the month.")
        return outputs

    def _check_arguments(self, use: Use, wanted: Type, *, is_null_empty: bool) -> None:
        given = {
            key: self._scope.type_of(value)
            for key, value in use.arguments.items()
            if key != UNREAD.name or value is not UNREAD
        }
        shape = shapes.object_of(given)[0][0]
        if len(given) < len(use.arguments):  # What is missing may be in the part that is unread.
            shape = replace(shape, other_fields=UNKNOWN)
        if is_null_empty and wanted:
            left_empty = {key for key in given if use.arguments[key] is None}
            empty = dict.fromkeys(left_empty.difference(wanted[0][0].required), UNKNOWN)
            shape = replace(shape, fields=given | empty)
        self._scope.require(shapes.just(shape), wanted, Slot(use.name, use.at, member="argument"))


def _accepted_by(tool: AnyTool) -> dict[str, Any]:
    if not tool.one_or_many:
        return tool.schema
    lists = {name: tool.schema["properties"][name] for name in tool.one_or_many}
    widened = {name: {"anyOf": [many, many["items"]]} for name, many in lists.items()}
    return tool.schema | {"properties": tool.schema["properties"] | widened}


def _signature(workflow: Workflow) -> tuple[Type, Type]:
    inputs = Shape(
        "object",
        fields={input.name: shapes.declared(input.type) for input in workflow.inputs},
        required=tuple(input.name for input in workflow.inputs if not input.optional),
        other_fields=None,
    )
    outputs = {output.name: shapes.declared(output.type) for output in workflow.outputs}
    return shapes.just(inputs), shapes.just(Shape("object", fields=outputs, other_fields=None))
