"""What every request is told of a library. It is worked out once, however large the library is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, takewhile
from math import log10

from dabhand.agent.sizes import tokens_in
from dabhand.skills.found import Catalogue
from dabhand.skills.skill import Skill

_SHARE_OF_CONTEXT = 0.25
_LEAST_BUDGET, _MOST_BUDGET = 3000, 8000
_MOST_FOR_MATCHES = 2000
_FOR_AN_ARGUMENT = 20
"""All in tokens."""
_MOST_ALWAYS = 20
_LESS_EACH_TENFOLD = 0.05
"""Sizes are guessed and lines differ. With this margin a larger library's prompt is no larger."""


@dataclass(frozen=True)
class Roster:
    standing: list[Skill]
    """Those that are offered whatever is asked."""
    is_whole: bool
    room_for_matches: int
    choices: int
    """How many the model may pick."""
    always: list[str]
    withheld: frozenset[str]
    """Those that only a person may pick."""
    narrowing: frozenset[str]
    """Imports that have `allowed-tools`."""
    automated: frozenset[str]
    """Those whose workflow the model may run. A bundled skill has better steps for a model."""


@lru_cache(maxsize=8)
def roster_of(catalogue: Catalogue, context_tokens: int) -> Roster:
    found = sorted(catalogue.skills.values(), key=lambda one: (bool(one.origin), one.skill.name))
    skills = [one.skill for one in found]
    choices = [one for one in skills if one.model_may_pick or one.always_apply]
    budget = min(max(int(context_tokens * _SHARE_OF_CONTEXT), _LEAST_BUDGET), _MOST_BUDGET)
    for_matches = min(_MOST_FOR_MATCHES, budget // 3)
    is_whole = _fitting(choices, budget) == choices
    return Roster(
        standing=choices if is_whole else _foremost(catalogue, choices, budget - for_matches),
        is_whole=is_whole,
        room_for_matches=int(for_matches * (1 - _LESS_EACH_TENFOLD * log10(len(choices) or 1))),
        choices=len(choices),
        always=[one.name for one in skills if one.always_apply][:_MOST_ALWAYS],
        withheld=frozenset(catalogue.skills).difference(one.name for one in choices),
        narrowing=frozenset(o.skill.name for o in found if o.origin and o.skill.allowed_tools),
        automated=frozenset(
            name
            for name, one in catalogue.skills.items()
            if catalogue.shelves.get(name) != "bundled" and one.has_workflow
        ),
    )


def line_of(skill: Skill) -> str:
    return f"- `{skill.name}`: {skill.summary}"


def size_as_tool(skill: Skill) -> int:
    """At a guess, in tokens. It is described in full among the tools, with its arguments."""
    if not skill.declared.is_tool:
        return 0
    arguments = len(skill.declared.arguments or ())
    return tokens_in(skill.summary) + _FOR_AN_ARGUMENT * (2 + arguments)


def _foremost(catalogue: Catalogue, choices: list[Skill], room: int) -> list[Skill]:
    """The pinned, the bundled, which others build on, and the team's own if they all fit."""
    pinned = [one for one in choices if one.name in catalogue.pinned]
    rest = [one for one in choices if one.name not in catalogue.pinned]
    with_own = [*pinned, *(one for one in rest if not catalogue.skills[one.name].origin)]
    if _fitting(with_own, room) == with_own:
        return with_own
    bundled = (one for one in rest if catalogue.shelves.get(one.name) == "bundled")
    return _fitting([*pinned, *bundled], room)


def _fitting(skills: Sequence[Skill], room: int) -> list[Skill]:
    """The first so many."""
    totals = takewhile(lambda total: total <= room, accumulate(map(_size, skills)))
    return list(skills[: len(list(totals))])


def _size(skill: Skill) -> int:
    return size_as_tool(skill) + (0 if skill.is_only_a_tool else tokens_in(line_of(skill)))
