"""Whose each plain number in a formula is: a published skill's, the user's, or the model's."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import PurePosixPath

from dabhand.figures.ledger.figure import Entry, Given, given
from dabhand.figures.ledger.said import Said
from dabhand.runs.context import RunContext
from dabhand.runs.tables import RunRow
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.protocol import MB, Bundle
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database, threaded
from dabhand_kit import formulas

_NUMBER = r"(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,2})?"
_IN_CODE = re.compile(rf"(?<![\w.]){_NUMBER}(?!\w)")
# Digits in a date, a file's name or a hash are not a number that was passed in.
_PASSED = re.compile(rf"(?<![\w./])(?<!\w-){_NUMBER}(?![\w/]|[-.]\w)")
_FOR_READERS = frozenset(("tests", "examples", "evals"))
_COMMON = frozenset(map(Decimal, [*range(10), 100]))
"""If the model's code and the user's words share one of these, that is most likely chance."""


@dataclass
class Owners:
    """A constant that is in neither is the skill's."""

    given: dict[str, Entry] = field(default_factory=dict)
    typed: set[str] = field(default_factory=set)


class Constants:
    def __init__(self, database: Database, blobs: Blobs, said: Said) -> None:
        self._db = database
        self._blobs = blobs
        self._said = said
        self._published: dict[tuple[str, bool], set[Decimal]] = {}

    async def owners(self, run: RunContext, asker: Asker, texts: Collection[str]) -> Owners:
        owners = Owners()
        if not texts:
            return owners
        values = {text: formulas.number(text) for text in texts}
        job, said = asker.job, await self._said.numbers(run)
        if not (asker.skill and job.bundle):
            published, doubted, said = set[Decimal](), {*map(abs, values.values())}, _uncommon(said)
        else:
            passed = _numbers(_PASSED, [*job.arguments, job.stdin])
            published, doubted = await self._of_skill(run, job.bundle, passed, values.values())
        for text, value in values.items():
            if abs(value) not in published and value in said:
                owners.given[text] = said[value]
            elif abs(value) in doubted:
                owners.typed.add(text)
        return owners

    @threaded
    def wording(self, asker: Asker, words: str) -> Entry | None:
        """A name with a number in it, such as "Over 90 days", if a skill's data has it whole."""
        if not (asker.skill and asker.job.bundle and any(map(str.isalpha, words))):
            return None
        quoted = json.dumps(words, ensure_ascii=False).encode()
        for name, blob in asker.job.bundle.files.items():
            is_data = name.endswith(".json") and name.partition("/")[0] not in _FOR_READERS
            if is_data and blob.size <= MB and quoted in self._blobs.read(blob):
                origin = Given(by="template", words=words, file=f"{asker.skill}/{name}")
                return given("text", "The skill's own words", words, origin)
        return None

    @threaded
    def _of_skill(
        self, run: RunContext, bundle: Bundle, passed: set[Decimal], used: Iterable[Decimal]
    ) -> tuple[set[Decimal], set[Decimal]]:
        """The numbers that are surely the skill's, and those that may be the model's."""
        with self._db.read(run.caller.workspace) as session:
            row = session.get(RunRow, run.id)
        published = self._in_files(bundle, workflow=False) - passed
        # A replay's request names the kind of run that it repeats.
        if row is None or row.request.get("kind", row.kind) != "workflow":
            return published, {*map(abs, used)} - published
        # No model is in charge, so one can have a say only through an earlier step's result.
        published |= self._in_files(bundle, workflow=True)
        return published, passed - published

    def _in_files(self, bundle: Bundle, workflow: bool) -> set[Decimal]:
        """Those in its workflow, or in its code and data. Its prose is for a model to retype."""
        key = bundle.digest, workflow
        if key not in self._published:
            texts = [
                self._blobs.read(blob).decode("latin-1")
                for name, blob in bundle.files.items()
                if (path := PurePosixPath(name)).suffix != ".md"
                and (path.suffix == ".skill") == workflow
                and path.parts[0] not in _FOR_READERS
                and blob.size <= MB
            ]
            # The kit writes -a as 0 - a.
            self._published[key] = _numbers(_IN_CODE, ["0", *(t for t in texts if "\0" not in t)])
        return self._published[key]


def _numbers(pattern: re.Pattern[str], texts: Iterable[str]) -> set[Decimal]:
    return {Decimal(found) for text in texts for found in pattern.findall(text)}


def _uncommon(said: dict[Decimal, Entry]) -> dict[Decimal, Entry]:
    return {value: entry for value, entry in said.items() if value not in _COMMON}
