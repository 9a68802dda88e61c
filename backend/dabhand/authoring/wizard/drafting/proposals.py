"""The answers that a model may propose. What a skill may touch is not among them."""

from typing import Literal

from pydantic import Field

from dabhand.authoring.questions import QuestionType, SkillQuestion
from dabhand.authoring.wizard.blueprint import Blueprint, Deliverable, distinct, one_line
from dabhand.authoring.wizard.drafting.lenient import Entry, Lenient, Several, Text
from dabhand.text import folded
from dabhand.wording import shortened


class ProposedQuestion(Lenient):
    question: Text = ""
    type: QuestionType = "text"
    optional: bool = False
    choices: Several[Entry] = Field(default_factory=list)


class Proposal(Lenient):
    title: Text = ""
    """Two to five words."""
    purpose: Text = ""
    """One or two sentences: what it does, and when to use it."""
    should_start: Several[Entry] = Field(default_factory=list)
    """Four to six different ways in which colleagues would ask for it."""
    should_not_start: Several[Entry] = Field(default_factory=list)
    """Two or three requests that sound alike, but are another job."""
    steps: Several[Entry] = Field(default_factory=list)
    """All of them, in order, unnumbered, each an instruction to the assistant."""
    notes: Text = ""
    """Rules, limits and exceptions that hold throughout."""
    questions: Several[ProposedQuestion] = Field(default_factory=list)
    """What the skill must find out from its user each time that it is used."""
    format: Literal["chat", "docx", "xlsx", "pptx", "pdf"] | None = None
    """Of its result."""

    def over(self, old: Blueprint) -> Blueprint:
        """What it leaves out stays as it was."""
        wanted = distinct(self.should_start) or old.should_start
        starting = set(map(folded, wanted))
        unwanted = distinct(self.should_not_start) or old.should_not_start
        usual = {one.question: one.default for one in old.questions}
        questions = [
            SkillQuestion(**dict(one), default=usual.get(one.question, ""))
            for one in self.questions
            if one.question.strip()
        ]
        format, report = self.format or old.output.format, old.report
        if report and self.format in ("docx", "xlsx", "pdf"):
            report = report.model_copy(update={"format": self.format})
        return old.having(
            title=shortened(one_line(self.title), 100) or old.title,
            purpose=shortened(self.purpose.strip(), 900) or old.purpose,
            should_start=wanted,
            should_not_start=[one for one in unwanted if folded(one) not in starting],
            steps=self.steps or old.steps,
            notes=self.notes.strip() or old.notes,
            questions=questions or old.questions,
            report=report,
            output=Deliverable(format=format, description=old.output.description),
        )
