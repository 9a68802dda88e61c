"""Values as a person reads them."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from dabhand.wording import capital


def each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [each_text(entry, change) for entry in value]
    if isinstance(value, dict):
        return {key: each_text(entry, change) for key, entry in value.items()}
    return change(value) if isinstance(value, str) else value


def as_words(value: object) -> str:
    """As it stands in an f-string."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and not any(isinstance(entry, list | dict) for entry in value):
        return ", ".join(map(as_words, value))
    return json.dumps(value, ensure_ascii=False)


def paragraphs(reply: object) -> str:
    if isinstance(reply, list):
        return "\n\n".join(filter(None, map(paragraphs, reply)))
    return as_words(reply).strip()


def told(outputs: Mapping[str, object]) -> str:
    """What a workflow with no `reply` says."""
    given = {name: value for name, value in outputs.items() if value is not None}
    match list(given.values()):
        case [str(text)]:
            return text.strip()
    return paragraphs([_entry(f"{_label(name)}:", value, "") for name, value in given.items()])


def _entry(lead: str, value: object, indent: str) -> str:
    """In Markdown, with what it holds as a list beneath it."""
    if isinstance(value, dict) and value:
        held = [(f"{indent}- {_label(key)}:", entry) for key, entry in value.items()]
    elif isinstance(value, list) and value:
        held = [(f"{indent}-", _in_a_line(entry)) for entry in value]
    else:
        return f"{lead} {_in_a_line(value)}"
    return "\n".join([lead, *(_entry(*one, f"{indent}  ") for one in held)])


def _in_a_line(value: object) -> str:
    if value in (None, [], {}):
        return "none"
    if isinstance(value, dict):
        return "; ".join(f"{_label(key)}: {_in_a_line(entry)}" for key, entry in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_a_line, value))
    return ("yes" if value else "no") if isinstance(value, bool) else as_words(value)


def _label(name: str) -> str:
    return capital(name.replace("_", " "))
