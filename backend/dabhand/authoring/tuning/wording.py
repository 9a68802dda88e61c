"""The words by which a skill is recognised, and changing them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Self

from pydantic import ConfigDict, Field, StringConstraints

from dabhand.authoring.proof.cases import TriggerTest
from dabhand.skills.contents import Contents
from dabhand.skills.front_matter.splicing import with_keys
from dabhand.skills.routing.profile import Profile
from dabhand.skills.routing.request import Request
from dabhand.skills.skill import Skill
from dabhand.text import Body, decode, folded

_MOST_WORDS = 24
_LONGEST_PHRASE = 200

Phrases = Annotated[list[Annotated[str, StringConstraints(max_length=2000)]], Field(max_length=200)]


class SkillWording(Body):
    model_config = ConfigDict(frozen=True)

    description: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    triggers: Phrases
    not_for: Phrases

    @classmethod
    def of(cls, skill: Skill) -> "SkillWording":
        return cls.model_construct(
            description=skill.description,
            triggers=list(skill.triggers),
            not_for=list(skill.not_for),
        )

    def on(self, skill: Skill) -> Skill:
        return replace(
            skill,
            description=self.description,
            triggers=_distinct(self.triggers),
            not_for=_distinct(self.not_for),
        )

    def written_into(self, skill: Skill, contents: Contents) -> Contents:
        """It blocks."""
        old, new = SkillWording.of(skill).model_dump(), SkillWording.of(self.on(skill)).model_dump()
        changes = {key: value or None for key, value in new.items() if value != old[key]}
        path = contents.instructions_path
        text = with_keys(decode(contents.files[path].read()), changes)
        return contents.changed({path: text.encode()}) if changes else contents

    def told_of(self, test: TriggerTest, skill: Skill) -> Self:
        """With the request itself as an example, and without any example that says otherwise."""
        phrase = _gist(test.query, skill)
        into, out_of = ("triggers", "not_for") if test.should_trigger else ("not_for", "triggers")
        kept = [one for one in getattr(self, out_of) if _key(one) != _key(phrase)]
        added = list(_distinct([*getattr(self, into), phrase]))
        return self.model_copy(update={into: added, out_of: kept})


def _gist(text: str, skill: Skill) -> str:
    """Of a long message, the sentence that has most to do with the skill, or else that asks."""
    if len(text.split()) > _MOST_WORDS:
        request, described = Request.of(text), Profile.of(skill).described
        sentences = (*request.asked.sentences, *request.sentences)
        text = max(sentences, key=lambda one: len(described & {*one.terms}), default=request).text
    return " ".join(text.split()[:_MOST_WORDS])[:_LONGEST_PHRASE].rstrip(".!?")


def _key(phrase: str) -> str:
    return " ".join(folded(phrase).split())


def _distinct(phrases: Iterable[str]) -> tuple[str, ...]:
    by_key: dict[str, str] = {}
    for phrase in filter(str.strip, phrases):
        by_key.setdefault(_key(phrase), " ".join(phrase.split()))
    return tuple(by_key.values())
