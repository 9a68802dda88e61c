"""Comparing two sets of named values."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dabhand.replay.diff.schemas import How, ValueChange
from dabhand.wording import shortened

_MOST_CHARACTERS = 300
_LEAD = 40


def how(is_in_a: bool, is_in_b: bool) -> How:
    return "changed" if is_in_a and is_in_b else "gone" if is_in_a else "added"


def changes(a: Mapping[str, Any], b: Mapping[str, Any]) -> list[ValueChange]:
    return [
        ValueChange(
            name=name, change=how(name in a, name in b), before=a.get(name), after=b.get(name)
        )
        for name in {**a, **b}
        if name not in a or name not in b or a[name] != b[name]
    ]


def deep_changes(a: Any, b: Any) -> list[ValueChange]:
    """Each is named by its path, such as `weeks[2].tickets`. A null counts as left out."""
    return [] if a == b else changes(dict(_leaves(a, "")), dict(_leaves(b, "")))


def in_brief(found: Iterable[ValueChange]) -> list[ValueChange]:
    """A long text is cut to where it begins to differ."""

    def cut(value: Any, start: int) -> Any:
        if not isinstance(value, str):
            return value
        return shortened(f"…{value[start:]}" if start else value, _MOST_CHARACTERS)

    def brief(one: ValueChange) -> ValueChange:
        texts = str(one.before), str(one.after)
        alike = next((n for n, (x, y) in enumerate(zip(*texts, strict=False)) if x != y), None)
        alike = min(map(len, texts)) if alike is None else alike
        start = alike - _LEAD if alike > 2 * _LEAD else 0
        cuts = {"before": cut(one.before, start), "after": cut(one.after, start)}
        return one.model_copy(update=cuts)

    return [*map(brief, found)]


def _leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from _leaves(part, f"{path}[{index}]")
    elif value is not None:
        yield path, value
