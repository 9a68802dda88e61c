"""Tool calls that a small model wrote as text, since its server did not pick them out."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from dabhand.models.wires.wire import ToolSpec

MARKERS = ("<tool_call>", "<|tool_call|>", "<function=", "[TOOL_CALLS]", "<|python_tag|>")
"""Each means a call wherever it stands, unless it is being shown as code."""

_MARKER = re.compile("|".join(map(re.escape, MARKERS)))
_CLOSER = re.compile(r"</tool_call>|</function>|<\|(eom_id|eot_id|/tool_call)\|>")
_FENCED = re.compile(r"```[\w-]*\s*\n(.*?)\s*```", re.DOTALL)
_NAMED = re.compile(r"([\w.-]+)\s*(?:>|\[ARGS\]|\n|(?=\{))(.*)", re.DOTALL)
_NAME_KEY = re.compile(r"""["']name["']\s*:\s*["']([\w.-]+)""")
_TORN = re.compile(r'\{\s*"name"\s*:\s*"([\w.-]+)"\s*,\s*"(?:arguments|parameters)"')
_PARAMETER = re.compile(
    r"<(?:parameter=|arg_key>)([\w.-]+)(?:>|</arg_key>\s*<arg_value>)\n?(.*?)\n?"
    r"</(?:parameter|arg_value)>",
    re.DOTALL,
)
_NAME_KEYS = ("name", "tool", "tool_name", "function")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")
KEYS = (*_NAME_KEYS, *_ARGUMENT_KEYS, "type", "id", "tool_calls")
"""All that a call written as JSON may hold."""

_NOT_A_VALUE = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_JSON = json.JSONDecoder(strict=False)


class Written(NamedTuple):
    name: str
    arguments: dict[str, Any] | None
    """None if they cannot be read."""


def arguments_in(given: Any) -> dict[str, Any] | None:
    """Whole or not at all: half of a command is not a smaller command."""
    for _ in range(2):  # Some models encode them twice.
        if isinstance(given, str):
            given = _value(given) if given.strip() else {}
    return given if isinstance(given, dict) else None


def marked_calls(text: str, tools: Mapping[str, ToolSpec]) -> list[Written]:
    """The calls in a text that begins with a marker."""
    calls: list[Written] = []
    for part in _MARKER.split(text):
        body = _CLOSER.split(part)[0].strip()
        if found := _plain_calls(body):
            calls += found
        elif (named := _NAMED.match(f"{body}\n")) and (named[1] in tools or "<" in named[2]):
            calls.append(Written(named[1], _named_arguments(named[2], tools.get(named[1]))))
        elif body[:1] in "{[" and (name := _NAME_KEY.search(body)):
            calls.append(Written(name[1], {} if _value(body) == {"name": name[1]} else None))
    return calls


def bare_calls(text: str, tools: Mapping[str, ToolSpec]) -> list[Written]:
    """With no marker, it is a call only if the reply is nothing else and names real tools."""
    calls = _plain_calls(text := text.strip())
    if not calls and (torn := _TORN.match(text)) and not _begins_with_json(text):
        calls = [Written(torn[1], None)]
    return calls if all(call.name in tools for call in calls) else []


def _plain_calls(text: str) -> list[Written]:
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    with suppress(*_NOT_A_VALUE):
        return [call for value in _values(text) for call in _from_json(value)]
    with suppress(*_NOT_A_VALUE):
        body = ast.parse(text, mode="eval").body
        return [_from_python(one) for one in (body.elts if isinstance(body, ast.List) else [body])]
    return []


def _value(text: str) -> Any:
    with suppress(*_NOT_A_VALUE):
        return _JSON.decode(text)
    with suppress(*_NOT_A_VALUE):  # Python's quotes, or a comma too many.
        return json.loads(json.dumps(ast.literal_eval(text.strip())))
    return None


def _begins_with_json(text: str) -> bool:
    with suppress(*_NOT_A_VALUE):
        return bool(_JSON.raw_decode(text))
    return False


def _values(text: str) -> Iterator[Any]:
    if (whole := _value(text)) is not None:
        yield whole
        return
    while text:
        value, end = _JSON.raw_decode(text)
        yield value
        text = text[end:].lstrip(" \n;,")


def _from_json(value: Any) -> list[Written]:
    match value:
        case list(items) | {"tool_calls": list(items)}:
            return [call for item in items for call in _from_json(item)]
        case {"function": dict(inner)}:
            return _from_json(inner)
        case dict() if value.keys() <= set(KEYS):
            name = next((value[key] for key in _NAME_KEYS if key in value), None)
            given = [value[key] for key in _ARGUMENT_KEYS if key in value]
            if isinstance(name, str) and given:
                return [Written(name, arguments_in(given[0] or {}))]
    raise ValueError("It is not a call.")


def _from_python(node: ast.expr) -> Written:
    match node:
        case ast.Call(func=ast.Name(id=name), args=[], keywords=words):
            given = {word.arg: ast.literal_eval(word.value) for word in words}
            return Written(name, json.loads(json.dumps(given)))
    raise ValueError("It is not a call.")


def _named_arguments(text: str, tool: ToolSpec | None) -> dict[str, Any] | None:
    if not (pairs := _PARAMETER.findall(text)):
        return arguments_in(text)
    if len(pairs) < text.count("<parameter=") + text.count("<arg_key>"):
        return None
    schemas = tool.parameters.get("properties", {}) if tool else {}

    def typed(name: str, written: str) -> Any:
        value = None if schemas.get(name, {}).get("type") == "string" else _value(written)
        return written if value is None else value

    return {name: typed(name, written) for name, written in pairs}
