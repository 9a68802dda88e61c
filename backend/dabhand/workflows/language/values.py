"""Reading values and conditions."""

import math
import re
from collections.abc import Callable
from typing import Any, Literal

from dabhand.workflows.language.cursor import NAME, Cursor, placed
from dabhand.workflows.language.limits import MOST_SECONDS
from dabhand.workflows.language.syntax import (
    Comparison,
    Expression,
    Logic,
    Not,
    Place,
    Reference,
    Template,
    Word,
)
from dabhand.workflows.language.tokens import Token, unescaped

UNREAD = Reference("")
"""Stands for a value with a syntax error, so that nothing more is said about it."""
CONSTANTS = {"true": True, "false": False, "null": None}
FIELD = re.compile(r"[^\W0-9][\w-]*")
SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
USE_A_SCRIPT = "Put the code in a script, and call it in a step with run_script."

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,39})(?:\.[0-9]{1,40})?(?:[eE][+-]?[0-9]{1,3})?")
_DURATION = re.compile(rf"({_NUMBER.pattern})({'|'.join(SECONDS)})?")
_IN_TEMPLATE = re.compile(r"\$\{SKILL_DIR\}|\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}$]+|\$")
_PATH = re.compile(rf"\{{ *({NAME.pattern}(?:\.{FIELD.pattern})*) *\}}")
_BEYOND_A_VALUE = re.compile(r"\w+ :|step \w+ \{|for \w+ in$|max [0-9]")
_HOW = 'Write text in double quotes, a number, true, false, a name, [a, list] or { a: "record" }.'
_NO_ARITHMETIC = (
    "SkillScript has no arithmetic.",
    'Work it out in a script. To join text, write f"{first} {second}".',
)
_AFTER_A_VALUE = {
    "(": ("SkillScript has no functions, and no eval.", USE_A_SCRIPT),
    "[": ("An entry cannot be picked by its position.", "Use `a.field`, or a `for` loop."),
} | dict.fromkeys("+-*/%", _NO_ARITHMETIC)


def expression(cursor: Cursor) -> Expression:
    if cursor.peek(1).text == "," and cursor.peek().kind != "symbol":
        return _plain(cursor)  # Long lists are the bulk of a long workflow.
    return _joined(cursor, "or", lambda cursor: _joined(cursor, "and", _negation))


def _joined(
    cursor: Cursor, operator: Literal["and", "or"], read: Callable[[Cursor], Expression]
) -> Expression:
    at, operands = cursor.peek().at, [read(cursor)]
    while cursor.take(operator):
        operands.append(read(cursor))
    return Logic(operator, tuple(operands), at=at) if operands[1:] else operands[0]


def _negation(cursor: Cursor) -> Expression:
    if (token := cursor.peek()).text == "not" and _has_operand(cursor):
        with cursor.nested():
            cursor.next()
            return Not(_negation(cursor), at=token.at)
    left, sign = _value(cursor), cursor.peek()
    operator: Any = sign.text
    if operator == "not" and cursor.peek(1).text == "in":
        operator = f"{cursor.next().text} in"
    elif operator == "=":
        cursor.faults.add(sign.at, "One '=' does not compare.", "Write `==`.")
        operator = "=="
    elif operator not in _COMPARISONS:
        return left
    cursor.next()
    comparison = Comparison(operator, left, _value(cursor), at=sign.at)
    if cursor.peek().text in _COMPARISONS:
        cursor.fail(cursor.peek().at, "Comparisons cannot be chained.", "Join two with `and`.")
    return comparison


def _has_operand(cursor: Cursor) -> bool:
    """Whether a value follows the `not` that comes next. If none does, it is a name."""
    after, rest = cursor.peek(1), " ".join(cursor.peek(ahead).text for ahead in (1, 2, 3))
    is_value = after.text in ("(", "[") or after.kind not in ("symbol", "end")
    return is_value and not after.begins_line and not _BEYOND_A_VALUE.match(rest)


def _value(cursor: Cursor) -> Expression:
    value, after = _plain(cursor), cursor.peek()
    if after.text in _AFTER_A_VALUE and not after.begins_line:
        is_next_entry = after.text == "[" and not isinstance(value, Reference)
        if not is_next_entry:
            cursor.fail(after.at, *_AFTER_A_VALUE[after.text])
    return value


