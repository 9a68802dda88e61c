"""Finding again, in what a step prints, the figures whose references the model copied from it.

A figure's id says nothing next month. So it is known by its line, less the numbers in it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dabhand_kit.saved.months import Months
from dabhand_kit.saved.slots import json_in

ID = re.compile(r"\{\{\s*(f\d+)\s*(?::[^{}]*)?\}\}|<(f\d+): [^<>]*>")
NUMBER = re.compile(r"(?<![\w⟦])[-+−]?\d+(?:[,.]\d+)*")


@dataclass(frozen=True)
class Line:
    text: str
    shape: str
    ids: list[str]


@dataclass(frozen=True)
class Spot:
    shape: str
    line: int
    """Which of the lines of that shape."""
    lines: int
    position: int


def lines_in(printed: str, months: Months | None) -> list[Line]:
    """Those that show a figure. Each value of a JSON object is a line."""
    data = json_in(printed)
    texts = printed.splitlines() if data is None else _flattened(data, "")
    return [
        Line(text, _shape(text, months), [one or other for one, other in ids])
        for text in texts
        if (ids := ID.findall(text))
    ]


def of_records(records: Iterable[Mapping[str, str]]) -> str:
    """What `extract` read, as if it had been printed. Each record gives its fields' ids."""
    return "\n".join(f"{name}: {{{{{id}}}}}" for record in records for name, id in record.items())


def spot_of(id: str, lines: Sequence[Line]) -> Spot:
    index, line = next((n, one) for n, one in enumerate(lines) if id in one.ids)
    alike = [n for n, one in enumerate(lines) if one.shape == line.shape]
    return Spot(line.shape, alike.index(index), len(alike), line.ids.index(id))


def id_at(spot: Spot, lines: Sequence[Line]) -> str | None:
    alike = [one for one in lines if one.shape == spot.shape]
    return alike[spot.line].ids[spot.position] if len(alike) == spot.lines else None


def kinds_of_row(lines: Sequence[Line]) -> Mapping[str, list[str]]:
    """The shapes that differ only in their words, as do those of a line for each team."""
    kinds: dict[str, list[str]] = {}
    for shape in dict.fromkeys(one.shape for one in lines if "⟦" not in one.shape):
        kinds.setdefault(kind_of(shape), []).append(shape)
    return kinds


def kind_of(shape: str) -> str:
    return re.sub(r"[^\W\d]+(?:[ &/'-]+[^\W\d]+)*", "w", shape)


def words_of(shape: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"⟦\w+⟧", " ", shape)))


def _shape(text: str, months: Months | None) -> str:
    text = ID.sub("{}", text)
    for day in months.odd_days(text) if months else ():
        text = text.replace(day, "@")
    text = months.slotted(text) if months else text
    text = re.sub(r"⟦\w*month⟧-(?:01|⟦\w*last_day⟧)|\d{4}-\d\d-\d\d", "@", text)
    return " ".join(NUMBER.sub("#", text).split())


def _flattened(data: Any, path: str) -> Iterator[str]:
    if isinstance(data, dict) and path.endswith("[]"):  # A row, which its other values name.
        yield f"{path}: " + ", ".join(f"{key} {value}" for key, value in data.items())
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _flattened(value, f"{path} {key}")
    elif isinstance(data, list):
        for value in data:
            yield from _flattened(value, f"{path} []")
    else:
        yield from (f"{path}: {line}" for line in str(data).splitlines())
