"""The wizard, as the page sees it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.text import Body

WizardStep = Literal[
    "purpose",
    "triggers",
    "steps",
    "questions",
    "figures",
    "output",
    "scripts",
    "access",
    "customise",
]


class PatternEntry(BaseModel):
    key: str
    title: str
    summary: str
    example: str
    """The title of the skill that shows it."""


class InterviewQuestion(BaseModel):
    question: str
    suggestions: list[str]


class InterviewAnswer(BaseModel):
    question: str
    answer: str


class WizardDraftEntry(BaseModel):
    id: str
    title: str
    skill: str | None
    updated_at: datetime


class WizardDraft(BaseModel):
    id: str
    """Also that of the conversation which holds its files."""
    revision: int
    step: str
    """Where the person was."""
    blueprint: Blueprint
    skill: str | None
    """Its key in the Library, once it is there."""
    interview: list[InterviewQuestion]
    """What the model would like to know next."""
    answered: list[InterviewAnswer]
    updated_at: datetime


class WizardStart(Body):
    """At most one of these. With none, the draft is blank."""

    description: str | None = None
    pattern: str | None = None
    conversation: str | None = None
    skill: str | None = None


class AtRevision(Body):
    revision: int


class WizardEdit(AtRevision):
    blueprint: Blueprint
    step: str = Field("", max_length=100)


class InterviewAnswers(AtRevision):
    answers: list[InterviewAnswer] = Field(default_factory=list)


class WizardBuild(AtRevision):
    replace_edits: bool = False


class WizardRemark(BaseModel):
    step: WizardStep
    message: str


class WizardCheck(BaseModel):
    name: str
    """What the skill will be called."""
    problems: list[WizardRemark]
    """It cannot be built until these are mended."""
    warnings: list[WizardRemark]
    clashes: list[str]
    """The parts that were changed both here and elsewhere. Building would replace the others'."""


class WizardBuilt(BaseModel):
    draft: WizardDraft
    skill: str
    version: int
    digest: str
