"""Where one skill stands for one request."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dabhand.skills.routing.fit import Fit, fit_of
from dabhand.skills.routing.profile import Profile
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.schemas import Match, Verdict
from dabhand.skills.skill import Skill


@dataclass(frozen=True)
class Standing:
    request: Request
    skill: Skill
    profile: Profile
    rank: int
    score: float
    closeness: float
    """In meaning. It is 0 where there are no vectors."""

    @cached_property
    def fit(self) -> Fit:
        return fit_of(self.request, self.profile, self.closeness)

    @property
    def match(self) -> Match:
        return Match(
            name=self.skill.name,
            title=self.skill.title,
            rank=self.rank,
            score=round(self.score, 3),
            why=self.fit.why,
        )


def verdict_on(skill: Skill, request: str, standings: Sequence[Standing]) -> Verdict:
    """A request starts the best of the skills that clearly fit it."""
    own = next((one for one in standings if one.skill.name == skill.name), None)
    best = next((one for one in standings if one.fit.is_clear and one.skill.model_may_pick), None)
    starts = bool(own and best and own.fit.is_clear and own.score >= best.score)
    rival = best.skill if best and not starts else None
    if skill.always_apply:
        starts, rival, why = True, None, "It applies to every request."
    elif not skill.model_may_pick:
        starts, why = False, f"It starts only when someone picks it with /{skill.name}."
    elif own and starts:
        why = own.fit.why
    elif best:
        why = f"“{best.skill.title}” fits better. {best.fit.why}"
    else:
        why = f"It does not clearly fit. {own.fit.why if own else 'They have little in common.'}"
    return Verdict(
        request=request,
        starts=starts,
        rank=own.rank if own else None,
        rival=rival.name if rival else None,
        why=why,
    )