def _plain(cursor: Cursor) -> Expression:
    match token := cursor.peek():
        case Token(kind="text") if token.text.startswith("f"):
            return _template(cursor, cursor.next())
        case Token(kind="text"):
            return text(cursor, _HOW)
        case Token(kind="slip"):
            cursor.next()
            return UNREAD
        case Token(kind="number"):
            return _number(cursor)
        case Token(kind="word") if token.text in CONSTANTS:
            return CONSTANTS[cursor.next().text]
        case Token(kind="word"):
            return reference(cursor)
        case Token(text="["):
            return cursor.enclosed(cursor.next(), lambda: expression(cursor), commas=True)
        case Token(text="{"):
            return record(cursor)
        case Token(text="("):
            with cursor.nested():
                cursor.next()
                inside = expression(cursor)
            cursor.expect(")", "Close the bracket.")
            return inside
    return cursor.surprise("a value", _HOW)


def reference(cursor: Cursor) -> Reference:
    name, path = cursor.word("a value", _HOW), []
    while cursor.take("."):
        path.append(cursor.word("a field's name", "Write it like `result.files`."))
    return Reference(name, tuple(path), at=name.at)


def record(cursor: Cursor) -> dict[str, Expression]:
    entries: dict[str, Expression] = {}

    def read() -> None:
        how = "Write each entry like `limit: 5`."
        token = cursor.peek()
        key = placed(cursor.next().text, token.at) if token.kind == "word" else quoted(cursor, how)
        if key in entries:
            cursor.faults.warn(key.at, f"'{key}' is given twice, and the last counts.", "Keep one.")
        entries[key] = UNREAD
        cursor.expect(":", how)
        entries[key] = expression(cursor)

    cursor.enclosed(cursor.expect("{", "Write it like `{ limit: 5 }`."), read, commas=True)
    return entries


def text(cursor: Cursor, suggestion: str) -> str:
    if cursor.peek().kind == "slip":
        return cursor.next().text[1:-1]
    if cursor.peek().kind != "text" or cursor.peek().text.startswith("f"):
        cursor.surprise("a name or plain text", suggestion)
    return unescaped(cursor.next().text[1:-1])


def quoted(cursor: Cursor, suggestion: str) -> Word:
    at = cursor.peek().at
    return placed(text(cursor, suggestion), at)


def whole_number(cursor: Cursor, of: str, most: int | None = None) -> int:
    """From 1 up."""
    token = cursor.peek()
    number = int(token.text) if re.fullmatch("[0-9]{1,18}", token.text) else 0
    if not 1 <= number <= (most or number):
        what = f"`{of}` must be a whole number, from 1 {f'to {most}' if most else 'up'}."
        cursor.fail(token.at, what, "Write it out in digits, such as 3.")
    cursor.next()
    return number


def duration(cursor: Cursor, of: str, *, may_be_zero: bool = False) -> float:
    token = cursor.peek()
    found = _DURATION.fullmatch(token.text)
    seconds = round(float(found[1]) * SECONDS[found[2] or "s"], 3) if found else -1
    if not (0 < seconds <= MOST_SECONDS or (may_be_zero and seconds == 0)):
        what = f"`{of}` must be a length of time, of at most {MOST_SECONDS // 3600} hours."
        cursor.fail(token.at, what, "Write it like 500ms, 30s, 5m or 1h, with no quotes.")
    cursor.next()
    return seconds


def _number(cursor: Cursor) -> int | float:
    token = cursor.peek()
    if not (_NUMBER.fullmatch(token.text) and math.isfinite(float(token.text))):
        how = "Write a number like 1200 or 0.5. A date or any other text goes in double quotes."
        cursor.fail(token.at, f"{token} is not a number.", how)
    cursor.next()
    return int(token.text) if token.text.lstrip("-").isdigit() else float(token.text)


def _template(cursor: Cursor, token: Token) -> Template:
    parts: list[str | Reference] = []
    words: list[str] = []
    for found in _IN_TEMPLATE.finditer(token.text, 2, len(token.text) - 1):
        piece, at = found[0], Place(token.at.line, token.at.column + found.start())
        if piece in ("{{", "}}") or piece[0] not in "{}":
            words.append(piece[0] if piece[0] in "{}" else piece)
            continue
        if path := _PATH.fullmatch(piece):
            name, *fields = path[1].split(".")
            used = Reference(name, tuple(fields), at=Place(at.line, at.column + path.start(1)))
            parts += [unescaped("".join(words)), used]
            words.clear()
        else:
            how = "Write it like {total} or {result.total}. For a brace itself, write two."
            cursor.faults.add(at, "Only a name can stand between braces in text.", how)
    parts.append(unescaped("".join(words)))
    return Template(tuple(part for part in parts if part != ""), at=token.at)
