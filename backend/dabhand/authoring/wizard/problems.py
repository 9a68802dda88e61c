"""What stands between a blueprint and a skill, each with the step at which to mend it."""

from collections.abc import Collection, Iterator

from pydantic import ValidationError

from dabhand.authoring.questions import SkillQuestion
from dabhand.authoring.reports import recipe
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.schemas import WizardRemark, WizardStep
from dabhand.errors import BadInput
from dabhand.skills.capabilities import Capabilities
from dabhand.skills.front_matter.names import standard_name
from dabhand.text import folded
from dabhand.wording import capital, shortened
from dabhand.workflows.types import convert

MOST_PHRASES, MOST_QUESTIONS = 200, 30
_LONGEST_TITLE, _LONGEST_PURPOSE, _LONGEST_PHRASE = 200, 5000, 2000
_DEFAULTS = {
    "number": ("number", "a number, such as 250 or 12.5"),
    "month": ("month", "a month, written like 2026-11"),
    "yes_no": ("boolean", "yes or no"),
}


def problems_of(blueprint: Blueprint, paths: Collection[str]) -> list[WizardRemark]:
    by_step: dict[WizardStep, Collection[str] | Iterator[str]] = {
        "purpose": _of_purpose(blueprint),
        "triggers": _of_phrases(blueprint),
        "steps": _of_steps(blueprint, paths),
        "questions": _of_questions(blueprint.questions),
        "figures": recipe.problems(blueprint.report) if blueprint.report else [],
        "output": _of_template(blueprint, paths),
        "access": _of_capabilities(blueprint),
    }
    return [WizardRemark(step=step, message=one) for step, all in by_step.items() for one in all]


def _of_purpose(blueprint: Blueprint) -> Iterator[str]:
    if not standard_name(blueprint.title):
        yield "Give it a title, with some letters or digits in it."
    if len(blueprint.title) > _LONGEST_TITLE:
        yield f"Its title is longer than {_LONGEST_TITLE} letters. Shorten it."
    if not blueprint.purpose:
        yield "Say what it is for, in a sentence or two."
    if len(blueprint.purpose) > _LONGEST_PURPOSE:
        yield "What it is for should be a few sentences. Move the detail to its steps."


def _of_phrases(blueprint: Blueprint) -> Iterator[str]:
    wanted, unwanted = blueprint.should_start, blueprint.should_not_start
    if len(wanted) + len(unwanted) > MOST_PHRASES:
        yield f"There is room for {MOST_PHRASES} examples. Keep those that differ most."
    for phrase in (one for one in (*wanted, *unwanted) if len(one) > _LONGEST_PHRASE):
        yield f"“{shortened(phrase, 60)}” is too long for an example. Shorten it."
    starting = set(map(folded, wanted))
    for phrase in (one for one in unwanted if folded(one) in starting):
        yield f"“{shortened(phrase, 60)}” should both start it and not. Take it off one list."


def _of_steps(blueprint: Blueprint, paths: Collection[str]) -> Iterator[str]:
    has_scripts = materials.under(materials.SCRIPTS, paths)
    if not any((blueprint.steps, blueprint.notes, blueprint.report, has_scripts)):
        yield "Write at least one step."


def _of_questions(questions: list[SkillQuestion]) -> Iterator[str]:
    if len(questions) > MOST_QUESTIONS:
        yield f"There is room for {MOST_QUESTIONS} questions. Take out some."
    for one in questions:
        if one.default.strip() and one.type in _DEFAULTS:
            type, wanted = _DEFAULTS[one.type]
            try:
                convert("default", type, one.default.strip())
            except BadInput:
                yield f"The usual answer to “{shortened(one.question, 60)}” must be {wanted}."


def _of_template(blueprint: Blueprint, paths: Collection[str]) -> Iterator[str]:
    ready = blueprint.report and blueprint.report.template
    if ready and not materials.under(materials.TEMPLATE, paths):
        yield f"The template {ready.name} is no longer here. Add it again."
    if blueprint.report:
        yield from dict.fromkeys(recipe.problems_of_template(blueprint.report))


def _of_capabilities(blueprint: Blueprint) -> Iterator[str]:
    try:
        Capabilities.model_validate(blueprint.capabilities.model_dump())
    except ValidationError as error:
        for fault in error.errors():
            reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
            yield f"{capital(reason)}."
