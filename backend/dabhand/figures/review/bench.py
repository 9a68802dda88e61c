"""Turning what a person says about one matter into decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from dabhand.errors import BadInput, NotFound, suggest
from dabhand.figures.review.decision import Decision, Kind, Subject, shown, spoken
from dabhand.figures.review.matters import Matter
from dabhand.figures.review.pile import Paper, purpose_of
from dabhand.figures.review.typed import read_typed
from dabhand.runs.schemas import Run
from dabhand.storage.rows import now
from dabhand.text import folded
from dabhand.wording import listed
from dabhand_kit import formulas
from dabhand_kit.reading.fields import Field, Value


@dataclass(frozen=True)
class Bench:
    run: Run
    matter: Matter
    name: str
    """Of the file in hand, or of the gap."""
    at: datetime = field(default_factory=now)

    @property
    def paper(self) -> Paper:
        return next(one for one in self.matter.papers if one.subject.name == self.name)

    def field_named(self, name: str | None) -> Field:
        """Where only one is in question, it need not be named."""
        fields = {one.name: one for one in self.matter.pile.fields if one.type != "list"}
        if not fields or not self.matter.papers:
            raise BadInput(f"No values were read from '{self.name}', so none can be given.")
        if not name and len(only := self.matter.in_question(self.paper) & fields.keys()) == 1:
            return fields[only.pop()]
        for one in fields.values():
            if folded(spoken(one.name)) == folded(spoken(name or "")).strip():
                return one
        problem = f"There is no field '{name}'." if name else "Say which field it is."
        raise NotFound(f"{problem} {suggest(name or '', fields)}")

    def correct(self, field: Field, text: str) -> list[Decision]:
        value, was = Value(read_typed(text, field), "", ""), self.paper.values.get(field.name)
        return [self.about(field, "correct", value=value, was=was and was.value)]

    def pick(self, field: Field, text: str | None) -> list[Decision]:
        """One of the values that the document may mean."""
        doubt = self.paper.doubts.get(field.name)
        offered = doubt.candidates if doubt else ()
        chosen = [one for one in offered if text is None or one.value == text]
        if text and not chosen:
            typed = formulas.scalar(field.type, read_typed(text, field))
            chosen = [one for one in offered if formulas.scalar(field.type, one.value) == typed]
        if len({one.value for one in chosen}) != 1:
            values = listed([shown(field.type, one.value) for one in offered]) or "nothing"
            raise BadInput(
                f"For {spoken(field.name)}, '{self.name}' offers {values}. "
                "Accept one that it offers, point at the value, or correct it."
            )
        return [self.about(field, "pick", value=chosen[0])]

    def accept(self) -> list[Decision]:
        """A gap is accepted for as long as the files round it stay the same."""
        matter = self.matter
        subjects = [paper.subject for paper in matter.papers] or [
            paper.subject.model_copy(update={"part": ""})
            for paper in matter.pile.papers
            if paper.values and not paper.left_out
        ]
        if matter.check and subjects:
            return [self.decision("accept", list(dict.fromkeys(subjects)), text=matter.check)]
        return [self.decision("leave_out", [Subject(file=self.name)], lasting=False)]

    def leave_out(self) -> list[Decision]:
        is_read = bool(self.matter.pile.fields)
        return [self.decision("leave_out", [self.paper.subject], lasting=is_read)]

    def use(self) -> list[Decision]:
        others = [one.subject for one in self.matter.papers if one is not self.paper]
        return [self.decision("prefer", [self.paper.subject, other]) for other in others]

    def add_together(self, without: Sequence[Subject]) -> list[Decision]:
        subjects = [one.subject for one in self.matter.papers if one.subject not in without]
        if len(subjects) < 2:
            raise BadInput("It takes two files to add together. Undo leaving the other out.")
        return [self.decision("add", subjects)]

    def about(self, field: Field, kind: Kind, **rest: Any) -> Decision:
        return self.decision(kind, [self.paper.subject], field=field.name, type=field.type, **rest)

    def decision(self, kind: Kind, subjects: Sequence[Subject], **rest: Any) -> Decision:
        return Decision(
            at=self.at,
            kind=kind,
            subjects=tuple(subjects),
            conversation=self.run.conversation,
            run=self.run.id,
            case=self.matter.id,
            purpose=purpose_of(self.matter.pile.fields),
            **rest,
        )
