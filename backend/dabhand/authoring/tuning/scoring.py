"""How well a wording does: on the skill's own trigger tests, and on its neighbours' requests."""

from collections.abc import Sequence

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import TriggerTest
from dabhand.authoring.proof.suite import read_suite
from dabhand.authoring.tuning.wording import SkillWording
from dabhand.errors import BadInput
from dabhand.skills.found import Found
from dabhand.skills.routing.service import Router
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.storage.database import threaded

_NEIGHBOURS = 5
_MOST_OF_EACH = 12


class TriedRequest(BaseModel):
    request: str
    should_start: bool
    belongs_to: str | None = None
    """The title of another skill, if this is a request of that one's and not a test of ours."""
    passed_before: bool
    passes: bool
    why: str


class Scored(BaseModel):
    was: SkillWording
    wording: SkillWording
    trials: list[TriedRequest]
    warnings: list[str]
    is_by_a_model: bool = False

    @property
    def failures(self) -> int:
        return sum(not trial.passes for trial in self.trials)


class Scoring:
    def __init__(self, skills: Skills, router: Router) -> None:
        self._skills = skills
        self._router = router

    async def of(
        self, caller: Caller, skill: Skill, tests: Sequence[TriggerTest], wording: SkillWording
    ) -> Scored:
        """Another skill's request is listed only where the wording changes who gets it."""
        reworded = wording.on(skill)
        theirs = await self._neighbours_requests(caller, reworded)
        wanted = dict.fromkeys(theirs, False) | {one.query: one.should_trigger for one in tests}
        ours = {one.query for one in tests}
        before = await self._router.would_start(caller, skill, list(wanted))
        after = await self._router.would_start(caller, reworded, list(wanted))
        trials = [
            TriedRequest(
                request=request,
                should_start=should,
                belongs_to=None if request in ours else theirs[request],
                passed_before=old.starts == should,
                passes=new.starts == should,
                why=new.why,
            )
            for (request, should), old, new in zip(wanted.items(), before, after, strict=True)
            if request in ours or old.starts != new.starts
        ]
        warnings = self._router.vague(reworded)
        return Scored(was=SkillWording.of(skill), wording=wording, trials=trials, warnings=warnings)

    async def _neighbours_requests(self, caller: Caller, skill: Skill) -> dict[str, str]:
        about = " ".join([skill.description, *skill.triggers])
        near = await self._router.rank(caller, about, limit=_NEIGHBOURS + 1)
        found = (await self._skills.catalogue(caller)).skills
        return {
            request: match.title
            for match in near
            if match.name != skill.name and match.name in found
            for request in await _requests_of(found[match.name])
        }


@threaded
def _requests_of(found: Found) -> list[str]:
    try:
        tests = read_suite(found.contents()).triggers
    except BadInput:  # Another skill's trouble is no reason not to score this one.
        tests = []
    requests = [*(one.query for one in tests if one.should_trigger), *found.skill.triggers]
    return requests[:_MOST_OF_EACH]
