"""Turning a text that the model typed into one with slots for all that was of that run."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fnmatch import fnmatch
from typing import Any, TypeGuard

from dabhand_kit.handing.numbers import amount
from dabhand_kit.references import REFERENCE
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.rows import CELL, Row, folded
from dabhand_kit.saved.slots import SLOT, json_in, slot
from dabhand_kit.saved.wording import Meaning, Wording


@dataclass(frozen=True)
class Known:
    """What a step's text may hold of the run, and the slot for each."""

    month: str | None
    today: str
    language: str
    values: Mapping[str, str]
    """What earlier steps gave, and the paths of the documents."""
    folders: Mapping[str, str]
    documents: Sequence[str]
    figures: Mapping[str, Sequence[str]]
    """Each is a `Meaning`."""
    loose: Mapping[str, str]
    """The values of the figures that have none, and so can stand only in one of the `tables`."""
    tables: Mapping[str, Sequence[Row]]
    results: Sequence[str]
    """The amounts that were of that month. Typed in a sentence, one has it left out."""
    seen: Sequence[str]
    """Those of them that cannot be chance, even in code."""
    keep: Sequence[str]
    shown: Sequence[str] = ()
    """Every number that a step showed the model, however common."""


@dataclass
class Findings:
    left_out: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    copied: list[str] = field(default_factory=list)
    """Results and days that were typed where they cannot be left out."""
    doubts: list[str] = field(default_factory=list)
    """Sentences about what may be wrong in another month."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    """By slot: documents that were named one by one."""
    givens: dict[str, str] = field(default_factory=dict)
    """By slot: numbers that the user gave."""
    used: list[str] = field(default_factory=list)


class Typed:
    def __init__(self, known: Known, is_an_aside: bool = False) -> None:
        self.known = known
        self.found = Findings()
        today = date.fromisoformat(known.today)
        self.months = Months(known.month, today, known.language) if known.month else None
        self._shown = {*known.shown}
        self._figures = {id: Meaning(*one) for id, one in known.figures.items()}
        self._wording = Wording(
            self.months,
            self._figures,
            known.results,
            known.keep,
            self.found.left_out,
            self.found.repeated,
            is_an_aside,
        )

    def name(self, text: str) -> str:
        """A path, an option, or any other text that is not for reading."""
        if text in self._figures or text in self.known.loose:
            return self._finished("{{" + text + "}}")[2:-2]
        text = self._with_values(text)
        self.found.copied += self.months.odd_days(text) if self.months else []
        return self._finished(text)

    def prose(self, text: str, holes: Sequence[str] = (), is_chosen: bool = False) -> str:
        if re.fullmatch(r"f\d+", text):
            return self.name(text)
        return self._finished(self._wording.lasting(self._with_values(text), holes, is_chosen))

    def document(self, text: str, can_repeat: bool = True) -> str:
        """Prose, or JSON that holds some. `can_repeat` if what fills it in can repeat a row."""
        tables = self.known.tables if can_repeat else {}
        if (data := json_in(text)) is None:
            return self.prose(folded(text, tables))
        return json.dumps(self._data(folded(data, tables)), ensure_ascii=False, indent=2)

    def number(self, value: float) -> None:
        if amount(str(value)) in self.known.seen:
            self.found.copied.append(f"{value:,}")

    def values(self, data: object, source: str) -> None:
        """For a literal whose numbers are each too common to tell by, as in {"North": 45}."""
        parts = [*data.values()] if isinstance(data, dict) else data
        numbers = [x for x in (parts if isinstance(parts, list) else [parts]) if _is_a_number(x)]
        if max(numbers, default=0) < 10 or not {amount(str(x)) for x in numbers} <= self._shown:
            return
        if isinstance(data, dict) and numbers[1:] and all(len(key) > 2 for key in data):
            self.found.copied += map(str, numbers)
        else:
            self.found.doubts.append(
                f"“{source[:80]}” stays the same in every month. If the model copied that from a "
                "result, ask in the chat for it to be worked out by code, and save again."
            )

    def use(self, name: str) -> str:
        self.found.used += [name] * (name not in self.found.used)
        return name

    def _data(self, data: Any) -> Any:
        if isinstance(data, list):
            self.values(data, json.dumps(data, ensure_ascii=False))
        match data:
            case str():
                return self.prose(data)
            case {"bullets": list(items)} | {"numbered": list(items)} if len(data) == 1 and all(
                isinstance(one, str) for one in items
            ):
                points = (self.prose(f"- {one}").removeprefix("- ") for one in items)
                return {next(iter(data)): [*filter(None, points)]}
            case dict():
                return {self.name(key): self._data(part) for key, part in data.items()}
            case list():
                pairs = ((part, self._data(part)) for part in data)
                return [new for old, new in pairs if new == old or new not in _EMPTIED]
            case _ if _is_a_number(data):
                self.number(data)
        return data

    def _with_values(self, text: str) -> str:
        for value in sorted(filter(text.__contains__, self.known.values), key=len, reverse=True):
            whole = rf"(?<![\w/-])(?:\./|/conversation/)?{re.escape(value)}(?![\w-])"
            text = re.sub(whole, slot(self.known.values[value]), text)
        for folder, name in self.known.folders.items():
            if not folder:  # They were attached, so a pattern such as *.csv found them.
                is_pattern = "*" in text and any(fnmatch(x, text) for x in self.known.documents)
                text = f"{slot(name)}/{text}" if is_pattern and "." in text else text
                continue
            # "reports" is a word too, so a plain name counts only where it is plainly a path.
            ending = r"(?![\w.-])" if "/" in folder else r"(?=/)"
            path = rf"^{re.escape(folder)}$|(?<![\w/-])(?:\./)?{re.escape(folder)}{ending}"
            text = re.sub(path, slot(name), text)
        return text

    def _finished(self, text: str) -> str:
        def bound(found: re.Match[str]) -> str:
            if (id := found["id"]) in self.known.loose:
                self.found.copied.append(self.known.loose[id])
            figure = self._figures.get(id)
            return found[0].replace(id, slot(figure.slot), 1) if figure else found[0]

        text = REFERENCE.sub(bound, text)
        return self._noted(self.months.slotted(text) if self.months else text)

    def _noted(self, text: str) -> str:
        for name in SLOT.findall(text):
            if not name.startswith(CELL):
                self.use(name)
        return text


def _is_a_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


_EMPTIED: tuple[object, ...] = ({"paragraph": ""}, {"bullets": []}, {"numbered": []})
