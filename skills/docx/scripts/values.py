"""The values for a template, by name. Case, spaces and punctuation do not tell two names apart."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from dabhand_kit.names import key


@dataclass(frozen=True)
class Entry:
    path: str
    """As the data has it: "client.name"."""
    value: Any


@dataclass(frozen=True)
class Values:
    entries: dict[str, Entry]
    used: set[str] = field(default_factory=set)
    repeated: set[int] = field(default_factory=set)
    """The identity of each list that some part of the template was repeated for."""

    @classmethod
    def of(cls, data: dict[str, Any]) -> Values:
        return cls({key(entry.path): entry for entry in _flat(data)})

    def find(self, names: Sequence[str]) -> Entry | None:
        return next((self.entries[k] for k in map(key, names) if k in self.entries), None)

    def lists(self) -> list[Entry]:
        """Those of records."""
        return [
            entry
            for entry in {entry.path: entry for entry in self.entries.values()}.values()
            if isinstance(entry.value, list) and all(isinstance(r, dict) for r in entry.value)
        ]

    def rounds(self, records: Entry, variable: str = "") -> Iterator[Values]:
        """For each record: these values, and its own as `items.price`, `item.price` and `price`."""
        prefixes = ["", *prefixes_of(records), key(variable)]
        columns = {name: None for one in records.value if isinstance(one, dict) for name in one}
        for number, record in enumerate(records.value, 1):
            own = {"loopindex": Entry(records.path, number)}
            if isinstance(record, dict):
                for entry in _flat(columns | record):
                    inner = Entry(f"{records.path}.{entry.path}", entry.value)
                    own |= {prefix + key(entry.path): inner for prefix in prefixes}
            else:
                own |= dict.fromkeys([*prefixes[1:], "this"], Entry(records.path, record))
            yield Values(self.entries | own, self.used, self.repeated)

    def knows(self, name: str) -> bool:
        inner = (values for one in self.lists() for values in Values({}).rounds(one))
        return any(values.find([name]) for values in (self, *inner))

    def unused(self) -> list[str]:
        paths = [entry.path for entry in self.entries.values()]
        for records in (one for one in self.lists() if one.path in self.used):
            paths += [f"{records.path}.{e.path}" for one in records.value for e in _flat(one)]
        return [path for path in dict.fromkeys(paths) if path not in self.used]


def prefixes_of(records: Entry) -> list[str]:
    plural = key(records.path.rpartition(".")[2])
    return [plural, re.sub(r"ies$", "y", plural).removesuffix("s")]


def is_content(value: Any) -> bool:
    """Whether it is a picture or an outline's blocks, and not a group of values."""
    return isinstance(value, dict) and value.keys() in ({"blocks"}, {"picture"})


def _flat(data: dict[str, Any], above: str = "") -> Iterator[Entry]:
    for name, value in data.items():
        if isinstance(value, dict) and not is_content(value):
            yield from _flat(value, f"{above}{name}.")
        else:
            yield Entry(f"{above}{name}", value)
