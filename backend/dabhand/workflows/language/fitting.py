"""Whether a value of one type can go where another is wanted, and if not, why not."""

import json
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dabhand.wording import capital, listed, shortened
from dabhand.workflows.language.faults import instead
from dabhand.workflows.language.shapes import Shape, Type, Way, in_words, present
from dabhand.workflows.language.syntax import Place, place_of

_NUMBERS = ("integer", "number")
BOUNDS: dict[str, tuple[tuple[str, ...], Callable[[float, float], bool], str]] = {
    "minimum": (_NUMBERS, operator.ge, "be at least {:,}"),
    "maximum": (_NUMBERS, operator.le, "be at most {:,}"),
    "exclusiveMinimum": (_NUMBERS, operator.gt, "be more than {:,}"),
    "exclusiveMaximum": (_NUMBERS, operator.lt, "be less than {:,}"),
    "minLength": (("string",), operator.ge, "have a length of at least {:,}"),
    "maxLength": (("string",), operator.le, "have a length of at most {:,}"),
    "minItems": (("list",), operator.ge, "have a length of at least {:,}"),
    "maxItems": (("list",), operator.le, "have a length of at most {:,}"),
}

Misfit = tuple[Place, str, str]
"""Where, what is wrong, and a suggestion."""


@dataclass(frozen=True)
class Slot:
    """Where a value is wanted."""

    name: str
    at: Place
    advice: str | None = None
    """What to do about a value of the wrong kind."""
    member: str = "field"

    def inside(self, key: str) -> "Slot":
        name = f"the {self.member} '{key}' of {self.name}"
        return Slot(name, place_of(key, self.at))


def misfits(given: Type, wanted: Type, slot: Slot) -> Iterator[Misfit]:
    for options in wanted:
        for way in given:
            pairs = [(a, b) for a in present(way) for b in options if _is_kind(a.kind, b.kind)]
            if not pairs:
                is_one_of_several = len(given) > 1 and not slot.name.startswith("each")
                verb = "can be" if is_one_of_several else "is"
                what = (
                    f"{capital(slot.name)} must be {in_words(options)}, and {verb} {_shown(way)}."
                )
                yield slot.at, what, slot.advice or _advice(present(way)[0], options)
            else:
                yield from min(([*_within(a, b, slot)] for a, b in pairs), key=len)


def can_equal(one: Way, other: Way) -> bool:
    """Null can be compared with anything."""
    kinds = [(a.kind, b.kind) for a in present(one) for b in present(other)]
    return any(_is_kind(a, b) or _is_kind(b, a) or "null" in (a, b) for a, b in kinds)


def _is_kind(given: str, wanted: str) -> bool:
    return given == wanted or (given, wanted) == _NUMBERS


def _within(given: Shape, wanted: Shape, slot: Slot) -> Iterator[Misfit]:
    if given.choices and wanted.choices and not any(c in wanted.choices for c in given.choices):
        value, known = given.choices[0], [_json(choice) for choice in wanted.choices]
        what = f"{capital(slot.name)} cannot be {_json(value)}."
        yield slot.at, what, f"Choose from {listed(known, 12)}."
    if (measure := _measure(given)) is not None:
        for key, bound in wanted.bounds.items():
            kinds, holds, words = BOUNDS[key]
            if given.kind in kinds and not holds(measure, bound):
                what = f"{capital(slot.name)} must {words.format(bound)}, not {measure:,}."
                yield slot.at, what, "Give a value within that limit."
    yield from misfits(given.items, wanted.items, Slot(f"each entry of {slot.name}", slot.at))
    if given.kind == "object":
        yield from _fields(given, wanted, slot)


def _fields(given: Shape, wanted: Shape, slot: Slot) -> Iterator[Misfit]:
    owner = slot.name if slot.member == "argument" else capital(slot.name)
    for key in given.required:
        if (type := wanted.fields.get(key, wanted.other_fields)) is not None:
            yield from misfits(given.fields.get(key, ()), type, slot.inside(key))
        else:
            hint = instead(key, wanted.fields, "It takes none, so remove it.")
            yield place_of(key, slot.at), f"{owner} has no {slot.member} '{key}'.", hint
    for key in wanted.required if given.other_fields is None else ():
        if key not in given.fields:
            kind = "".join(f", giving {in_words(way)}" for way in wanted.fields.get(key, ()))
            where = " to `args`" * (slot.member == "argument")
            what = f"{owner} needs the {slot.member} '{key}'."
            yield slot.at, what, f"Add `{key}: …`{where}{kind}."


def _measure(shape: Shape) -> float | None:
    """What bounds apply to, for a value that is written out."""
    match shape.choices:
        case [str(text)]:
            return len(text)
        case [int(number) | float(number)]:
            return number
    return shape.length


def _advice(given: Shape, options: Way) -> str:
    wanted = {shape.kind for shape in options}
    match given.kind, given.choices:
        case "string", [str(text)] if _reads_as(text, wanted):
            return f"Write {text} without quotes."
        case "integer" | "number" | "boolean", [value] if "string" in wanted:
            return f'Write it in quotes: "{_json(value)}".'
        case "integer" | "number" | "boolean", _ if "string" in wanted:
            return 'Make text of it, like f"{name}".'
        case "object", _ if given.fields:
            return f"Give one of its fields: {listed([*given.fields], 12)}."
        case "list", _:
            return "Go through its entries with `for`, or give one value."
        case kind, _ if "list" in wanted and kind != "null":
            return "Put it in square brackets, to make a list of one."
    return f"Give {in_words(options)}, or change the type where the value is declared."


def _reads_as(text: str, kinds: set[str]) -> bool:
    if text in ("true", "false"):
        return "boolean" in kinds
    return text.replace(".", "", 1).isdecimal() and not kinds.isdisjoint(_NUMBERS)


def _shown(way: Way) -> str:
    choices = way[0].choices
    is_written_out = len(choices) == len(way) == 1 and choices[0] is not None
    return f"{in_words(way)} ({_json(choices[0])})" if is_written_out else in_words(way)


def _json(value: object) -> str:
    return shortened(json.dumps(value, ensure_ascii=False), 40)
