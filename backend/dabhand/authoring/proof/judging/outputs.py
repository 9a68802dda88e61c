"""How a run's outputs differ from those expected, in words for someone who has not seen them."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from dabhand.authoring.proof.cases import OutputIs
from dabhand.wording import capital, shortened

_ABSENT = object()


def output_faults(check: OutputIs, outputs: Any) -> Iterator[str]:
    steps = check.name.split(".") if check.name else []
    if isinstance(outputs, dict) and check.name in outputs:
        steps = [check.name]
    for step in steps:
        outputs = _part(outputs, step)
    return _differences(check.equals, outputs, steps)


def expected_in_words(check: OutputIs) -> str:
    name = _name(check.name.split(".") if check.name else [])
    is_simple = not isinstance(check.equals, dict | list)
    return f"{name} is {_spoken(check.equals)}" if is_simple else f"{name} stays the same"


def _part(whole: Any, step: str) -> Any:
    if isinstance(whole, list):
        return {str(index): part for index, part in enumerate(whole)}.get(step, _ABSENT)
    return whole.get(step, _ABSENT) if isinstance(whole, dict) else _ABSENT


def _differences(was: Any, now: Any, path: Sequence[str]) -> Iterator[str]:
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from _differences(was.get(key, _ABSENT), now.get(key, _ABSENT), [*path, key])
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for number, (old, new) in enumerate(zip(was, now, strict=True), 1):
            yield from _differences(old, new, [*path, _title_of(old) or f"number {number}"])
    elif was is _ABSENT:
        yield f"{_name(path)} was not there, and is now {_spoken(now)}."
    elif not _same(was, now):
        said = (_spoken(was), _spoken(now))
        old, new = said if said[0] != said[1] else _parting(str(was), str(now))
        yield f"{_name(path)} was {old}, and is now {new}."


def _parting(was: str, now: str) -> tuple[str, str]:
    """For two that differ only far into a text, or in their last decimals."""
    parting = next((n for n, (a, b) in enumerate(zip_longest(was, now)) if a != b), 0)
    start = max(0, parting - 40)
    old, new = (f"“{'…' * bool(start)}{shortened(text[start:], 120)}”" for text in (was, now))
    return old, new


def _same(was: Any, now: Any) -> bool:
    if isinstance(was, bool) != isinstance(now, bool):
        return False
    if isinstance(was, float) and isinstance(now, float):
        return math.isclose(was, now, rel_tol=1e-12, abs_tol=1e-12)
    return bool(was == now)


def _title_of(entry: Any) -> str:
    """A record is known by its first text, such as a week or a supplier."""
    values = entry.values() if isinstance(entry, dict) else ()
    return shortened(next((value for value in values if isinstance(value, str)), ""), 40)


def _name(path: Sequence[str]) -> str:
    *above, last = [step.replace("_", " ") for step in path] or ["the result"]
    return capital(last) + (f" ({', '.join(above)})" if above else "")


def _spoken(value: Any) -> str:
    match value:
        case None:
            return "empty"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{round(value, 4):,}"
        case str():
            return f"“{shortened(value, 200)}”"
        case list() | dict():
            return f"a {'list' if isinstance(value, list) else 'set'} of {len(value):,}"
    return "missing"
