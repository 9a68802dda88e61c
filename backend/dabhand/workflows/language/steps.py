"""Reading what a step or an approval says between its braces."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from dabhand.errors import suggest
from dabhand.workflows.language import values
from dabhand.workflows.language.cursor import Cursor
from dabhand.workflows.language.limits import MOST_ATTEMPTS
from dabhand.workflows.language.syntax import (
    Approval,
    Backoff,
    Place,
    Retry,
    Step,
    Use,
    Value,
    Word,
)

_Readers = Mapping[str, Callable[[Cursor], object]]


def step(cursor: Cursor) -> Step:
    name, before = cursor.name("Write it like `step read { … }`."), len(cursor.faults)
    given = _settings(cursor, "A step", _STEP)
    use = _use(cursor, given, name.at, f"The step '{name}'", before)
    optional = {key: given.get(key) for key in ("output", "timeout", "retry", "fallback")}
    return Step(name, use, **optional, id=str(name), at=name.at)


def approval(cursor: Cursor) -> Approval:
    name, before = cursor.name("Write it like `approval ok { … }`."), len(cursor.faults)
    given = _settings(cursor, "An approval", {"message": values.expression, "output": _output})
    if "message" not in given and len(cursor.faults) == before:
        how = 'Add what the person is asked, such as `message: "Send it?"`.'
        cursor.faults.add(name.at, f"The approval '{name}' has no `message`.", how)
    message = given.get("message", values.UNREAD)
    return Approval(name, message, given.get("output"), id=str(name), at=name.at)


def _settings(cursor: Cursor, owner: str, readers: _Readers) -> dict[str, Any]:
    given: dict[str, Any] = {}

    def read() -> None:
        key = cursor.next()
        if key.text not in readers:
            hint = _ELSEWHERE.get(key.text) or suggest(key.text[:40], readers)
            cursor.fail(key.at, f"{owner} has no setting {key}.", hint)
        if key.text in given:
            cursor.fail(key.at, f"`{key.text}` is given twice.", "Remove one.")
        cursor.expect(":", f"Put a colon after `{key.text}`.")
        given[key.text] = readers[key.text](cursor)

    example = f"`{{ {next(iter(readers))}: … }}`"
    cursor.enclosed(cursor.expect("{", f"Its settings go in braces, like {example}."), read)
    return given


def _use(cursor: Cursor, given: dict[str, Any], at: Place, owner: str, faults_before: int) -> Use:
    is_whole = len(cursor.faults) == faults_before
    if is_whole and ("tool" in given) == ("skill" in given):
        how = "Say what it calls, like `tool: list_files` or `skill: hello-world`."
        cursor.faults.add(at, f"{owner} needs one `tool` or one `skill`.", how)
    name, arguments = given.get("tool", given.get("skill")), given.get("args", {})
    kind: Any = "tool" if "tool" in given else "skill"
    if not is_whole:  # So that no argument is said to be missing.
        arguments = {**arguments, values.UNREAD.name: values.UNREAD}
    return Use(kind, str(name or ""), arguments, at=name.at if name else at)


def _called(cursor: Cursor) -> Word:
    how = "Write its name, in double quotes if it begins with a digit or holds a colon."
    if cursor.peek().kind not in ("text", "slip"):
        return cursor.word("the name of what is called", how)
    name = values.quoted(cursor, how)
    return name or cursor.fail(name.at, "This name is empty.", how)


def _output(cursor: Cursor) -> Word:
    return cursor.name("Write the name that the result is to have, like `output: found`.")


def _backoff(cursor: Cursor) -> str:
    token, known = cursor.peek(), get_args(Backoff)
    if (kind := token.text.strip('"')) not in known:
        cursor.fail(token.at, f"There is no backoff {token}.", suggest(kind[:40], known))
    cursor.next()
    return kind


def _retry(cursor: Cursor) -> Retry:
    at, before = cursor.peek().at, len(cursor.faults)
    given = _settings(cursor, "`retry`", _RETRY)
    if "max_attempts" not in given and len(cursor.faults) == before:
        cursor.faults.add(at, "`retry` has no `max_attempts`.", "Add `max_attempts: 3`.")
    return Retry(given.pop("max_attempts", 1), **given)


def _fallback(cursor: Cursor) -> Use | Value:
    at, before = cursor.peek().at, len(cursor.faults)
    given = _settings(cursor, "`fallback`", {**_CALL, "value": values.expression})
    if "value" not in given:
        return _use(cursor, given, at, "A fallback with no `value`", before)
    if len(given) > 1:
        cursor.faults.add(at, "This fallback has both a `value` and a call.", "Keep one.")
    return Value(given["value"], at=at)


_CALL: _Readers = {"tool": _called, "skill": _called, "args": values.record}
_STEP: _Readers = {
    **_CALL,
    "output": _output,
    "timeout": lambda cursor: values.duration(cursor, "timeout"),
    "retry": _retry,
    "fallback": _fallback,
}
_RETRY: _Readers = {
    "max_attempts": lambda cursor: values.whole_number(cursor, "max_attempts", MOST_ATTEMPTS),
    "backoff": _backoff,
    "delay": lambda cursor: values.duration(cursor, "delay", may_be_zero=True),
}
_ELSEWHERE = dict.fromkeys(
    ("eval", "exec", "shell", "run", "code", "command", "script"),
    f"SkillScript runs no code itself. {values.USE_A_SCRIPT}",
) | dict.fromkeys(("when", "condition"), "Put the step inside `if CONDITION { … }`.")
