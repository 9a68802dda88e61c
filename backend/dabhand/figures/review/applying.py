"""Bringing remembered decisions to bear on what `extract` has just read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from dabhand.figures.extraction.extracted import Extracted
from dabhand.figures.extraction.reading import judged
from dabhand.figures.handing.origins import Origins
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.review.adding import added_together
from dabhand.figures.review.decision import AS_READ, Decision, Subject
from dabhand.figures.review.entries import entry_for
from dabhand.figures.review.pile import purpose_of, subject_of
from dabhand.runs.context import RunContext
from dabhand.text import folded
from dabhand_kit.reading.fields import Doubt, Field
from dabhand_kit.reading.rules.labels import Labels


class Application:
    """`documents` changes as each decision is applied."""

    def __init__(
        self,
        run: RunContext,
        ledger: Ledger,
        origins: Origins,
        fields: Sequence[Field],
        read: Sequence[Extracted],
    ) -> None:
        self._run = run
        self._ledger = ledger
        self._origins = origins
        self._fields = fields
        self.documents = list(read)
        self._subjects = [subject_of(one.reading.file, one.reading.part) for one in read]
        self._parts: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for at, subject in enumerate(self._subjects):
            if read[at].reading.status != "copy":
                self._parts[subject.content][subject.part] = at

    async def give_values(self, decisions: Sequence[Decision]) -> None:
        asked = {(field.name, field.type) for field in self._fields}
        for decision in (one for one in decisions if (one.field, one.type) in asked):
            if decision.kind == "label":
                self._credit(decision)
            elif places := self._exactly(decision.subjects):
                await self._give(places[0], self._renamed(decision, places))

    async def arrange(self, decisions: Sequence[Decision]) -> None:
        """Leaving out comes first: a file that is left out is neither chosen nor added."""
        order = ("accept", "leave_out", "prefer", "add")
        holding = [one for one in decisions if one.kind in order and self._suits(one)]
        for decision in sorted(holding, key=lambda one: order.index(one.kind)):
            found = [list(self._within(subject)) for subject in decision.subjects]
            if not all(found):
                continue
            decision = self._renamed(decision, [places[0] for places in found])
            if decision.kind == "accept":
                for at in (at for places in found for at in places):
                    self._accept(at, decision)
            elif decision.kind != "add":
                for at in found[-1]:
                    self._leave_out(at, decision)
            elif places := self._exactly(decision.subjects):
                await self._add(places, decision)

    def _suits(self, decision: Decision) -> bool:
        """In its own conversation, a request that has gained a field is still the same one."""
        is_here = decision.conversation == self._run.conversation
        return decision.purpose == purpose_of(self._fields) or (
            is_here and {field.name for field in self._fields}.issuperset(decision.purpose)
        )

    def _exactly(self, subjects: Sequence[Subject]) -> list[int]:
        if all(one.part in self._parts[one.content] for one in subjects):
            return [self._parts[one.content][one.part] for one in subjects]
        return []

    def _within(self, subject: Subject) -> Iterator[int]:
        for part, at in self._parts[subject.content].items():
            if subject.part in ("", part) and not self.documents[at].decided.left_out:
                yield at

    def _renamed(self, decision: Decision, places: Sequence[int]) -> Decision:
        subjects = tuple(
            subject.model_copy(update={"file": self._subjects[at].file})
            for subject, at in zip(decision.subjects, places, strict=True)
        )
        return decision.model_copy(update={"subjects": subjects})

    def _credit(self, label: Decision) -> None:
        """A quote with no label at all stands under a heading, which may be this one."""
        known = Labels(next(field for field in self._fields if field.name == label.field))
        for at, one in enumerate(self.documents):
            figure = one.values.get(label.field)
            source = figure.source if isinstance(figure, Figure) else None
            if not source or label.text not in one.reading.labels:
                continue
            is_bare = source.method == "rule" and not known.occur_in(source.quote)
            if is_bare or folded(label.text) in folded(source.quote):
                self._change(at, label)

    async def _give(self, at: int, decision: Decision) -> None:
        one = self.documents[at]
        entry = entry_for(decision, made_by_code=one.reading.file.origin == "made")
        linked = await self._origins.of_values(self._run, [one.reading.file], [entry])
        (figure,) = await self._ledger.record(self._run, linked)
        findings = {**one.reading.findings, decision.field: decision.value}
        self._change(at, decision, {**one.values, decision.field: figure}, findings=findings)
        self._judge(at)

    def _accept(self, at: int, decision: Decision) -> None:
        one = self.documents[at]
        decided = replace(one.decided, accepted=(*one.decided.accepted, decision.text))
        self.documents[at] = replace(one, decided=decided)
        self._change(at, decision)
        if decision.text == AS_READ:
            self._judge(at)

    def _leave_out(self, at: int, decision: Decision) -> None:
        one = self.documents[at]
        plain = {name: f.value for name, f in one.values.items() if isinstance(f, Figure)}
        decided = replace(one.decided, decisions=(), left_out=True, set_aside=plain)
        self.documents[at] = replace(one, decided=decided)
        self._change(at, decision, {}, status="unused", reason=decision.words, findings={})

    async def _add(self, places: Sequence[int], decision: Decision) -> None:
        parts = [self.documents[at] for at in places]
        if not all(one.values for one in parts):
            return  # One has been added to another already.
        values = await added_together(
            self._run, self._ledger, self._fields, decision, [one.values for one in parts]
        )
        findings = {n: found for one in parts[::-1] for n, found in one.reading.findings.items()}
        self._change(places[0], decision, values, findings=findings)
        self._judge(places[0])
        into = {"status": "copy", "copy_of": self._subjects[places[0]].file, "findings": {}}
        for at in places[1:]:
            self._change(at, decision, {}, reason=decision.words, **into)

    def _judge(self, at: int) -> None:
        """A person has looked at it, so what could not be read no longer counts against it."""
        one = self.documents[at]
        findings = {
            name: found
            for name, found in one.reading.findings.items()
            if name in one.values or isinstance(found, Doubt)
        }
        reading = replace(one.reading, findings=findings, readable=True, unread=(), tables=())
        self.documents[at] = replace(one, reading=judged(reading, self._fields))

    def _change(self, at: int, by: Decision, values: Any = None, **reading: Any) -> None:
        one = self.documents[at]
        self.documents[at] = replace(
            one,
            reading=replace(one.reading, **reading),
            values=one.values if values is None else values,
            decided=replace(one.decided, decisions=(*one.decided.decisions, by.words)),
        )
