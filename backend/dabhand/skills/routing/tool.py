"""`search_skills`: how the agent reaches the skills that its prompt has no room for."""

from pydantic import BaseModel, Field

from dabhand.accounts.caller import Grant
from dabhand.skills.routing.service import Router
from dabhand.skills.service import Skills
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import counted, shortened

_MOST_DESCRIBED = 600


class SkillQuery(Arguments):
    query: str = Field(min_length=1, max_length=2000)
    """The task in a few words, such as "chase overdue invoices"."""
    limit: int = Field(8, ge=1, le=30)


class SkillHit(BaseModel):
    name: str
    description: str


class SkillHits(Result):
    skills: list[SkillHit]
    """Best first."""

    def for_model(self) -> str:
        if not self.skills:
            return "No skill matches. Try other words once, or go on without a skill."
        lines = (f"- `{one.name}`: {one.description}" for one in self.skills)
        return "\n".join(["The nearest, best first. Call `activate_skill` if one fits.", *lines])


class SearchSkills(Tool[SkillQuery, SkillHits]):
    """Search all of the team's skills. Use it when a task may have a skill that is not listed."""

    name = "search_skills"
    grant = Grant.USE_SKILLS
    arguments = SkillQuery
    result = SkillHits
    is_independent = True

    def __init__(self, skills: Skills, router: Router) -> None:
        self._skills = skills
        self._router = router

    async def run(self, call: Call, arguments: SkillQuery) -> SkillHits:
        catalogue = await self._skills.catalogue(call.run.caller, call.run.conversation)
        standings = await self._router.at_once(catalogue, arguments.query, arguments.limit)
        hits = [
            SkillHit(name=one.skill.name, description=shortened(one.skill.summary, _MOST_DESCRIBED))
            for one in standings
        ]
        return SkillHits(skills=hits)

    def doing(self, arguments: SkillQuery) -> str:
        return f"Searching skills for “{shortened(arguments.query, 80)}”"

    def done(self, arguments: SkillQuery, result: SkillHits) -> str:
        return (
            f"Found {counted(len(result.skills), 'skill')} for “{shortened(arguments.query, 80)}”"
        )
