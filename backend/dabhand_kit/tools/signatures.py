"""What a marked function takes and gives."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, get_type_hints

from dabhand_kit.tools import MARK, docstrings
from dabhand_kit.tools.kinds import Kind, Unsupported, kind_of, plain, record

_A_PATH = "A path among the conversation's files."


class Signature:
    """Raises `Unsupported`, with a whole sentence."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        signature = inspect.signature(function)
        self._parameters = signature.parameters
        self._summary, told = docstrings.read(inspect.getdoc(function) or "", self._parameters)
        fields = {n: self._argument(one, told.get(n)) for n, one in self._parameters.items()}
        self._unsaid = [n for n, one in self._parameters.items() if one.default is one.empty]
        required = [name for name in self._unsaid if not _may_be_none(fields[name])]
        self._arguments = record(fields, required, dict)
        self._result = self._kind(signature.return_annotation, "The result", "-> str")

    def described(self) -> dict[str, Any]:
        parts = {"arguments": self._arguments.schema, "result": self._result.schema}
        return {**getattr(self._function, MARK), "description": self._summary, **parts}

    def call(self, given: dict[str, Any]) -> Any:
        return self._function(**dict.fromkeys(self._unsaid) | self._arguments.load(given))

    def _argument(self, parameter: inspect.Parameter, told: str | None) -> Kind:
        name = parameter.name
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise Unsupported(f"`{name}` cannot be given by name. Use no *args, **kwargs or `/`.")
        if not (name.isascii() and name[0].isalpha()):
            raise Unsupported(f"`{name}` must begin with a letter, and have no accents. Rename it.")
        kind = self._kind(parameter.annotation, f"`{name}`", f"{name}: str")
        schema = {"description": told} | kind.schema if told else dict(kind.schema)
        if any(one.get("format") == "path" for one in (schema, *schema.get("anyOf", ()))):
            schema["description"] = f"{schema.get('description', '')} {_A_PATH}".strip()
        if parameter.default is not parameter.empty and parameter.default is not None:
            with suppress(TypeError, ValueError):
                written = json.dumps(parameter.default, default=plain, allow_nan=False)
                schema["default"] = json.loads(written)
        return kind._replace(schema=schema)

    def _kind(self, annotation: Any, of: str, example: str) -> Kind:
        if annotation is inspect.Parameter.empty:
            raise Unsupported(f"{of} has no type. Give it one, as in `{example}`.")
        alone: Any = SimpleNamespace(__annotations__={"it": annotation})
        try:
            names = inspect.unwrap(self._function).__globals__
            return kind_of(get_type_hints(alone, names, include_extras=True)["it"])
        except (Unsupported, NameError, AttributeError, TypeError, SyntaxError) as error:
            raise Unsupported(f"{of} has a type that cannot be used: {error}.") from None


def _may_be_none(kind: Kind) -> bool:
    return {"type": "null"} in kind.schema.get("anyOf", ())
