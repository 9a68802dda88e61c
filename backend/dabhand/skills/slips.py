"""Saying what is wrong with a declaration, in words that its author can act on."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_args

from pydantic_core import ErrorDetails

from dabhand.errors import explain
from dabhand.skills.declaration import RuntimeType

_MEANT = {
    "entrypoint": "entry",
    **dict.fromkeys(("args", "parameters"), "arguments"),
    **{key: f"capabilities: {key}" for key in ("network", "drive", "secrets")},
    **{key: f"sandbox: {key}" for key in ("image", "memory_mb")},
}
_EXAMPLES = {
    "capabilities": "{network: [api.example.com]}",
    "drive": "{read: [Reports]}",
    "arguments": "{city: string}",
    "sandbox": "{memory_mb: 1024}",
}


def misspelt(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    """A key that was surely meant for one of ours, and that one. Any other is the author's own."""
    for key, value in keys.items():
        names_a_runtime = key.lower().startswith("runtime") and value in get_args(RuntimeType)
        if names_a_runtime and "runtime_type" not in keys and keys.keys() & {"entry", "entrypoint"}:
            return key, "runtime_type"
        if "runtime_type" in keys and key in _MEANT and _MEANT[key] not in keys:
            return key, _MEANT[key]
        if not isinstance(value, dict) or key == "metadata":
            continue
        close = get_close_matches(key.lower(), ("capabilities", "arguments"), 1, 0.85)
        if close and close[0] not in keys:
            return key, close[0]
    return None


def in_words(problem: ErrorDetails) -> str:
    place = [part for part in problem["loc"] if part != "[key]"]
    match problem["type"]:
        case "model_type" | "dict_type":
            message = f"write it like {_EXAMPLES.get(str(place[-1]), '{type: string}')}"
        case "extra_forbidden":
            message = "there is no such key here. If it is text after a comma, quote all that text"
        case "string_pattern_mismatch" if place[0] == "arguments":
            message = "a name is letters, digits and underscores, and begins with a letter"
        case "string_pattern_mismatch":
            message = "that is not an image's name"
        case _:
            message = problem["msg"]
    return explain([{"loc": place, "msg": message}])
