"""What the compiler knows about a value before there is one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from dabhand.workflows.language.syntax import Constant

_LARGEST = 40
_KINDS: dict[type, str] = {bool: "boolean", int: "integer", float: "number", str: "string"}
_IN_WORDS = {
    "string": ("text", "texts"),
    "integer": ("a whole number", "whole numbers"),
    "number": ("a number", "numbers"),
    "boolean": ("true or false", "true or false"),
    "list": ("a list", "lists"),
    "object": ("an object", "objects"),
    "null": ("null", "nulls"),
}
KINDS = _IN_WORDS.keys()


@dataclass(frozen=True, eq=False)
class Shape:
    kind: str
    choices: tuple[object, ...] = ()
    """All that it can be, if that is known."""
    bounds: Mapping[str, float] = field(default_factory=dict)
    """By JSON Schema's keywords."""
    items: Type = ()
    length: int | None = None
    fields: Mapping[str, Type] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    other_fields: Type | None = ()
    """None if it has no others."""
    size: int = 1


Way = tuple[Shape, ...]
"""What one source may give, such as text or null. It fits where any of these would."""
Type = tuple[Way, ...]
"""Each way in which a value may come about, such as by each branch. All must fit."""

UNKNOWN: Type = ()
"""It fits anywhere, and is checked when the step runs."""


def just(*shapes: Shape) -> Type:
    return (shapes,)


_PLAIN = {kind: Shape(kind) for kind in KINDS}
TEXT, BOOLEAN, LIST = (just(_PLAIN[kind]) for kind in ("string", "boolean", "list"))


def declared(type: str) -> Type:
    """By an input's or an output's word for it."""
    if type in ("file", "folder", "month"):
        return TEXT
    return just(_PLAIN[type]) if type in KINDS else UNKNOWN


def of_constant(value: Constant) -> Type:
    is_whole = isinstance(value, float) and value.is_integer()
    return just(Shape("integer" if is_whole else _KINDS.get(type(value), "null"), (value,)))


def list_of(items: Type, length: int | None = None) -> Type:
    return just(Shape("list", items=items, length=length, size=1 + _size(items)))


def object_of(fields: Mapping[str, Type]) -> Type:
    size = 1 + sum(map(_size, fields.values()))
    return just(Shape("object", fields=fields, required=(*fields,), other_fields=None, size=size))


def each_of(types: Iterable[Type]) -> Type:
    return tuple(dict.fromkeys(way for type in types for way in type))


def either(types: Iterable[Type]) -> Type:
    """Of a name that is set in several ways. Null is left for an `if` to guard against."""
    return tuple(way for way in each_of(types) if way[0].kind != "null" or way[1:])


def bounded(type: Type) -> Type:
    """Without its detail if it has much, since each `set` can double it."""
    return type if _size(type) <= _LARGEST else plain(type)


def plain(type: Type) -> Type:
    ways = dict.fromkeys(tuple(shape.kind for shape in way) for way in type)
    return tuple(tuple(_PLAIN[kind] for kind in kinds) for kinds in ways)


def present(way: Way) -> Way:
    return tuple(shape for shape in way if shape.kind != "null") or way


def items_of(type: Type) -> Type:
    lists = ([shape for shape in way if shape.kind == "list"] for way in type)
    return each_of(shapes[0].items for shapes in lists if len(shapes) == 1)


class NoSuchField(Exception):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape


def field_of(type: Type, name: str) -> Type:
    """On a list, it is that field of each entry. Raises `NoSuchField`."""
    return each_of(_field_of(present(way), name) for way in type)


def _field_of(way: Way, name: str) -> Type:
    found, lacking = [], way[0]
    for shape in way:
        if shape.kind == "list":
            try:
                found.append(list_of(field_of(shape.items, name)))
            except NoSuchField as error:
                lacking = error.shape
        elif (
            shape.kind == "object"
            and (type := shape.fields.get(name, shape.other_fields)) is not None
        ):
            found.append(type)
    if not found:
        raise NoSuchField(lacking)
    return UNKNOWN if found[1:] else found[0]


def in_words(way: Way) -> str:
    """Such as "text or a list of numbers"."""
    kinds = {shape.kind: shape for shape in present(way)}
    if "number" in kinds:
        kinds.pop("integer", None)
    return " or ".join(map(_in_words, kinds.values()))


def _in_words(shape: Shape) -> str:
    inside = {one.kind for way in shape.items for one in present(way)}
    entries = f" of {_IN_WORDS[inside.pop()][1]}" if len(inside) == 1 else ""
    return _IN_WORDS[shape.kind][0] + entries


def _size(type: Type) -> int:
    return sum(shape.size for way in type for shape in way)
