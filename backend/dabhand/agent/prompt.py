"""What the model is told before the conversation: of each skill, only how to recognise it."""

from collections.abc import Iterable
from importlib.resources import files
from string import Template

from dabhand.runs.context import RunContext
from dabhand.skills.skill import Skill

_SYSTEM = Template(files(__package__).joinpath("system.md").read_text(encoding="utf-8"))


def system_prompt(run: RunContext, skills: Iterable[Skill]) -> str:
    entries = (f"- `{one.name}`: {one.summary}" for one in skills if not one.is_only_a_tool)
    return _SYSTEM.substitute(
        today=f"{run.today:%A} {run.today.day} {run.today:%B %Y}",
        time_zone=run.time_zone,
        skills="\n".join(entries) or "There are none.",
    )
