"""The skills that the prompt names. Of a large library, only those that fit the request."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from dabhand.agent.sizes import tokens_in
from dabhand.skills.found import Found
from dabhand.skills.ranking import rank
from dabhand.skills.skill import Skill

_SHARE_FOR_ALL = 0.25
_MOST_FOR_IMPORTS = 6000
"""In tokens."""
_MOST_MATCHES = 20


def skill_list(skills: Sequence[Found], request: str, context_tokens: int) -> str:
    own = [one.skill for one in skills if not one.origin]
    imported = [one.skill for one in skills if one.origin]
    room = max(int(context_tokens * _SHARE_FOR_ALL), _MOST_FOR_IMPORTS // 2)
    if _size(own) > room:
        by_fit = {skill.name: skill for skill in (*_matches(request, own), *own)}
        own = list(_fitting(by_fit.values(), room))
    room = min(_MOST_FOR_IMPORTS, max(room - _size(own), room // 3))
    if _size(imported) > room:
        imported = list(islice(_fitting(_matches(request, imported), room), _MOST_MATCHES))
    lines = [*map(_line, own), *map(_line, imported)]
    if more := len(skills) - len(lines):
        lines.append(
            f"\nThere are {more:,} more, which seem to fit less well. The user can find one in the "
            "Library, and ask for it with /name."
        )
    return "\n".join(lines) or "There are none."


def _matches(request: str, skills: Sequence[Skill]) -> Iterator[Skill]:
    return (skill for skill, _ in rank(request, skills))


def _fitting(skills: Iterable[Skill], room: int) -> Iterator[Skill]:
    for skill in skills:
        if (size := _size([skill])) <= room:
            room -= size
            yield skill


def _size(skills: Iterable[Skill]) -> int:
    return sum(tokens_in(_line(skill)) for skill in skills)


def _line(skill: Skill) -> str:
    return f"- `{skill.name}`: {skill.summary}"
