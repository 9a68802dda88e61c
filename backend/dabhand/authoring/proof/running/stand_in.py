"""Answering in a person's place, so that a test waits for no one."""

from collections.abc import Sequence

from dabhand.authoring.proof.subject import Subject
from dabhand.documents.drive.tools import DeleteFromDrive, MoveOnDrive, SaveToDrive
from dabhand.errors import DabhandError
from dabhand.runs.questions import Answer, Question

_ON_THE_DRIVE = (None, SaveToDrive.name, MoveOnDrive.name, DeleteFromDrive.name)
"""A script's change to the drive is asked about with no tool's name."""


class StandIn:
    def __init__(self, subject: Subject | None, answers: Sequence[str]) -> None:
        self._subject = subject
        self._answers = iter(answers)
        self.refused: list[str] = []
        """The steps that only a person could have approved."""

    def answer(self, question: Question) -> Answer:
        if question.kind == "question":
            if text := next(self._answers, None):
                return Answer(text=text)
            raise DabhandError(f"It asked “{question.text}”, and this test has no answer to that.")
        if question.tool in _ON_THE_DRIVE or self._is_its_own_and_harmless(question):
            return Answer(approve=True)
        self.refused.append(question.text)
        return Answer(approve=False, text="This is a test, so no one is here to approve it.")

    def _is_its_own_and_harmless(self, question: Question) -> bool:
        """A skill that asks before each use may be tested, unless it reaches beyond the test."""
        if not (subject := self._subject):
            return False
        skill = subject.grants.applied_to(subject.skill) if subject.grants else subject.skill
        declared = skill.declared
        reaches_out = declared.capabilities.network or declared.runtime_type in ("function", "mcp")
        return not reaches_out and question.consequences == declared.consequences
