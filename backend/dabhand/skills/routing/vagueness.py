"""Warnings about a skill whose wording makes it hard to tell when it is wanted."""

import re

from dabhand.skills.routing.fit import telling
from dabhand.skills.routing.profile import Phrase, Profile
from dabhand.skills.routing.terms import terms_of
from dabhand.skills.skill import Skill
from dabhand.wording import listed, shortened

_BROAD = """analyse analysis answer anything assist check create data day document edit email
everything file find fix general generate go handle info information list look manage month new
process question read report request review run send something start stuff summarise summary task
thing today tool update useful various week work write"""
_BROAD_TERMS = frozenset(terms_of(_BROAD))
_FEWEST_IN_DESCRIPTION = 2
_SAYS_WHEN = re.compile(r"\b(?:when|whenever|if|use|used|triggers?)\b", re.IGNORECASE)


def vagueness(skill: Skill) -> list[str]:
    if skill.always_apply or not skill.model_may_pick:
        return []  # No wording decides when it is used.
    profile, warnings = Profile.of(skill), []
    if len(telling(terms_of(profile.purpose)) - _BROAD_TERMS) < _FEWEST_IN_DESCRIPTION:
        warnings.append(
            "Its description is too general. Say what it makes, from what, and when to use it."
        )
    if broad := [f"“{shortened(one, 60)}”" for one in profile.triggers if _is_broad(one)]:
        warnings.append(
            f"{listed(broad)} could be about almost anything, and may start this skill by "
            "mistake. Name the subject too, as in “travel expenses report”."
        )
    if not skill.triggers and not (skill.when_to_use or _SAYS_WHEN.search(profile.purpose)):
        warnings.append("It does not say when to use it. Add a few ways that people ask for it.")
    return warnings


def _is_broad(trigger: str) -> bool:
    """Two broad words can be a name that a team knows, such as "monthly report"."""
    terms = telling(Phrase.of(trigger).terms)
    return len(terms) <= 1 and terms <= _BROAD_TERMS
