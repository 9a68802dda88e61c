"""What a lesson's name stands for now, and putting a kept lesson in its place."""

import asyncio
from dataclasses import dataclass

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.learning.context import CONTEXT, Context, as_contents, text_in
from dabhand.authoring.learning.edits import SkillEdit
from dabhand.authoring.learning.store import Proposal
from dabhand.errors import Conflict
from dabhand.skills.contents import Contents
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.found import Found, Shelf
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import History, Version


@dataclass(frozen=True)
class Target:
    contents: Contents | None
    shelf: Shelf = "learned"
    is_draft: bool = False
    history: History | None = None
    note: str | None = None


class NameTaken(Conflict):
    pass


class Targets:
    def __init__(self, skills: SkillsFeature, context: Context) -> None:
        self._skills = skills
        self._context = context

    async def of(self, caller: Caller, proposal: Proposal) -> Target:
        """Raises `Conflict` if it has nowhere to go."""
        workspace, name = caller.workspace, proposal.name
        if name == CONTEXT:
            return Target(as_contents(await self._context.get(workspace)))
        everywhere = await self._skills.versions.everywhere(workspace, name=name)
        histories = {one.newest.shelf: one for one in everywhere}
        learned, in_folder = histories.pop("learned", None), await self._in_folder(name)
        is_anothers = bool(histories or in_folder)
        may_mean_the_other = not learned or isinstance(proposal.edit, SkillEdit)
        if is_anothers and may_mean_the_other and not proposal.is_draft:
            raise NameTaken(f"There is already a skill called {name}. Give this one another name.")
        if not proposal.is_draft or (learned and not is_anothers):
            return await self._learned(caller, proposal, learned)
        return await self._in_library(caller, name, histories)

    async def put(
        self, caller: Caller, target: Target, proposal: Proposal, contents: Contents | None
    ) -> Version | None:
        caller.require(Grant.WRITE_SKILLS if target.is_draft else Grant.PUBLISH_SKILLS)
        versions, history = self._skills.versions, target.history
        if proposal.name == CONTEXT:
            await self._context.set(caller.workspace, text_in(contents))
            return None
        if contents is None:
            await versions.remove(caller.workspace, history.versions if history else [])
            return None
        version = await self._skills.drafts.save(
            caller,
            contents,
            base=history.current.digest if history else None,
            note=proposal.reason,
            shelf=target.shelf,
            name=proposal.name,
        )
        if not target.is_draft:
            await versions.approve(caller, version, Grants())
        return version

    async def _learned(self, caller: Caller, proposal: Proposal, history: History | None) -> Target:
        if history is None:
            return Target(None)
        if history.waiting and not isinstance(proposal.edit, SkillEdit):
            raise Conflict(f"{proposal.name} has a draft. Publish or discard that first.")
        return await self._current(caller, history, proposal.is_draft or bool(history.waiting))

    async def _in_library(
        self, caller: Caller, name: str, histories: dict[Shelf, History]
    ) -> Target:
        if history := histories.get("library"):
            return await self._current(caller, history, is_draft=True)
        catalogue = await self._skills.service.catalogue(caller)
        if not (found := catalogue.skills.get(name)):
            if histories or await self._in_folder(name):
                raise Conflict(f"The skill {name} is switched off, or waits for approval.")
            return Target(None, "library", is_draft=True)
        note = (
            "The draft is a copy. The one in your skills folder is used until you take it out."
            if catalogue.shelves[name] == "folder"
            else "The draft is a copy, which takes the original's place once it is published."
        )
        contents = await asyncio.to_thread(found.contents)
        return Target(contents, "library", is_draft=True, note=note)

    async def _current(self, caller: Caller, history: History, is_draft: bool) -> Target:
        current = await self._skills.shelves.version(caller, history, history.current)
        if not current.is_ours:
            raise Conflict(
                f"A version of {current.version.name} waits for approval in the Library."
            )
        note = "It has an unpublished draft. This is added to that draft, which loses nothing."
        shelf, contents = current.version.shelf, current.snapshot.contents
        return Target(contents, shelf, is_draft, history, note if history.waiting else None)

    async def _in_folder(self, name: str) -> Found | None:
        own = await asyncio.to_thread(self._skills.service.own)
        return own.skills.get(name) or self._skills.service.bundled().skills.get(name)
