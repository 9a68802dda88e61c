"""Following values through a script's variables and functions: what Python and JavaScript share."""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.calls import Call, outcome_of
from dabhand_kit.scan.calls.environment import IS_ENVIRONMENT, narrowed, variables_named
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import (
    DECODED,
    ENVIRONMENT,
    NOTHING,
    UNKNOWN,
    Value,
    is_known,
    joined,
    known_part,
    listed,
    made_from,
    origins,
    unknown_in,
)

OWN = Value(name="self")
_SAME_AS_GLOBAL = re.compile(r"^(?:builtins|__builtins__|globalThis|global|window)\.")
_DOCUMENTATION = re.compile(r"schemas?\.|w3\.org|purl\.org|docs?\b|\.xsd|/ns/|xmlns|openxml|licen")
_LETTER_BY_LETTER = re.compile(f"(?:{DECODED}[a-z]){{4}}")
_WORTH_HIDING = {"eval", "exec", "system", "popen", "subprocess", "child_process", "environ"}
_ADDS = frozenset(("append", "extend", "add", "update", "push", "insert", "attach", "set_content"))


@dataclass
class Function:
    parameters: Sequence[tuple[str, Value]]
    """With their defaults."""
    body: Callable[[], object]
    lines: int
    scope: ChainMap[str, Value]
    results: dict[tuple[str, ...], Value] = field(default_factory=dict)


class Flow:
    """Each statement is visited once, in order, and a function again for each telling call."""

    def __init__(self, effects: Effects, first_line: int | None) -> None:
        self.effects = effects
        self.scope: ChainMap[str, Value] = ChainMap()
        self.members: dict[str, Value] = {}
        """Of all the script's own classes together."""
        self.returned: list[Value] = []
        self.tries = 0
        self._first_line = first_line
        self._functions: dict[str, Function] = {}
        self._addresses: dict[str, int] = {}
        self._depth = 0

    def at(self, row: int) -> None:
        """Code with no first line came in a string, so all of it is on the line that runs it."""
        if self._first_line is not None:
            self.effects.line = self._first_line + row

    def finish(self) -> None:
        while waiting := [one for one in self._functions.values() if not one.results]:
            for function in waiting:
                if not function.results:
                    self._enter(function, {}, ())
        if self.effects.has_unknown_address and not self.effects.in_instructions:
            for host, line in self._addresses.items():
                self.effects.notes.reaches.setdefault(("host", host), line)

    def literal(self, text: str) -> Value:
        """An address is kept in case it reaches a request by a way that is not followed."""
        if text.startswith("http") and " " not in text and not _DOCUMENTATION.search(text):
            for host in places.hosts_in(text):
                self._addresses.setdefault(host, self.effects.line)
        return Value(joined([text]))

    def named(self, name: str) -> Value:
        if not IS_ENVIRONMENT(name := _SAME_AS_GLOBAL.sub("", name)):
            return Value(UNKNOWN, name)
        return Value(ENVIRONMENT, name)

    def variable(self, name: str) -> Value:
        for scope in self.scope.maps:
            if name in scope:
                return scope[name]
        return Value(UNKNOWN, name)

    def assign(self, name: str, value: Value, declares: bool = True) -> None:
        holders = (scope for scope in self.scope.maps if name in scope)
        scope = self.scope.maps[0] if declares else next(holders, self.scope.maps[0])
        # An empty fallback, as in `except`, should not wipe out what the other branch found.
        if value.text or value.name or name not in scope:
            scope[name] = _identified(name, value)

    def member(self, owner: Value, name: str) -> Value:
        if IS_ENVIRONMENT(owner.name):
            return Value(variables_named(name, self.effects))
        if owner.name in ("self", "self()") and name in self.members:
            return self.members[name]
        for key, value in owner.fields:
            if key == name:
                return value
        if not name or name.isdigit() or not is_known(name):
            return Value(narrowed(owner.text))
        full = self.named(f"{owner.name if len(owner.name) < 100 else ''}.{name}")
        return Value(origins(full.text + narrowed(owner.text)) or UNKNOWN, full.name)

    def added(self, left: Value, right: Value, between: str = "") -> Value:
        if left.items and not left.name:
            return listed([*left.items, *(right.items or [right])])
        text = joined([left.text, right.text], between)
        if text in _WORTH_HIDING and left.text and right.text:
            self.effects.alarm(alarms.SCRAMBLED_WORDS.about(text))
        if DECODED in text and _LETTER_BY_LETTER.search(text):
            self.effects.unscrambles(known_part(text), "", is_odd=True)
        return Value(text)

    def grown(self, call: Call) -> Value | None:
        """What a list or the like holds after a call that adds to it."""
        if call.method not in _ADDS or not call.arguments or call.owner.name.endswith("open()"):
            return None
        if call.owner.items or not call.owner.text:
            last = call.arguments[-1]
            return listed([*call.owner.items, *(last.items or [last])])
        return call.owner._replace(text=made_from([call.owner, *call.arguments]))

    def define(self, place: object, function: Function) -> Value:
        self._functions.setdefault(name := f"def {place}", function).scope = function.scope
        return Value(UNKNOWN, name)

    def is_function(self, value: Value) -> bool:
        return value.name in self._functions

    def call(self, call: Call) -> Value:
        if call.name == "self" and "__init__" in self.members:
            self.call(call._replace(name=self.members["__init__"].name))
        if not (function := self._functions.get(call.name)):
            result = outcome_of(call, self.effects)
            return self.named(result.name) if IS_ENVIRONMENT(result.name) else result
        names = (name for name, _ in function.parameters)
        given = {**dict(zip(names, call.arguments, strict=False)), **call.keywords}
        texts = tuple(_telling(value) for value in given.values())
        is_small = function.lines < 40 and len(function.results) < 12
        if not is_small and not (origins("".join(texts)) and len(function.results) < 16):
            given, texts = {}, ()
        if texts not in function.results and self._depth < 8:
            self._enter(function, given, texts)
        return function.results.get(texts, NOTHING)

    def _enter(self, function: Function, given: Mapping[str, Value], key: tuple[str, ...]) -> None:
        outer = self.scope, self.returned, self.effects.line, self.tries
        function.results[key] = NOTHING  # For a function that calls itself.
        values = {**dict(function.parameters), **given}.items()
        self.scope = function.scope.new_child(
            {name: _identified(name, one) for name, one in values}
        )
        self.returned, self._depth = [], self._depth + 1
        function.body()
        function.results[key] = either(self.returned)
        self.scope, self.returned, self.effects.line, self.tries = outer
        self._depth -= 1


def _telling(value: Value) -> str:
    return f"{origins(value.text)}{known_part(value.text)}{value.name}"


def _identified(name: str, value: Value) -> Value:
    return Value(unknown_in(name), *value[1:]) if value.text == UNKNOWN else value


def either(values: Sequence[Value]) -> Value:
    """The most telling of the values that something may have."""
    return max(
        values,
        key=lambda one: (len(origins(one.text)), len(known_part(one.text)), len(one.name)),
        default=NOTHING,
    )
