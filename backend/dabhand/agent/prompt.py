"""What the model is told before the conversation: of most skills, only how to recognise them."""

from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from string import Template

from dabhand.agent.offers import Offer
from dabhand.agent.sizes import tokens_in
from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext
from dabhand.skills.service import Skills

_SYSTEM = Template(files(__package__).joinpath("system.md").read_text(encoding="utf-8"))
_MOST_ALWAYS = 6000
"""Tokens, for all the skills that always apply."""
_SHARE_FOR_ALWAYS = 0.15


async def system_prompt(
    run: RunContext, skills: Skills, offer: Offer, briefing: str, context_tokens: int
) -> str:
    """What depends on the request comes last, so that a provider can cache the rest."""
    always = offer.roster.always
    room = min(_MOST_ALWAYS, int(context_tokens * _SHARE_FOR_ALWAYS))
    applied = {name: text async for name, text in _applied(run, skills, always, room)}
    parts = [
        _SYSTEM.substitute(
            today=f"{run.today:%A} {run.today.day} {run.today:%B %Y}",
            time_zone=run.time_zone,
            skills=offer.standing_list(applied.keys()),
        ).rstrip()
    ]
    if always:
        parts += ["# Skills that apply to every request", *applied.values()]
    if rest := ", ".join(f"`{name}`" for name in always if name not in applied):
        parts.append(f"Activate these before you answer, unless you have already: {rest}.")
    return "\n\n".join(filter(None, [*parts, briefing, offer.extra_list()]))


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
