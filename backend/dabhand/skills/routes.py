from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, BeforeValidator, Field

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.files import ConversationFiles
from dabhand.errors import NotFound
from dabhand.skills.declaration import RuntimeType
from dabhand.skills.found import Found
from dabhand.skills.routing.service import Router
from dabhand.skills.samples import Sample, sample_files, sample_of
from dabhand.skills.service import Skills
from dabhand.storage.blobs import Blobs

_USUAL_MATCHES = 100
_BLANK_IS_NONE = BeforeValidator(lambda given: given or None)


class SkillEntry(BaseModel):
    name: str
    title: str
    description: str
    triggers: list[str]
    version: str | None
    author: str | None
    runtime_type: RuntimeType
    has_workflow: bool
    sample: Sample | None
    argument_hint: str | None
    user_may_pick: bool
    is_published: bool
    """Always so, since a draft is listed only in the Library."""
    original_name: str | None = Field(None, exclude_if=lambda name: name is None)
    """That of a skill that was renamed on import."""


def routes(skills: Skills, ranking: Router, files: ConversationFiles, blobs: Blobs) -> APIRouter:
    router = APIRouter(tags=["skills"])

    @router.get("/skills")
    async def list_skills(
        caller: SignedIn,
        q: Annotated[str, Query(max_length=20_000)] = "",
        limit: Annotated[int | None, Query(ge=0), _BLANK_IS_NONE] = None,
    ) -> list[SkillEntry]:
        """With `q`, the best matches first, and 100 at most unless `limit` says otherwise."""
        catalogue = await skills.catalogue(caller)
        if not q.strip():
            return [_entry(catalogue.skills[name]) for name in sorted(catalogue.skills)[:limit]]
        ranked = await ranking.search(catalogue, q, _USUAL_MATCHES if limit is None else limit)
        return [_entry(catalogue.skills[one.skill.name]) for one in ranked]

    @router.post("/conversations/{id}/samples/{skill}")
    async def attach_sample(caller: SignedIn, id: str, skill: str) -> Sample:
        """Attach a skill's sample files to a conversation."""
        found = await skills.find(caller, skill, id)
        if (sample := sample_of(found)) is None:
            raise NotFound(f"The skill {skill} has no examples/sample.json.")
        stored = {path: blobs.put(f.read()) for path, f in sample_files(found, sample).items()}
        await files.change(caller, id, "upload", stored)
        return sample

    return router


def _entry(found: Found) -> SkillEntry:
    skill = found.skill
    return SkillEntry(
        name=skill.name,
        title=skill.title,
        description=skill.description,
        triggers=list(skill.triggers),
        version=skill.version,
        author=skill.author,
        runtime_type=skill.declared.runtime_type,
        has_workflow=found.has_workflow,
        sample=sample_of(found),
        argument_hint=skill.argument_hint,
        user_may_pick=skill.user_may_pick,
        is_published=True,
        original_name=found.original_name,
    )
