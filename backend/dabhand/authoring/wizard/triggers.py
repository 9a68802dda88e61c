"""The phrases that should and should not start a skill: in its front matter, and as its tests.

Tuning and the editor may put a phrase in only one of the two. It stays so until it is changed here.
"""

import re
from dataclasses import dataclass
from typing import Self

from dabhand.authoring.proof.cases import TriggerTest
from dabhand.authoring.proof.suite import read_suite, with_trigger_test, without_test
from dabhand.authoring.wizard.blueprint import Blueprint, distinct, one_line
from dabhand.skills.contents import Contents
from dabhand.skills.skill import Skill
from dabhand.skills.standard import LONGEST

_NOT_FOR = " Do not use it for: "
_BREAK = re.compile(r"[;.!?。]++(?= |$)|;")


@dataclass(frozen=True)
class Phrases:
    purpose: str
    triggers: list[str]
    vetoes: list[str]
    """Those that its description ends with, where routing and a model both see them."""
    tests: dict[str, bool]

    @classmethod
    def of(cls, skill: Skill, contents: Contents) -> Self:
        description = one_line(skill.description)
        purpose, _, last = description.rpartition(_NOT_FOR)
        vetoes = distinct(last.removesuffix(".").split(";"))
        if not purpose or any(map(_BREAK.search, vetoes)):
            purpose, vetoes = description, []
        tests = {one_line(one.query): one.should_trigger for one in read_suite(contents).triggers}
        return cls(purpose, distinct(skill.triggers), vetoes, tests)

    @property
    def wanted(self) -> list[str]:
        return distinct(
            [*self.triggers, *(query for query, starts in self.tests.items() if starts)]
        )

    @property
    def unwanted(self) -> list[str]:
        tested = [query for query, starts in self.tests.items() if not starts]
        known = set(map(_as_veto, tested))
        return [*tested, *(veto for veto in self.vetoes if veto not in known)]

    def triggers_for(self, blueprint: Blueprint) -> list[str]:
        only_tested = set(self.wanted) - set(self.triggers)
        return [phrase for phrase in blueprint.should_start if phrase not in only_tested]

    def description_for(self, blueprint: Blueprint) -> str:
        only_tested = set(map(_as_veto, self.unwanted)) - set(self.vetoes)
        vetoes = [
            v for v in distinct(map(_as_veto, blueprint.should_not_start)) if v not in only_tested
        ]
        description, kept = blueprint.purpose, list[str]()
        for veto in vetoes:
            longer = f"{blueprint.purpose}{_NOT_FOR}{'; '.join([*kept, veto])}."
            if len(longer) <= LONGEST["description"]:
                description, kept = longer, [*kept, veto]
        return description

    def tested(self, contents: Contents, blueprint: Blueprint) -> Contents:
        before = dict.fromkeys(self.unwanted, False) | dict.fromkeys(self.wanted, True)
        now = dict.fromkeys(blueprint.should_start, True)
        now |= dict.fromkeys(blueprint.should_not_start, False)
        for key, test in reversed(read_suite(contents).tests.items()):
            if isinstance(test, TriggerTest) and one_line(test.query) not in now:
                contents = without_test(contents, key)
        for query, starts in now.items():
            if before.get(query) != starts:
                contents = with_trigger_test(contents, query, starts)
        return contents


def _as_veto(phrase: str) -> str:
    """With nothing in it that would end the sentence, or part it from the next."""
    return _BREAK.sub(",", phrase).strip(", ")
