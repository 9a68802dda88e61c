"""The names that are set at a point of a workflow, and the type of each value made from them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from dabhand.workflows.language import shapes
from dabhand.workflows.language.faults import Faults, instead
from dabhand.workflows.language.fitting import Slot, can_equal, misfits
from dabhand.workflows.language.shapes import BOOLEAN, TEXT, UNKNOWN, Shape, Type, in_words
from dabhand.workflows.language.syntax import (
    THIS_SKILL,
    Comparison,
    Expression,
    Logic,
    Not,
    Place,
    Reference,
    Template,
    place_of,
)
from dabhand.workflows.language.values import CONSTANTS

_ORDERED = shapes.just(Shape("number"), Shape("string"))
_CONTAINER = shapes.just(Shape("list"), Shape("string"), Shape("object"))
_COMPARE = "Compare it with something, like `count > 0`, `name != null` or `files != []`."


class Known(NamedTuple):
    type: Type
    at: Place
    is_composed: bool = False
    """It holds text that an f-string made."""
    is_partial: bool = False
    """Some branch of an `if` leaves it unset."""


class Scope:
    def __init__(self, faults: Faults, unread: Collection[str], places: dict[str, Place]) -> None:
        """`places` says where each name in the workflow is set, in reach or not."""
        self._faults = faults
        self._unread = unread
        self._places = places
        self._names: dict[str, Known] = {}
        # A long workflow says the same things many times.
        self._of_constant = lru_cache(None, typed=True)(shapes.of_constant)
        self._field_of = cache(lambda type, name: shapes.bounded(shapes.field_of(type, name)))

    def define(self, name: str, known: Known) -> None:
        if earlier := self._names.get(name):
            what = f"'{name}' is already set, on line {earlier.at.line}."
            self._faults.add(known.at, what, "Choose another name.")
        else:
            self._names[name] = known

    @contextmanager
    def block(self) -> Iterator[dict[str, Known]]:
        """The names that are set inside are taken out at its end, and put in what it yields."""
        inside: dict[str, Known] = {}
        before = len(self._names)
        yield inside
        taken = [self._names.popitem() for _ in range(len(self._names) - before)]
        inside.update(reversed(taken))

    def is_never_set(self, name: str) -> bool:
        return not (name in self._names or name in self._places or self._is_unread(name))

    def is_composed(self, expression: Expression) -> bool:
        match expression:
            case Template(parts=parts):
                return any(isinstance(part, Reference) for part in parts)
            case Reference(name=name):
                return name in self._names and self._names[name].is_composed
            case list():
                return any(map(self.is_composed, expression))
            case dict():
                return any(map(self.is_composed, expression.values()))
        return False

    def require(self, given: Type, wanted: Type, slot: Slot) -> None:
        for misfit in misfits(given, wanted, slot):
            self._faults.add(*misfit)

    def require_condition(self, expression: Expression, at: Place) -> None:
        slot = Slot("a condition", place_of(expression, at), _COMPARE)
        self.require(self.type_of(expression), BOOLEAN, slot)

    def type_of(self, expression: Expression) -> Type:
        """It reports what is wrong inside the expression."""
        match expression:
            case Reference():
                return self._follow(expression)
            case list():
                return shapes.list_of(
                    shapes.each_of(map(self.type_of, expression)), len(expression)
                )
            case dict():
                return shapes.object_of({k: self.type_of(v) for k, v in expression.items()})
            case Template(parts=parts):
                for part in parts:
                    self.type_of(part)
                return TEXT
            case Comparison() | Logic() | Not():
                self._check_logic(expression)
                return BOOLEAN
        return self._of_constant(expression)

    def _check_logic(self, logic: Comparison | Logic | Not) -> None:
        if not isinstance(logic, Comparison):
            for operand in logic.operands if isinstance(logic, Logic) else [logic.operand]:
                self.require_condition(operand, logic.at)
            return
        left, right, sign = self.type_of(logic.left), self.type_of(logic.right), logic.operator
        before = len(self._faults)
        if sign.endswith("in"):
            self.require(right, _CONTAINER, Slot(f"what follows `{sign}`", logic.at))
            is_keyed = right and all(shape.kind != "list" for shape in chain(*right))
            right = TEXT if is_keyed else shapes.items_of(right)
        elif sign not in ("==", "!="):
            self.require(left + right, _ORDERED, Slot(f"each side of `{sign}`", logic.at))
        left, right = shapes.plain(left), shapes.plain(right)
        fits = [can_equal(one, other) for one in left for other in right]
        must_all_fit = sign[0] in "<>"
        if fits and not (all if must_all_fit else any)(fits) and len(self._faults) == before:
            one, other = divmod(fits.index(False), len(right))
            what = f"This compares {in_words(left[one])} with {in_words(right[other])}."
            how = "Make both sides of one type. Text has quotes, and a number has none."
            self._faults.add(logic.at, what, how)

    def _follow(self, used: Reference) -> Type:
        known = self._names.get(used.name)
        if not known or known.is_partial:
            if not self._is_unread(used.name):
                self._faults.add(used.at, *self._why_unset(used, known))
            return UNKNOWN
        type = known.type
        for index, field in enumerate(used.path):
            try:
                type = self._field_of(type, field)
            except shapes.NoSuchField as error:
                owner = Reference(used.name, used.path[:index])
                hint = instead(field, error.shape.fields, f"Remove `.{field}`: it has no fields.")
                what = f"'{owner}' has no '{field}'{' on one branch or fallback' * bool(type[1:])}."
                self._faults.add(place_of(field, used.at), what, hint)
                return UNKNOWN
        return type

    def _why_unset(self, used: Reference, known: Known | None) -> tuple[str, str]:
        name = used.name
        if known:
            return (
                f"'{name}' is set on one branch only, on line {known.at.line}.",
                f"Set it on every branch, with an `else` such as `else {{ set {name} = … }}`.",
            )
        if at := self._places.get(name):
            how = f"Line {at.line} sets it later, or on another branch, so use it after that."
        elif name.lower() in (*CONSTANTS, "none"):
            how = f"Write {name.lower().replace('none', 'null')}."
        else:
            others = (one for one in reversed(self._names) if one != THIS_SKILL or "skill" in name)
            nearest = instead(name, others, "Declare it as an input, or as a step's output.")
            how = f'{nearest} If it is text, write "{used}".'
        return f"'{name}' is not set here.", how

    def _is_unread(self, name: str) -> bool:
        return not name or name in self._unread
