"""YAML as it is specified, within bounds.

Every scalar stays text, so that `version: 1.10` is not 1.1 and `name: no` is not false.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from dabhand.skills.skill import BrokenSkill
from dabhand.text import well_formed

MOST_VALUES = 20_000
MOST_DEPTH = 40
YAML_ERRORS = (yaml.YAMLError, ValueError, OverflowError)
_MOST_REPEATED_CHARACTERS = 1_000_000
_MOST_FOR_PURE_PYTHON = 50_000
_SHORT = 4_000
_Quick = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

Pairs = list[tuple[str, Any]]


class NotYaml(Exception):
    pass


@dataclass(slots=True)
class _Node:
    value: Any
    count: int = 1
    characters: int = 0
    height: int = 0


class Parser:
    """Reads the pieces of one front matter, which share their anchors and their bounds."""

    def __init__(self) -> None:
        self.repeated_keys: list[str] = []
        self._anchors: dict[str, _Node] = {}
        self._values = 0
        self._slow_characters = 0
        self._repeated_characters = 0

    def read(self, source: str) -> Any:
        """Raises `NotYaml`, or `BrokenSkill` past a bound."""
        with suppress(*YAML_ERRORS):
            is_short = len(source) <= _SHORT
            return self.read_events(
                iter(_events(source)) if is_short else yaml.parse(source, _Quick)
            )
        # The slow one also takes an emoji that is escaped in two halves, as JSON does it.
        self._slow_characters += len(source)
        if self._slow_characters <= _MOST_FOR_PURE_PYTHON:
            with suppress(*YAML_ERRORS):
                return self.read_events(yaml.parse(source, yaml.BaseLoader))
        raise NotYaml

    def read_events(self, events: Iterator[yaml.Event]) -> Any:
        roots = [self._node(one, events, 0) for one in events if isinstance(one, yaml.NodeEvent)]
        if len(roots) > 1:
            raise NotYaml
        return roots[0].value if roots else {}

    def mapping(self, pairs: Pairs) -> dict[str, Any]:
        """Of two with one key the last counts, as in other readers, but the first is kept too."""
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for number, (key, value) in enumerate(pairs, 1):
            shared = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(one, dict) for one in shared):
                merged |= {name: part for one in reversed(shared) for name, part in one.items()}
                continue
            if key in own:
                self.repeated_keys.append(key)
                if own[key] != value:
                    own[f"{key} (before key {number})"] = own[key]
            own[key] = value
        return merged | own

    def _node(self, event: yaml.NodeEvent, events: Iterator[yaml.Event], depth: int) -> _Node:
        if isinstance(event, yaml.AliasEvent):  # A few can stand for gigabytes.
            if not (node := self._anchors.get(event.anchor or "")):
                raise NotYaml
            self._repeated_characters += node.characters
            self._spend(node.count, depth + node.height)
            return node
        self._spend(1, depth)
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(well_formed(event.value), characters=len(event.value))
        else:
            node = self._collection(isinstance(event, yaml.MappingStartEvent), events, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _collection(self, is_mapping: bool, events: Iterator[yaml.Event], depth: int) -> _Node:
        parts = []
        while isinstance(event := next(events), yaml.NodeEvent):
            parts.append(self._node(event, events, depth + 1))
        values = [part.value for part in parts]
        if is_mapping and not all(isinstance(key, str) for key in values[::2]):
            raise NotYaml  # As `{{placeholder}}` is.
        return _Node(
            self.mapping(list(zip(values[::2], values[1::2], strict=True)))
            if is_mapping
            else values,
            count=1 + sum(part.count for part in parts),
            characters=sum(part.characters for part in parts),
            height=1 + max((part.height for part in parts), default=0),
        )

    def _spend(self, values: int, depth: int) -> None:
        self._values += values
        if depth > MOST_DEPTH:
            raise too_much(f"is nested more than {MOST_DEPTH} deep")
        if self._values > MOST_VALUES:
            raise too_much(f"holds more than {MOST_VALUES:,} values")
        if self._repeated_characters > _MOST_REPEATED_CHARACTERS:
            raise too_much("repeats more than 1 MB of text through its aliases")


@lru_cache(maxsize=2)
def _events(source: str) -> tuple[yaml.Event, ...]:
    """Front matter is read twice running: once to find its end, and once for its keys."""
    return tuple(yaml.parse(source, _Quick))


def too_much(what: str) -> BrokenSkill:
    return BrokenSkill(f"Its front matter {what}. Move the detail to files in references/.")
