"""Which skills a request is about, judged by its words alone."""

import calendar
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from dabhand.skills.skill import Skill

_FILLERS = """a all an and any are as at be by can could do for from get give have how i in is it
last make many me much my need next of on or our past please s show that the their them there
these this those to us use user want was we were what when which with would you your one two
three four five six"""
_EMPTY = frozenset(_FILLERS.split())
_MONTHS = frozenset(
    name.lower() for name in (*calendar.month_name[1:], *calendar.month_abbr[1:], "q", "quarter")
)
_ENDING = re.compile(r"(?<=...)(ions?|ing|ed|ly|ies|es|er|[sey])$")


@dataclass(frozen=True, order=True)
class Fit:
    is_sure: bool
    """Whether it is safe to offer the skill with no model to judge."""
    score: float


def _fit(asked: set[str], skill: Skill) -> Fit:
    phrases = [stems for stems in map(_known_stems, (skill.name, *skill.triggers)) if stems]
    in_phrases = asked & set[str]().union(*phrases)
    described = _known_stems(f"{skill.description} {skill.when_to_use or ''}")
    shared = in_phrases | (asked & described)
    longest_said = max((len(phrase) for phrase in phrases if phrase <= asked), default=0)
    is_mostly_about_it = bool(in_phrases) and len(shared) >= max(2, 0.6 * len(asked))
    return Fit(
        longest_said > 0 or is_mostly_about_it, 2 * longest_said + len(in_phrases) + len(shared)
    )


def rank(request: str, skills: Iterable[Skill]) -> list[tuple[Skill, Fit]]:
    """Those that share any word with the request, best first."""
    asked = _stems(request)
    fits = [(skill, _fit(asked, skill)) for skill in skills]
    return sorted((pair for pair in fits if pair[1].score), key=lambda pair: pair[1], reverse=True)


@lru_cache(maxsize=20_000)
def _known_stems(text: str) -> frozenset[str]:
    return frozenset(_stems(text))


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"[^\W\d_]+", text.casefold()) if word not in _EMPTY)
    plain = ("month" if word in _MONTHS else word.replace("yz", "ys") for word in words)
    return {_ENDING.sub("", word) for word in plain}
