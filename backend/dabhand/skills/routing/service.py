"""Ranking a caller's skills for a request, and judging which one it starts."""

from collections.abc import Sequence

from dabhand.accounts.caller import Caller
from dabhand.skills.ranking import rank
from dabhand.skills.routing.schemas import Match, Overlap, Verdict
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill


class Router:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills

    async def rank(
        self,
        caller: Caller,
        request: str,
        *,
        limit: int,
        conversation: str | None = None,
        instead: Skill | None = None,
    ) -> list[Match]:
        """Best first. `instead` is a draft, which is ranked in place of the skill of its name."""
        found = (await self._skills.catalogue(caller, conversation)).skills
        skills = {name: one.skill for name, one in found.items()}
        skills |= {instead.name: instead} if instead else {}
        ranked = rank(request, skills.values())[:limit]
        return [
            Match(
                name=skill.name,
                title=skill.title,
                rank=place,
                score=fit.score / ranked[0][1].score,
                why="It shares words with the request.",
            )
            for place, (skill, fit) in enumerate(ranked, 1)
        ]

    async def would_start(
        self, caller: Caller, skill: Skill, requests: Sequence[str]
    ) -> list[Verdict]:
        """A request starts the best of the skills that clearly fit it. No model is asked."""
        others = await self._others(caller, skill)
        return [_verdict(request, skill, others) for request in requests]

    async def overlaps(self, caller: Caller, skill: Skill) -> list[Overlap]:
        """The other skills that this one's triggers would start."""
        others, shared = await self._others(caller, skill), dict[str, list[str]]()
        for trigger in skill.triggers:
            for other, fit in rank(trigger, others)[:1]:
                if fit.is_sure:
                    shared.setdefault(other.name, []).append(trigger)
        return [
            Overlap(
                name=other.name,
                title=other.title,
                triggers=shared[other.name],
                warning=f"“{shared[other.name][0]}” also fits the skill “{other.title}”.",
            )
            for other in others
            if other.name in shared
        ]

    def vague(self, skill: Skill) -> list[str]:
        """A warning for each thing that makes it hard to tell when the skill is wanted."""
        return [] if skill.triggers else ["It has no example of how people ask for it."]

    async def _others(self, caller: Caller, skill: Skill) -> list[Skill]:
        found = (await self._skills.catalogue(caller)).skills
        return [one.skill for name, one in found.items() if name != skill.name]


def _verdict(request: str, skill: Skill, others: Sequence[Skill]) -> Verdict:
    ranked = rank(request, [skill, *others])
    first = next((one for one, fit in ranked if fit.is_sure), None)
    return Verdict(
        request=request,
        starts=first is skill,
        rank=next((place for place, (one, _) in enumerate(ranked, 1) if one is skill), None),
        rival=first.name if first and first is not skill else None,
        why=f"It fits “{first.title}” best." if first else "No skill clearly fits it.",
    )
