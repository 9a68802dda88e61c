"""The phrases that should and should not start a skill: in its front matter, and as its tests.

Tuning and the editor may put a phrase in only one of the two. It stays so until it is changed here.
"""

from dataclasses import dataclass
from typing import Self

from dabhand.authoring.proof.cases import TriggerTest
from dabhand.authoring.proof.suite import read_suite, with_trigger_test, without_test
from dabhand.authoring.wizard.blueprint import Blueprint, distinct, one_line
from dabhand.skills.contents import Contents
from dabhand.skills.skill import Skill


@dataclass(frozen=True)
class Side:
    """Those that should start it, or those that should not."""

    declared: list[str]
    tested: list[str]

    @property
    def all(self) -> list[str]:
        return distinct([*self.declared, *self.tested])

    def to_declare(self, phrases: list[str]) -> list[str]:
        return [one for one in phrases if one in self.declared or one not in self.tested]


@dataclass(frozen=True)
class Phrases:
    wanted: Side
    unwanted: Side

    @classmethod
    def of(cls, skill: Skill, contents: Contents) -> Self:
        tests = read_suite(contents).triggers
        return cls(
            Side(distinct(skill.triggers), distinct(t.query for t in tests if t.should_trigger)),
            Side(distinct(skill.not_for), distinct(t.query for t in tests if not t.should_trigger)),
        )

    def tested(self, contents: Contents, blueprint: Blueprint) -> Contents:
        before = dict.fromkeys(self.unwanted.all, False) | dict.fromkeys(self.wanted.all, True)
        now = dict.fromkeys(blueprint.should_start, True)
        now |= dict.fromkeys(blueprint.should_not_start, False)
        for key, test in reversed(read_suite(contents).tests.items()):
            if isinstance(test, TriggerTest) and one_line(test.query) not in now:
                contents = without_test(contents, key)
        for query, starts in now.items():
            if before.get(query) != starts:
                contents = with_trigger_test(contents, query, starts)
        return contents
