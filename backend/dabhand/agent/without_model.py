"""Answering a message where there is no model: with the form of the skill that it asks for."""

from functools import lru_cache

from dabhand.conversations.mentions import named_files, picked_skill
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.skills.found import Catalogue
from dabhand.skills.routing.fit import names_only_a_period
from dabhand.skills.routing.records import Routings
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.schemas import SkillUse
from dabhand.skills.routing.service import Router
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.wording import listed
from dabhand.workflows.forms import Form
from dabhand.workflows.service import Workflows

_NO_MODEL = "Connect a model, and I can answer that."
_UNTIL_THEN = "Until then I can run the skills that have a form"
_MOST_RECORDED = 8


class WithoutModel:
    def __init__(
        self, skills: Skills, router: Router, routings: Routings, workflows: Workflows
    ) -> None:
        self._skills = skills
        self._router = router
        self._routings = routings
        self._workflows = workflows

    async def answer(self, run: RunContext, text: str) -> Ending:
        catalogue = await self._skills.catalogue(run.caller, run.conversation)
        ranked = await self._router.with_forms(catalogue, text)
        picked = picked_skill(text, catalogue.skills)
        picked = picked if picked and catalogue.skills[picked].skill.user_may_pick else None
        fitting = next((one.skill.name for one in ranked if one.fit.is_clear), None)
        name = picked or await self._followed_up(run, text) or fitting
        form = await self._workflows.form_of(run, catalogue.skills.get(name or ""), text)
        used = [SkillUse(name=form.skill, how="picked" if picked else "form")] if form else []
        offered = [one.match for one in ranked[:_MOST_RECORDED]]
        await self._routings.keep(run, text, offered, used, is_whole=True)
        if form:
            return _offer(run, form, text)
        if picked and (skill := catalogue.skills[picked].skill).declared.runtime_type != "prompt":
            return _lead_to_its_page(run, skill)
        titles = {one.skill.name: one.skill.title for one in ranked} | _with_forms(catalogue)
        return _ask_for_a_model(run, [f"“{title}”" for title in titles.values()])

    async def _followed_up(self, run: RunContext, text: str) -> str | None:
        if not names_only_a_period(Request.of(text)):
            return None
        return next(iter(await self._routings.in_use(run, 1)), None)


def _offer(run: RunContext, form: Form, text: str) -> Ending:
    takers = [field for field in form.fields if field.type in ("file", "folder")]
    for field, path in zip(takers, named_files(text), strict=False):
        field.value = path
    answer = f"I can do that with the skill “{form.title}”. Check the details, then run it."
    run.say(answer)
    run.show("form", run.id, form.model_dump(mode="json"))
    return Ending(answer=answer, outputs={"form": form.model_dump(mode="json")})


def _lead_to_its_page(run: RunContext, skill: Skill) -> Ending:
    answer = f"With no model, “{skill.title}” runs from its page. Choose “Run it from a form”."
    run.say(answer)
    run.show("skill_page", run.id, {"skill": skill.name})
    return Ending(answer=answer, outputs={"needs_model": True})


def _ask_for_a_model(run: RunContext, titles: list[str]) -> Ending:
    answer = f"{_NO_MODEL} {_UNTIL_THEN}: {listed(titles)}." if titles else _NO_MODEL
    run.say(answer)
    run.show("connect_model", run.id, {})
    return Ending(answer=answer, outputs={"needs_model": True})


@lru_cache(maxsize=8)
def _with_forms(catalogue: Catalogue) -> dict[str, str]:
    return {name: one.skill.title for name, one in catalogue.skills.items() if one.has_workflow}
