"""Which skills the agent is offered for one request, and the record of what it made of them."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from dabhand.agent.roster import Roster, line_of, roster_of, size_as_tool
from dabhand.agent.sizes import BYTES_A_TOKEN
from dabhand.runs.context import RunContext
from dabhand.skills.found import Catalogue
from dabhand.skills.routing.records import Routings
from dabhand.skills.routing.schemas import SkillUse
from dabhand.skills.routing.service import Router
from dabhand.skills.routing.standing import Standing
from dabhand.skills.skill import Skill

_MOST_MATCHES = 60
_FOREMOST = 8
_MOST_CARRIED_OVER = 3
_MOST_COUNTED = 100
_SHORTEST_LINE, _LONGEST_LINE = 100, 480
"""In bytes, for one that has to be cut."""


@dataclass(frozen=True)
class Offer:
    catalogue: Catalogue
    roster: Roster
    extra: Mapping[str, str] = field(default_factory=dict)
    """Where the library is too large to list: the skills for this request, and each one's line."""
    ranked: Sequence[Standing] = ()

    @cached_property
    def names(self) -> Set[str]:
        return {*(one.name for one in self.roster.standing), *self.extra}

    def standing_list(self, applied: Set[str]) -> str:
        """Without those whose instructions are in the prompt already."""
        listed = (one for one in self.roster.standing if not one.is_only_a_tool)
        lines = "\n".join(line_of(one) for one in listed if one.name not in applied)
        return lines or ("There are none." if self.roster.is_whole else "See below.")

    def extra_list(self) -> str:
        if self.roster.is_whole:
            return ""
        lines = list(filter(None, self.extra.values()))
        if more := self.roster.choices - len(self.names):
            lines.append(
                f"\nThere are {more if more <= _MOST_COUNTED else 'many'} more. If the user wants "
                "a task done and no listed skill fits it, try `search_skills` first."
            )
        return "\n".join(["# More skills, which may fit this request\n", *lines])


class Offers:
    def __init__(self, router: Router, routings: Routings) -> None:
        self._router = router
        self._routings = routings

    async def make(
        self, run: RunContext, catalogue: Catalogue, said: Sequence[str], context_tokens: int
    ) -> Offer:
        """`said` is all the user's messages on this branch."""
        roster = roster_of(catalogue, context_tokens)
        if roster.is_whole:
            return Offer(catalogue, roster)
        *before, request = said
        ranked = await self._router.at_once(catalogue, request, _MOST_MATCHES)
        in_use, earlier = await self._carried_over(run, catalogue, before) if before else ([], [])
        best = [one.skill for one in ranked]
        wanted = {one.name: one for one in (*in_use, *best[:_FOREMOST], *earlier, *best)}
        for one in roster.standing:
            wanted.pop(one.name, None)
        extra = dict(_filling(wanted.values(), roster.room_for_matches))
        return Offer(catalogue, roster, extra, ranked)

    async def record(
        self, run: RunContext, offer: Offer, request: str, used: Sequence[SkillUse]
    ) -> None:
        """A library that was listed whole is ranked only now, so the answer did not wait for it."""
        is_whole, ranked = offer.roster.is_whole, offer.ranked
        if is_whole:
            ranked = await self._router.at_once(offer.catalogue, request, _FOREMOST)
        offered = [one.match for one in ranked if one.skill.name in offer.names]
        await self._routings.keep(run, request, offered, used, is_whole=is_whole)

    async def _carried_over(
        self, run: RunContext, catalogue: Catalogue, before: Sequence[str]
    ) -> tuple[list[Skill], list[Skill]]:
        """A follow-up names no skill. It needs those in use, or those that fitted just before."""
        names, ranked = await asyncio.gather(
            self._routings.in_use(run, _MOST_CARRIED_OVER),
            self._router.at_once(catalogue, "\n\n".join(before[-2:]), _MOST_CARRIED_OVER),
        )
        in_use = [found.skill for name in names if (found := catalogue.skills.get(name))]
        return [one for one in in_use if one.model_may_pick], [one.skill for one in ranked]


def _filling(skills: Iterable[Skill], tokens: int) -> Iterator[tuple[str, str]]:
    """Each with its line, while there is room. The last line is cut to fit."""
    room = tokens * BYTES_A_TOKEN
    for skill in skills:
        if (left := room - size_as_tool(skill) * BYTES_A_TOKEN) >= _SHORTEST_LINE:
            line = "" if skill.is_only_a_tool else _cut(skill, min(left, _LONGEST_LINE))
            room = left - len(line.encode()) - 1
            yield skill.name, line


def _cut(skill: Skill, most: int) -> str:
    """What it is not for comes last, and keeps a third of the room."""
    head = line_of(replace(skill, not_for=()))
    tail = line_of(skill).removeprefix(head)
    head = _within(head, most - len(_within(tail, most // 3).encode()))
    return _within(head + tail, most)


def _within(text: str, most: int) -> str:
    encoded = text.encode(errors="ignore")
    return (encoded if len(encoded) <= most else encoded[: most - 3] + b"...").decode(
        errors="ignore"
    )
