"""One file's reading. It asks the sandbox and the model only for what is not yet known."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Literal

from pydantic import TypeAdapter

from dabhand.conversations.files import File
from dabhand.figures.extraction.by_rule import ByRule, Content, Opened
from dabhand.figures.extraction.cross_check import Record, cross_check
from dabhand.figures.extraction.findings import Findings, Slip
from dabhand.figures.extraction.reading import Reading, Status, judged
from dabhand.figures.extraction.recall import Known
from dabhand.figures.extraction.subagent import Subagent, TooLong
from dabhand.figures.ledger.figure import digest_of
from dabhand.models.model import Model
from dabhand.runs.tape import taped
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Doubt, Field, Finding
from dabhand_kit.reading.habits import Hints

Open = Callable[[File, Hints], Awaitable[Opened]]

_Claimed = list[dict[str, Finding]] | Literal["too long"] | None
_CLAIMED = TypeAdapter[_Claimed](_Claimed)


class Inquiry:
    def __init__(
        self, file: File, fields: Sequence[Field], known: Known, open: Open, model: Model | None
    ) -> None:
        self.file = file
        self.known = known
        self.is_fresh = False
        """Something was read that was not known."""
        self._fields = fields
        self._open = open
        self._model = model
        self._hints = Hints()
        self._opened: Opened | None = None

    async def content(self) -> Content:
        return self.known.content or (await self._in_sandbox()).content

    @property
    def needs_neighbours(self) -> bool:
        """Its dates or numbers can be read in two ways, which the other files may settle."""
        assert self.known.content
        habits, fields = self.known.content.habits, self._fields
        every = [*fields, *(column for field in fields for column in field.columns)]
        has_dates = any(field.type == "date" for field in every)
        has_fractions = any(f.type == "number" and not (f.whole or f.thousands) for f in every)
        lacks_dates = habits.lacks_order or bool(habits.yearless)
        return (has_dates and lacks_dates) or (has_fractions and habits.lacks_mark)

    def set_aside(self) -> None:
        """Hundreds may be waiting, and their text is the bulk of them. A scan's is dear, though."""
        document = self._opened and self._opened.document
        if not (document and any(line.ocr for line in document.lines)):
            self._opened = None

    async def readings(self, hints: Hints, is_decided: bool) -> list[Reading]:
        """Once a person has ruled on the file, the model's next answer is its last."""
        if hints != self._hints:
            self._hints, self._opened = hints, None
        if refusal := (await self.content()).refusal:
            reason = f"'{self.file.path}' {refusal.predicate}"
            status: Status = "review" if refusal.is_document else "unused"
            return [Reading(self.file, status, reason, readable=False)]
        by_rule = self.known.by_rule.get(self._key(self._fields))
        by_rule = by_rule or (await self._in_sandbox()).by_rule
        labelled = self._judged([Record(p.name, p.findings) for p in by_rule.parts], by_rule)
        asked = [field for field in self._fields if field.name not in by_rule.tabled]
        ask = partial(self._ask_model, asked, has_several=len(by_rule.parts) > 1)
        if (claimed := await taped(f"claims {self.file.path}", _CLAIMED, ask)) is None:
            return labelled
        if claimed == "too long":
            reason = f"'{self.file.path}' is too long for the model, even in pieces. Split it up."
            too_long = Reading(self.file, "review", reason, readable=False)
            return labelled if all(one.status == "read" for one in labelled) else [too_long]
        records = cross_check(asked, claimed, by_rule.parts)
        tabled = {name: by_rule.parts[0].findings[name] for name in by_rule.tabled}
        records[0] = replace(records[0], findings={**records[0].findings, **tabled})
        readings = self._judged(records, by_rule)
        if not is_decided:
            self._forget_wanting(asked, readings)
        return readings

    async def _in_sandbox(self) -> Opened:
        if self._opened is None:
            self._opened, self.is_fresh = await self._open(self.file, self._hints), True
            self.known.content = self._opened.content
            self.known.by_rule[self._key(self._fields)] = self._opened.by_rule
        return self._opened

    async def _ask_model(self, fields: Sequence[Field], has_several: bool) -> _Claimed:
        if not (self._model and fields):
            return None
        try:
            return [dict(one) for one in await self._claims(self._model, fields, has_several)]
        except TooLong:
            return "too long"

    async def _claims(
        self, model: Model, fields: Sequence[Field], has_several: bool
    ) -> Sequence[Findings]:
        known, keys = self.known, {field: self._question(field) for field in fields}
        if records := known.records.get(self._key(fields)):
            return records
        if unread := [field for field, key in keys.items() if key not in known.claims]:
            document = await self._document()
            unread = list(fields) if has_several else unread
            found = await Subagent(model, document, unread).read(has_several)
            if len(found) > 1 and len(unread) < len(fields):
                found, unread = await Subagent(model, document, fields).read(True), list(fields)
            if len(found) > 1:
                known.records[self._key(fields)] = [dict(record) for record in found]
                return found
            known.claims |= {keys[field]: found[0].get(field.name) for field in unread}
        return [{field.name: one for field, key in keys.items() if (one := known.claims[key])}]

    async def _document(self) -> Document:
        if (document := (await self._in_sandbox()).document) is None:
            raise TooLong
        return document

    def _judged(self, records: Sequence[Record], by_rule: ByRule) -> list[Reading]:
        assert self.known.content
        whole = Reading(self.file, "read", tables=by_rule.tables, unread=self.known.content.unread)
        whole = replace(whole, reused=not self.is_fresh, labels=by_rule.labels)
        parts = (
            replace(whole, part=r.name, findings=r.findings, by_model=r.by_model) for r in records
        )
        return [judged(part, self._fields) for part in parts]

    def _forget_wanting(self, fields: Sequence[Field], readings: Sequence[Reading]) -> None:
        """A model may do better another time, with its slips and with what went to review."""
        for reading in readings:
            for field in fields:
                found = reading.findings.get(field.name)
                is_wanting = field.required and isinstance(found, Doubt | None)
                is_slip = isinstance(found, Slip) or isinstance(
                    self.known.claims.get(self._question(field)), Slip
                )
                if is_slip or (is_wanting and reading.status == "review" and reading.by_model):
                    self.known.claims.pop(self._question(field), None)
                    self.known.records.pop(self._key(fields), None)

    def _question(self, field: Field) -> str:
        return self._key([replace(field, required=True)])

    def _key(self, fields: Sequence[Field]) -> str:
        # What a file leaves open may be settled by its name, too.
        setting = [self.file.path, asdict(self._hints)] if self.needs_neighbours else None
        return digest_of([repr(fields), setting])
