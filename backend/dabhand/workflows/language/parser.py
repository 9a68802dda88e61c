"""From SkillScript's text to a `Workflow`. The manual has the grammar.

It reads on after a mistake, so that one check reports them all. A parser generator stops at the
first, and can say only which tokens it expected.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from dabhand.errors import suggest
from dabhand.workflows.language import declarations, steps, values
from dabhand.workflows.language.cursor import STATEMENTS, Cursor, Lost
from dabhand.workflows.language.faults import Faults
from dabhand.workflows.language.limits import MOST_CHARACTERS, MOST_STATEMENTS
from dabhand.workflows.language.size import require_readable
from dabhand.workflows.language.syntax import (
    Block,
    Branch,
    Case,
    Expression,
    If,
    Input,
    Loop,
    Output,
    Parallel,
    Set,
    Statement,
    Workflow,
)
from dabhand.workflows.language.tokens import Token

T = TypeVar("T")

_BEGIN = "A workflow is written `skill NAME { … }`, with one in a file."
_LOOP = "Write it like `for file in chosen.files max 100 { … }`. More than `max` is an error."
_DECLARATIONS = ("input", "output", "reply")
_ADVICE = {
    "import include require use from": "It has no imports. Call a skill with `skill:` in a step.",
    "def function fn func lambda class": "It has no functions. Make a skill, and call that.",
    "eval exec shell sh bash system $": f"It has no eval or shell escape. {values.USE_A_SCRIPT}",
    "while loop repeat foreach": f"Every loop has a maximum. {_LOOP}",
    "try catch except": "Give the step a `retry` or a `fallback`.",
    "return": "Declare what it gives, like `output: total (number)`.",
    "let var const": "Write `set NAME = VALUE`.",
    "else elif elseif": "Write `else` or `else if` straight after the closing brace of an `if`.",
    "input output reply": "It belongs directly in the skill, so a '}' may be missing above it.",
}


def parse(source: str) -> Workflow:
    """Raises `BadWorkflow`."""
    faults = Faults()
    workflow, _ = read(source, faults)
    faults.raise_any()
    return workflow


def read(source: str, faults: Faults, longest: int = MOST_CHARACTERS) -> tuple[Workflow, set[str]]:
    """As much as can be read, and the words in what cannot."""
    require_readable(source, longest)
    cursor = Cursor(source.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), faults)
    return _Parser(cursor).file(), cursor.skipped


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._counts = Counter[str]()
        self._statements = 0
        self._inputs: list[Input] = []
        self._outputs: dict[str, Output] = {}
        self._replies: list[Expression] = []

    def file(self) -> Workflow:
        cursor, name, body = self._cursor, "", list[Statement | None]()
        if (first := cursor.peek()).text != "skill":
            what = f"Expected 'skill', and found {first}."
            cursor.faults.add(first.at, what, f"{_advice(first) or ''} {_BEGIN}".strip())
            while cursor.peek().kind != "end" and not self._begins_skill():
                cursor.next()
        at = cursor.peek().at
        if cursor.take("skill"):
            with suppress(Lost):
                name = self._heading(lambda: cursor.word("the skill's name", _BEGIN)) or ""
                body = cursor.enclosed(cursor.expect("{", _BEGIN), self._member, block=True)
                self._require_end()
        reply = self._replies[0] if len(self._replies) == 1 else self._replies or None
        inputs, outputs = tuple(self._inputs), tuple(self._outputs.values())
        return Workflow(str(name), inputs, outputs, tuple(filter(None, body)), reply, at=at)

    def _begins_skill(self) -> bool:
        return self._cursor.peek().text == "skill" and self._cursor.peek(2).text == "{"

    def _require_end(self) -> None:
        cursor = self._cursor
        if (token := cursor.peek()).kind != "end":
            how = _BEGIN if self._begins_skill() else "Look for a '}' too many, here or above."
            cursor.faults.add(token.at, f"The skill has ended before {token}.", how)
        while cursor.peek().kind != "end":
            cursor.skipped.add(cursor.next().text)

    def _member(self) -> Statement | None:
        cursor = self._cursor
        if (keyword := cursor.peek().text) not in _DECLARATIONS:
            return self._statement()
        cursor.next()
        cursor.expect(":", f"Put a colon after `{keyword}`.")
        if keyword == "input":
            self._inputs.append(declarations.input(cursor))
        elif keyword == "output":
            if (output := declarations.output(cursor)).name in self._outputs:
                twice = f"The output '{output.name}' is given twice, and the last counts."
                cursor.faults.warn(output.at, twice, "Keep one.")
            self._outputs[output.name] = output
        else:
            self._replies.append(values.expression(cursor))
        return None

    def _statement(self, is_parallel: bool = False) -> Statement:
        cursor = self._cursor
        self._count_statement()
        match (keyword := cursor.next()).text:
            case "step":
                return steps.step(cursor)
            case "approval":
                return steps.approval(cursor)
            case "set":
                how = "Write it like `set limit = 5`."
                name, _ = cursor.name(how), cursor.expect("=", how)
                return Set(name, values.expression(cursor), **self._mark("set", keyword))
            case "for":
                return self._loop(keyword)
            case "if":
                return self._if(keyword)
            case "parallel":
                return Parallel(**self._mark("parallel", keyword), body=self._block(True))
            case "branch":
                if not is_parallel:
                    how = "Put it directly inside `parallel { … }`."
                    cursor.faults.add(keyword.at, "A `branch` does not belong here.", how)
                return Branch(**self._mark("branch", keyword), body=self._block())
        hint = _advice(keyword) or suggest(keyword.text[:40], (*STATEMENTS, *_DECLARATIONS))
        if cursor.peek().text == "=":
            hint = f"Write `set {keyword.text} = …`."
        return cursor.fail(keyword.at, f"SkillScript cannot have {keyword} here.", hint)

    def _count_statement(self) -> None:
        self._statements += self._cursor.depth
        if self._statements > MOST_STATEMENTS:
            what = f"It has over {MOST_STATEMENTS:,} statements, counted once for each level deep."
            self._cursor.faults.give_up(self._cursor.peek().at, what, "Move some to other skills.")

    def _loop(self, keyword: Token) -> Loop:
        cursor, mark = self._cursor, self._mark("for", keyword)
        item = cursor.name(_LOOP)

        def heading() -> tuple[Expression, int, bool]:
            _, items = cursor.expect("in", _LOOP), values.expression(cursor)
            cursor.expect("max", _LOOP)
            return items, values.whole_number(cursor, "max"), bool(cursor.take("parallel"))

        items, most, is_parallel = self._heading(heading) or (values.UNREAD, 1, False)
        return Loop(item, items, most, self._block(), is_parallel, **mark)

    def _if(self, keyword: Token) -> If:
        cursor, mark = self._cursor, self._mark("if", keyword)
        cases = [self._case(keyword)]
        while otherwise := cursor.take("else") or cursor.take("elif"):
            self._count_statement()
            if otherwise.text == "elif":
                cursor.faults.add(otherwise.at, "SkillScript has no 'elif'.", "Write `else if`.")
            elif not cursor.take("if"):
                cases.append(Case(True, **self._mark("case", otherwise), body=self._block()))
                break
            cases.append(self._case(otherwise))
        return If(tuple(cases), **mark)

    def _case(self, keyword: Token) -> Case:
        def heading() -> tuple[Expression]:
            if self._cursor.peek().text == "{" and self._cursor.peek(2).text not in (":", "=="):
                self._cursor.surprise("a condition", "Write it like `if total > 100 { … }`.")
            return (values.expression(self._cursor),)

        mark = self._mark("case", keyword)
        [condition] = self._heading(heading) or (values.UNREAD,)
        return Case(condition, self._block(), **mark)

    def _heading(self, read: Callable[[], T]) -> T | None:
        """What stands before a block. A mistake in it does not lose the block."""
        try:
            heading = read()
            if self._cursor.peek().text != "{":
                self._cursor.surprise("'{'", "Open the block here.")
        except Lost:
            self._cursor.skip_to_block()
            return None
        return heading

    def _block(self, is_parallel: bool = False) -> Block:
        cursor = self._cursor
        opening = cursor.expect("{", "Put its steps between braces.")
        return tuple(cursor.enclosed(opening, lambda: self._statement(is_parallel), block=True))

    def _mark(self, kind: str, keyword: Token) -> dict[str, Any]:
        """No step's name has a hyphen, so none can be one of these ids."""
        self._counts[kind] += 1
        return {"id": f"{kind}-{self._counts[kind]}", "at": keyword.at}


def _advice(token: Token) -> str | None:
    return next((advice for words, advice in _ADVICE.items() if token.text in words.split()), None)
