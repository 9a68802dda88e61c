"""From SkillScript's text to a `Workflow`."""

import json
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from dabhand.text import well_formed
from dabhand.workflows.syntax import (
    BadWorkflow,
    Expression,
    Fault,
    Input,
    Loop,
    Output,
    Reference,
    Step,
    Workflow,
)

_MOST_CHARACTERS = 500_000
_MOST_DEPTH = 40


def parse(source: str) -> Workflow:
    """Raises `BadWorkflow`."""
    if len(source) > _MOST_CHARACTERS:
        raise BadWorkflow(Fault(1, f"It is longer than {_MOST_CHARACTERS:,} characters."))
    try:
        tree = _grammar().parse(source)
        _require_shallow(tree)
        workflow: Workflow = _Builder().transform(tree)
    except UnexpectedInput as error:
        raise BadWorkflow(Fault(max(error.line, 1), _surprise(error, source))) from None
    except VisitError as error:
        raise error.orig_exc from None
    return workflow


def _require_shallow(tree: Tree[Token]) -> None:
    level = [tree]
    for _ in range(_MOST_DEPTH):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise BadWorkflow(
            Fault(level[0].meta.line, "Lists, objects or loops nest too deeply here.")
        )


@cache
def _grammar() -> Lark:
    return Lark.open_from_package(
        __package__, "grammar.lark", parser="lalr", propagate_positions=True
    )


def _surprise(error: UnexpectedInput, source: str) -> str:
    if not isinstance(error, UnexpectedToken):
        return f"{source[error.pos_in_stream or 0]!r} does not belong here."
    patterns = {terminal.name: terminal.pattern for terminal in _grammar().terminals}
    expected = sorted(
        f"'{patterns[name].value}'" if patterns[name].type == "str" else f"a {name.lower()}"
        for name in error.accepts or error.expected
        if name in patterns
    )
    found = f"'{error.token}'" if error.token else "the end of the file"
    return f"Expected {' or '.join(expected) or 'nothing more'}, and found {found}."


def _line(token: Token) -> int:
    return token.line or 1


@v_args(inline=True)
class _Builder(Transformer[Token, Workflow]):
    def start(self, name: Token, *parts: Any) -> Workflow:
        replies = [part[1] for part in parts if isinstance(part, tuple)]
        return Workflow(
            name=str(name),
            inputs=tuple(part for part in parts if isinstance(part, Input)),
            outputs=tuple(part for part in parts if isinstance(part, Output)),
            body=tuple(part for part in parts if isinstance(part, Step | Loop)),
            reply=replies or None,
        )

    def input(
        self,
        name: Token,
        type: Token,
        optional: Token | None,
        default: Any,
        offered: tuple[str, ...] | None,
        question: Token | None,
    ) -> Input:
        asked = self.text(question) if question else None
        is_optional = bool(optional) or default is not None
        return Input(str(name), str(type), is_optional, default, asked, _line(name), offered or ())

    def offer(self, *choices: str) -> tuple[str, ...]:
        return choices

    def output(self, name: Token, type: Token, source: Reference | None) -> Output:
        return Output(str(name), str(type), source or self.reference(name), _line(name))

    def reply(self, value: Expression) -> tuple[str, Expression]:
        return "reply", value

    def step(self, name: Token, *settings: tuple[str, Any]) -> Step:
        given = dict(settings)
        if "tool" not in given or len(given) < len(settings):
            message = f"The step '{name}' needs one `tool`, and at most one `args` and `output`."
            raise BadWorkflow(Fault(_line(name), message))
        return Step(
            str(name), given["tool"], given.get("args", {}), given.get("output"), _line(name)
        )

    def tool(self, name: Token) -> tuple[str, str]:
        return "tool", str(name)

    def args(self, arguments: dict[str, Expression]) -> tuple[str, dict[str, Expression]]:
        return "args", arguments

    def result(self, name: Token) -> tuple[str, str]:
        return "output", str(name)

    def loop(self, item: Token, items: Reference, most: Token, *body: Step | Loop) -> Loop:
        if not most.isdigit() or int(most) < 1:
            raise BadWorkflow(Fault(_line(most), "`max` must be a whole number, from 1 up."))
        return Loop(str(item), items, int(most), body, _line(item))

    def reference(self, name: Token, *path: Token) -> Reference:
        return Reference(str(name), tuple(map(str, path)), _line(name))

    def text(self, token: Token) -> Any:
        return well_formed(json.loads(token))

    number = constant = text

    def pair(self, key: Token, value: Expression) -> tuple[str, Expression]:
        return self.text(key) if key.type == "STRING" else str(key), value

    def object(self, *pairs: tuple[str, Expression]) -> dict[str, Expression]:
        return dict(pairs)

    def list(self, *values: Expression) -> Any:
        return [*values]
