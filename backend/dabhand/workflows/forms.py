"""A workflow's inputs, as a form."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from pydantic import BaseModel, Field

from dabhand.skills.skill import Skill
from dabhand.text import Body
from dabhand.wording import listed
from dabhand.workflows.language.syntax import Reference, Step, Workflow, within
from dabhand.workflows.periods import months_in


class FormField(BaseModel):
    name: str
    type: str
    question: str
    optional: bool
    value: Any
    offered: list[str]
    usual: str | None = None
    """The folder that is read if this one is left empty and nothing is attached."""


class Form(BaseModel):
    skill: str
    title: str
    fields: list[FormField]


class FilledForm(Body):
    skill: str
    inputs: dict[str, Any] = Field(default_factory=dict)
    time_zone: str | None = None
    use_model: bool = True
    """If false, documents are read by rule even where a model is connected."""


def form_for(skill: Skill, workflow: Workflow, request: str, today: date) -> Form:
    """Months that the request names go, in order, into the inputs that take a month."""
    takers = [input.name for input in workflow.inputs if input.type == "month"]
    named = dict(zip(takers, months_in(request, today), strict=False))
    fields = [
        FormField(
            name=input.name,
            type=input.type,
            question=input.question or input.name.replace("_", " ").capitalize(),
            optional=input.optional,
            value=named.get(input.name, input.default),
            offered=list(input.offered),
            usual=_usual_folder(workflow, input.name),
        )
        for input in workflow.inputs
    ]
    return Form(skill=skill.name, title=skill.title, fields=fields)


def as_message(skill: Skill, workflow: Workflow, inputs: Mapping[str, Any]) -> str:
    """A filled form, as it stands in the chat: "Monthly report (month: November 2026)"."""
    answers = [
        f"{input.name.replace('_', ' ')}: {_spoken(input.type, inputs[input.name])}"
        for input in workflow.inputs
        if inputs[input.name] is not None
    ]
    return f"{skill.title} ({', '.join(answers)})" if answers else skill.title


def _usual_folder(workflow: Workflow, input: str) -> str | None:
    for step in within(*workflow.body):
        if isinstance(step, Step) and step.use.name == "choose_files":
            folder, usual = map(step.use.arguments.get, ("folder", "usual"))
            if isinstance(folder, Reference) and folder.name == input and isinstance(usual, str):
                return usual
    return None


def _spoken(type: str, value: object) -> str:
    if isinstance(value, list):
        return listed([str(entry) for entry in value])
    return f"{date.fromisoformat(f'{value}-01'):%B %Y}" if type == "month" else str(value)
