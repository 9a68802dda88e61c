"""An endpoint's file, in YAML or JSON."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml
from pydantic import ValidationError

from dabhand.errors import explain
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.faults import ToolFault, checked_name
from dabhand.skills.strict_yaml import YAML_ERRORS

_SHAPE = "It must have keys such as `url` and `arguments`."
_LITERAL = re.compile(r"true|false|null|-?[0-9.]{1,20}")


class _Loader(yaml.BaseLoader):
    """A value is text unless JSON would spell it the same, so `no` and `1.10` stay as written."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):  # A few can stand for gigabytes.
            raise yaml.MarkedYAMLError(problem="Use no alias", problem_mark=self.get_mark())
        return super().compose_node(parent, index)

    def construct_scalar(self, node: Any) -> Any:
        if not node.style and _LITERAL.fullmatch(node.value):
            with suppress(ValueError):
                if json.dumps(value := json.loads(node.value)) == node.value:
                    return value
        return node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = {str(key): value for key, value in super().construct_mapping(node, True).items()}
        is_a_place = node.flow_style and list(mapping.values()) == [""]
        # To YAML, an unquoted `{name}` is a mapping.
        return (
            f"{{{next(iter(mapping))}}}" if is_a_place and not node.value[0][1].style else mapping
        )


def endpoint_in(text: str, usual_name: str) -> tuple[str, Endpoint] | list[ToolFault]:
    """Its name and itself, or else all that is wrong."""
    try:
        is_json = text.lstrip().startswith("{")
        given = json.loads(text) if is_json else yaml.load(text, _Loader)
    except json.JSONDecodeError as error:
        return [ToolFault(line=error.lineno, message=f"This is not valid JSON. {error.msg}.")]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        return [ToolFault(line=line, message=f"This is not valid YAML: {error.problem}.")]
    except (*YAML_ERRORS, RecursionError):
        given = None
    if not isinstance(given, dict):
        return [ToolFault(line=1, message=_SHAPE)]
    try:
        name = checked_name(str(given.pop("name", usual_name)))
        return name, Endpoint.model_validate({k: v for k, v in given.items() if v != ""})
    except ValidationError as error:
        return [
            ToolFault(line=_line_of(one["loc"], text), message=f"{explain([one]).rstrip('.')}.")
            for one in error.errors()
        ]
    except ValueError as error:
        return [ToolFault(line=_line_of(("name",), text), message=f"{error}.")]


def _line_of(keys: tuple[int | str, ...], text: str) -> int | None:
    at = None
    for key in keys:
        if found := re.compile(rf"""\b{re.escape(str(key))}["']?\s*:""").search(text, at or 0):
            at = found.start()
    return None if at is None else text.count("\n", 0, at) + 1
