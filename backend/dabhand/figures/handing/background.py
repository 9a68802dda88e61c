"""Where else in a conversation a number has stood: in a person's words, the model's, or code's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import defer

from dabhand.conversations.files import File
from dabhand.figures.ledger.said import said_in
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow
from dabhand_kit.handing.numbers import amount

_DIGITS = re.compile(r"\d+(?:[,.]\d+)*")
_LEDGER_IN_USE = re.compile(r"\bfigures\.\w+\(|\bextracted/|\{\{f\d")
_WHOLE_FOLDERS = re.compile(r"\b(?:r?glob|listdir|scandir|iterdir|walk)\(|\*\.\w")
_MOST_CHARACTERS = 200_000


@dataclass(frozen=True)
class Background:
    run: str
    said: Sequence[str]
    """The user's messages, and their answers to questions."""
    calls: Sequence[CallRow]

    @cached_property
    def written(self) -> str:
        """All that was passed to tools."""
        return "\n".join(text for call in self.calls for text in _texts(call.arguments))

    @property
    def skills(self) -> list[str]:
        """Those that were activated, and those whose scripts this run has used."""
        activated = (c.arguments for c in self.calls if c.tool == "activate_skill" and c.result)
        names = [*self.skills_run, *(one.get("name") for one in activated)]
        return [*dict.fromkeys(name for name in names if isinstance(name, str))]

    @property
    def skills_run(self) -> list[str]:
        given = (c.arguments.get("skill") for c in self.calls if c.run == self.run and c.result)
        return [*dict.fromkeys(name for name in given if isinstance(name, str))]

    def is_typed(self, number: str) -> bool:
        return _size(number) in self._typed

    def is_printed(self, number: str) -> bool:
        return _size(number) in self._printed and not self.is_typed(number)

    def has_drawn_on(self, data: Iterable[File]) -> bool:
        """Whether this run has used the ledger, or run code on any of these files."""
        calls = [call for call in self.calls if call.run == self.run]
        if any(call.tool == "extract" for call in calls):
            return True
        code = [call for call in calls if call.gave("exit_code") is not None]
        text = "\n".join(text for call in code for text in _texts(call.arguments))
        names = {part for file in data for part in PurePosixPath(file.path).parts}
        is_named = any(
            re.search(rf"(?<![\w-]){re.escape(n)}(?!\w)", text) for n in names if n in text
        )
        return bool(
            _LEDGER_IN_USE.search(text) or is_named or (names and _WHOLE_FOLDERS.search(text))
        )

    def was_read(self, number: str) -> bool:
        """Whether a tool showed it to the model, from a file."""
        return _size(number) in self._read

    def is_in_review(self, number: str) -> bool:
        """Whether it is in the reason why something went to review."""
        return _size(number) in self._in_review

    @cached_property
    def _in_review(self) -> set[str]:
        return _sizes(t for call in self.calls for t in _texts(call.gave("review")))

    @cached_property
    def _typed(self) -> set[str]:
        return _sizes([self.written])

    @cached_property
    def _printed(self) -> set[str]:
        return _sizes(text for call in self.calls for text in _texts(call.gave("stdout")))

    @cached_property
    def _read(self) -> set[str]:
        reads = (call for call in self.calls if call.tool in ("read_file", "search_documents"))
        return _sizes(text for call in reads for text in _texts(call.result))


class Backgrounds:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of(self, run: RunContext) -> Background:
        calls = (
            select(CallRow).filter_by(conversation=run.conversation).options(defer(CallRow.tape))
        )
        with self._db.read(run.caller.workspace) as session:
            made = list(session.scalars(calls.where(CallRow.tool != "hand_over")))
            return Background(run.id, said_in(session, run.conversation), made)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)


def _sizes(texts: Iterable[str]) -> set[str]:
    """Code writes 6224.0 for "6,224", and 0.0403 or 4.03 for "4.0%"."""
    found = {one for text in texts for one in _DIGITS.findall(text[:_MOST_CHARACTERS])}
    sizes = {amount(part) for one in found for part in {one, *one.split(",")} if len(part) < 30}
    long = [float(size) for size in sizes if len(size.partition(".")[2]) > 2]
    rounded = (f"{n * scale:.{places}f}" for n in long for scale in (1, 100) for places in range(3))
    return sizes | set(map(amount, rounded))


def _size(number: str) -> str:
    return amount("".join(_DIGITS.findall(number)))
