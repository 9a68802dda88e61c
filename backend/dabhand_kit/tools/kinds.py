"""An annotation as a JSON Schema, and JSON as the value that the annotation asks for."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

Schema = dict[str, Any]

_SUPPORTED = (
    "str, int, float, bool, Path, date, datetime, Decimal, list[…], dict[str, …], Literal, "
    "an Enum, a TypedDict, a dataclass or Any"
)
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_MOST_DEPTH = 12


class Unsupported(Exception):
    pass


class Kind(NamedTuple):
    schema: Schema
    load: Callable[[Any], Any] = lambda value: value
    """It is given only what the server has found to fit the schema."""


_PLAIN: dict[object, Kind] = {
    **{plain: Kind({"type": name}) for plain, name in _JSON_TYPES.items()},
    int: Kind({"type": "integer"}, int),
    float: Kind({"type": "number"}, float),
    None: Kind({"type": "null"}),
    Any: Kind({}),
    object: Kind({}),
    Path: Kind({"type": "string", "format": "path"}, Path),
    date: Kind({"type": "string", "format": "date"}, date.fromisoformat),
    datetime: Kind({"type": "string", "format": "date-time"}, datetime.fromisoformat),
    Decimal: Kind({"type": "number"}, lambda value: Decimal(str(value))),
}


def kind_of(annotation: Any, depth: int = 0) -> Kind:
    if depth > _MOST_DEPTH:
        raise Unsupported("it holds itself, or is nested too deeply")
    origin, parts = get_origin(annotation) or annotation, get_args(annotation)

    def inner(part: Any) -> Kind:
        return kind_of(part, depth + 1)

    if origin is Annotated:
        kind, told = inner(parts[0]), [part for part in parts[1:] if isinstance(part, str)]
        return kind._replace(schema=kind.schema | {"description": told[0]}) if told else kind
    if origin is Literal:
        return _choice(parts)
    if origin in (Union, UnionType):
        return _either([*map(inner, parts)])
    if origin in (list, Sequence) or (origin is tuple and parts[1:] == (...,)):
        each, whole = inner(parts[0] if parts else Any), tuple if origin is tuple else list
        return Kind({"type": "array", "items": each.schema}, lambda xs: whole(map(each.load, xs)))
    if origin in (dict, Mapping) and parts[:1] in ((), (str,)):
        each = inner(parts[-1] if parts else Any)
        schema = {"type": "object", "additionalProperties": each.schema}
        return Kind(schema, lambda given: {key: each.load(part) for key, part in given.items()})
    if isinstance(annotation, type) and (its_kind := _of_class(annotation, inner)):
        return its_kind
    if any(annotation is plain for plain in _PLAIN):
        return _PLAIN[annotation]
    name = annotation.__name__ if isinstance(annotation, type) else annotation
    raise Unsupported(f"{name} cannot be sent as JSON. Use {_SUPPORTED}")


def record(fields: Mapping[str, Kind], required: Iterable[str], make: Callable[..., Any]) -> Kind:
    def load(given: dict[str, Any]) -> Any:
        return make(**{name: fields[name].load(value) for name, value in given.items()})

    schema = {
        "type": "object",
        "properties": {name: kind.schema for name, kind in fields.items()},
        "required": list(required),
        "additionalProperties": False,
    }
    return Kind(schema, load)


def plain(value: Any) -> Any:
    """What `json` writes in place of a value that it does not know."""
    match value:
        case date():
            return value.isoformat()
        case Decimal():
            return int(value) if value.is_finite() and value == int(value) else float(value)
        case Path():
            return str(value.relative_to(Path.cwd()) if value.is_relative_to(Path.cwd()) else value)
        case Enum():
            return value.value
        case Mapping():
            return dict(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {name: getattr(value, name) for name in _fields_of(value)}
    if type(value).__module__ == "numpy":
        return value.tolist()
    raise TypeError(f"a value of the type {type(value).__name__} is not JSON")


def _fields_of(dataclass: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(dataclass)]


def _of_class(cls: type, inner: Callable[[Any], Kind]) -> Kind | None:
    if issubclass(cls, Enum):
        return _choice([member.value for member in cls])._replace(load=cls)
    is_typed_dict = hasattr(cls, "__required_keys__")
    if not (is_typed_dict or dataclasses.is_dataclass(cls)):
        return None
    hints = get_type_hints(cls, include_extras=True)
    if not is_typed_dict:
        taken = inspect.signature(cls).parameters
        needed = [name for name, one in taken.items() if one.default is one.empty]
        fields = {name: inner(hints[name]) for name in _fields_of(cls)}
        return record(fields, needed, cls)
    # With `from __future__ import annotations`, the class itself cannot see these marks.
    marks = {name: getattr(get_origin(hint), "_name", None) for name, hint in hints.items()}
    marked = {name for name, mark in marks.items() if mark in ("Required", "NotRequired")}
    fields = {name: inner(get_args(h)[0] if name in marked else h) for name, h in hints.items()}
    usual = vars(cls)["__required_keys__"] - marked
    return record(fields, (n for n in hints if n in usual or marks[n] == "Required"), dict)


def _choice(values: Sequence[object]) -> Kind:
    types = {_JSON_TYPES.get(type(value)) for value in values}
    if None in types:
        raise Unsupported("its choices must be text, numbers, True, False or None")
    return Kind({**({"type": types.pop()} if len(types) == 1 else {}), "enum": list(values)})


def _either(kinds: Sequence[Kind]) -> Kind:
    def load(value: Any) -> Any:
        own = _JSON_TYPES.get(type(value)) or ("array" if isinstance(value, list) else "object")
        # Of `float | int`, 3 is the int. Of `date | str`, a text is the first that takes it.
        *others, last = [kind for kind in kinds if kind.schema.get("type") == own] or [
            kind for kind in kinds if kind.schema.get("type") in (None, "number", "integer")
        ]
        for kind in others:
            with suppress(ValueError, TypeError, KeyError):
                return kind.load(value)
        return last.load(value)

    # In `Annotated[str, "…"] | None`, the text describes the whole.
    told = [kind.schema["description"] for kind in kinds if "description" in kind.schema]
    schema = {"anyOf": [kind.schema for kind in kinds]}
    return Kind(schema | {"description": told[0]} if told else schema, load)
