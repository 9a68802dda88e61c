"""What the model is told before the conversation: of most skills, only how to recognise them."""

from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from string import Template

from dabhand.agent.sizes import tokens_in
from dabhand.agent.skill_list import skill_list
from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext
from dabhand.skills.found import Found
from dabhand.skills.service import Skills

_SYSTEM = Template(files(__package__).joinpath("system.md").read_text(encoding="utf-8"))
_MOST_ALWAYS = 6000
"""Tokens, for all the skills that always apply."""
_SHARE_FOR_ALWAYS = 0.15


async def system_prompt(
    run: RunContext, skills: Skills, found: Sequence[Found], request: str, context_tokens: int
) -> str:
    always = [one.skill.name for one in found if one.skill.always_apply]
    room = min(_MOST_ALWAYS, int(context_tokens * _SHARE_FOR_ALWAYS))
    applied = {name: text async for name, text in _applied(run, skills, always, room)}
    listed = [
        one
        for one in found
        if (one.skill.model_may_pick or one.skill.always_apply)
        and not (one.skill.is_only_a_tool or one.skill.name in applied)
    ]
    prompt = _SYSTEM.substitute(
        today=f"{run.today:%A} {run.today.day} {run.today:%B %Y}",
        time_zone=run.time_zone,
        skills=skill_list(listed, request, context_tokens),
    )
    if not always:
        return prompt
    parts = [prompt, "# Skills that apply to every request", *applied.values()]
    if rest := ", ".join(f"`{name}`" for name in always if name not in applied):
        parts.append(f"Activate these before you answer, unless you have already: {rest}.")
    return "\n\n".join(parts)


async def _applied(
    run: RunContext, skills: Skills, names: Sequence[str], room: int
) -> AsyncIterator[tuple[str, str]]:
    """One that asks before each use, or that does not fit whole, is left to be activated."""
    for name in names:
        try:
            snapshot = await skills.snapshot(run, name)
        except DabhandError:
            continue
        text = f'<instructions skill="{name}">\n{snapshot.instructions}\n</instructions>'
        if not snapshot.skill.declared.requires_approval and tokens_in(text) <= room:
            room -= tokens_in(text)
            yield name, text
