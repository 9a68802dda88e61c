"""Answering a message where there is no model: with the form of the skill that it asks for."""

from dabhand.conversations.mentions import named_files, picked_skill
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.skills.service import Skills
from dabhand.wording import listed
from dabhand.workflows.forms import Form
from dabhand.workflows.service import Workflows

_NO_MODEL = (
    "Connect a model, and I can answer that. Until then I can run the skills that have a form"
)


async def answer_without_model(
    run: RunContext, text: str, skills: Skills, workflows: Workflows
) -> Ending:
    found = (await skills.catalogue(run.caller, run.conversation)).skills
    pickable = {name for name, one in found.items() if one.skill.user_may_pick}
    if form := await workflows.form_matching(run, text, picked_skill(text, pickable)):
        _fill_in_files(form, named_files(text))
        answer = f"I can do that with the skill “{form.title}”. Check the details, then run it."
        run.say(answer)
        run.show("form", run.id, form.model_dump(mode="json"))
        return Ending(answer=answer, outputs={"form": form.model_dump(mode="json")})
    titles = [f"“{one.skill.title}”" for one in found.values() if one.has_workflow]
    answer = f"{_NO_MODEL}: {listed(titles)}."
    run.say(answer)
    run.show("connect_model", run.id, {})
    return Ending(answer=answer, outputs={"needs_model": True})


def _fill_in_files(form: Form, paths: list[str]) -> None:
    takers = [field for field in form.fields if field.type in ("file", "folder")]
    for field, path in zip(takers, paths, strict=False):
        field.value = path
