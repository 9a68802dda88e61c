"""What a person should know of a draft before it is built."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dabhand.accounts.caller import Caller
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.building import Built
from dabhand.authoring.wizard.planning import Plan, Planner
from dabhand.authoring.wizard.problems import MOST_PHRASES, problems_of
from dabhand.authoring.wizard.schemas import WizardCheck, WizardRemark, WizardStep
from dabhand.errors import BadInput
from dabhand.skills.routing.service import Router
from dabhand.skills.skill import WORKFLOW_FILE

_PARTS = {
    "title": "Its title",
    "purpose": "What it is for",
    "steps": "Its steps",
    "notes": "Its notes",
    "questions": "What it asks",
    "report": "Its report",
    "customisation": "Its settings",
    "output": "Its result",
    "script_uses": "When its scripts are run",
    "capabilities": "What it may touch",
    "asks_first": "Whether it asks first",
}


@dataclass(frozen=True)
class Checked:
    name: str
    problems: list[WizardRemark]
    built: Built | None
    clashes: list[str]


class Checker:
    def __init__(self, planner: Planner, router: Router) -> None:
        self._planner = planner
        self._router = router

    async def checked(self, caller: Caller, plan: Plan) -> Checked:
        name, built = await self._planner.name(caller, plan), None
        problems = problems_of(plan.blueprint.tidied(), plan.given)
        if name != plan.work.saved_as and await self._planner.namesake(caller, f"library:{name}"):
            message = f"The Library already has a skill called {name}. Choose another name."
            problems.append(WizardRemark(step="purpose", message=message))
        if plan.opened and plan.opened.is_quarantined:
            message = "A version from outside is waiting for approval. Decide on that first."
            problems.append(WizardRemark(step="purpose", message=message))
        if not problems:
            try:
                built = await asyncio.to_thread(plan.built, name)
            except BadInput as error:
                step: WizardStep = "customise" if plan.blueprint.customisation else "scripts"
                problems.append(WizardRemark(step=step, message=str(error)))
        clashes = [*plan.joined.clashes, *(built.replaced if built else [])]
        return Checked(name, problems, built, [*map(in_words, clashes)])

    async def advice(self, caller: Caller, plan: Plan) -> WizardCheck:
        checked, blueprint = await self.checked(caller, plan), plan.blueprint.tidied()
        skill = replace(
            plan.old.skill,
            name=checked.name,
            title=blueprint.title,
            description=blueprint.purpose,
            not_for=tuple(blueprint.should_not_start[:MOST_PHRASES]),
            triggers=tuple(blueprint.should_start[:MOST_PHRASES]),
        )
        said = [one.warning for one in await self._router.overlaps(caller, skill)]
        said += self._router.vague(skill)
        warnings = [WizardRemark(step="triggers", message=message) for message in said]
        is_new_name = checked.name != (plan.work.origin or "").partition(":")[2]
        if (
            is_new_name
            and checked.built
            and (other := await self._planner.namesake(caller, checked.name))
        ):
            message = f"“{other.title}” has this name too, and only one of the two is used."
            warnings.append(WizardRemark(step="purpose", message=message))
        return WizardCheck(
            name=checked.name,
            problems=checked.problems,
            warnings=[*plan.work.notices, *warnings, *await asyncio.to_thread(_warnings, plan)],
            clashes=checked.clashes,
        )


def in_words(part: str) -> str:
    """An answer, a file, or a section of the instructions."""
    is_file = "." in part or "/" in part
    return _PARTS.get(part) or (
        f"The file {part}" if is_file else f"The instructions under “{part}”"
    )


def _warnings(plan: Plan) -> list[WizardRemark]:
    by_step: dict[WizardStep, Iterator[str]] = {
        "steps": _of_steps(plan),
        "output": _of_output(plan),
        "scripts": _of_scripts(plan),
    }
    return [WizardRemark(step=step, message=one) for step, said in by_step.items() for one in said]


def _of_steps(plan: Plan) -> Iterator[str]:
    old, outgrown = plan.old, plan.outgrown
    has_own_workflow = WORKFLOW_FILE in old.contents.files.keys() - old.record.files.keys()
    if has_own_workflow and outgrown and outgrown.is_workflow:
        yield "The example could run with no model. With steps of your own, it needs one."
    elif has_own_workflow and plan.blueprint.tidied().steps != old.blueprint.steps:
        yield (
            "A model follows these steps. With no model, this skill runs a fixed sequence of its "
            "own, which stays as it was. That can be changed in the editor."
        )
    if outgrown and outgrown.are_tests and not plan.opened:
        yield "The example's tests no longer fit, and are left out. Keep a trial as a test."


def _of_output(plan: Plan) -> Iterator[str]:
    blueprint = plan.blueprint
    for path in materials.under(materials.TEMPLATE, plan.given):
        if not (blueprint.report or blueprint.customisation or blueprint.output.suits(path)):
            name = path.removeprefix(materials.TEMPLATE)
            yield f"The template {name} does not suit this format, so it will not be used."


def _of_scripts(plan: Plan) -> Iterator[str]:
    blueprint = plan.blueprint
    said = "\n".join([*blueprint.steps, blueprint.notes])
    for path in materials.under(materials.SCRIPTS, plan.given.keys() - plan.old.given.keys()):
        if path not in said and not blueprint.script_uses.get(path, "").strip():
            yield f"Say when to run {path.removeprefix(materials.SCRIPTS)}, or it will not be."
    uses = (use for path, use in blueprint.script_uses.items() if path in plan.given)
    said = "\n".join([said, *uses])
    for path in sorted(plan.old.given.keys() - plan.given.keys()):
        if path in said:
            yield f"Its instructions still mention {path}, which has been taken out."
    for path in plan.outgrown.scripts_left if plan.outgrown else []:
        name = path.removeprefix(materials.SCRIPTS)
        yield f"{name} was written for the example's steps. Take it out unless it suits yours."
