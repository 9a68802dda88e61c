"""Ranking a caller's skills for a request, and judging which one it starts."""

import asyncio
from collections.abc import Callable, Sequence

from dabhand.accounts.caller import Caller
from dabhand.skills.found import Catalogue, Found
from dabhand.skills.routing.indexer import Indexer
from dabhand.skills.routing.overlaps import overlaps_of
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.schemas import Match, Overlap, Verdict
from dabhand.skills.routing.standing import Standing, verdict_on
from dabhand.skills.routing.vagueness import vagueness
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill

_JUDGED = 50
"""How far down a ranking to look for a skill that clearly fits."""
_MOST_TRIGGERS_COMPARED = 30

Among = Callable[[Found], bool]


def _for_model(found: Found) -> bool:
    return found.skill.model_may_pick


def _has_form(found: Found) -> bool:
    return found.has_workflow


class Router:
    def __init__(self, skills: Skills, indexer: Indexer) -> None:
        self._skills = skills
        self._indexer = indexer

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
        catalogue = await self._skills.catalogue(caller, conversation)
        return [one.match for one in await self.search(catalogue, request, limit, instead)]

    async def search(
        self, catalogue: Catalogue, request: str, limit: int, instead: Skill | None = None
    ) -> list[Standing]:
        """For a person, who would rather wait a moment than miss a skill that was just added."""
        corpus, view = await self._indexer.view(catalogue, instead=instead)
        await self._indexer.wait_for_vectors(corpus)
        return await asyncio.to_thread(corpus.rank, view, Request.of(request), limit)

    async def at_once(
        self, catalogue: Catalogue, request: str, limit: int, among: Among = _for_model
    ) -> list[Standing]:
        """For a chat, which waits for no index."""
        corpus, view = await self._indexer.view(catalogue, among)
        return await asyncio.to_thread(corpus.rank, view, Request.of(request), limit)

    async def with_forms(self, catalogue: Catalogue, request: str) -> list[Standing]:
        """The same, among the skills that can run with no model."""
        return await self.at_once(catalogue, request, _JUDGED, _has_form)

    async def would_start(
        self, caller: Caller, skill: Skill, requests: Sequence[str]
    ) -> list[Verdict]:
        """No model is asked. `skill` stands in for any other of its name."""
        catalogue = await self._skills.catalogue(caller)
        corpus, view = await self._indexer.view(catalogue, instead=skill)
        await self._indexer.wait_for_words()
        await self._indexer.wait_for_vectors(corpus)

        def verdict(request: str) -> Verdict:
            return verdict_on(skill, request, corpus.rank(view, Request.of(request), _JUDGED))

        return [await asyncio.to_thread(verdict, request) for request in requests]

    async def overlaps(self, caller: Caller, skill: Skill) -> list[Overlap]:
        """The other skills that this one's triggers could start."""
        catalogue = await self._skills.catalogue(caller)
        corpus, view = await self._indexer.view(catalogue, instead=skill)

        def compare() -> list[Overlap]:
            triggers = skill.triggers[:_MOST_TRIGGERS_COMPARED]
            rankings = {one: corpus.rank(view, Request.of(one), _JUDGED) for one in triggers}
            return overlaps_of(skill.name, rankings)

        return await asyncio.to_thread(compare)

    def vague(self, skill: Skill) -> list[str]:
        """A warning for each thing that makes it hard to tell when the skill is wanted."""
        return vagueness(skill)
