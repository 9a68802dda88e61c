"""Correcting which requests start a skill."""

import asyncio
import json
from collections.abc import Sequence
from importlib.resources import files

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import ValidationError

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.cases import TriggerTest
from dabhand.authoring.proof.suite import read_suite, with_trigger_test
from dabhand.authoring.tuning.scoring import Scored, Scoring
from dabhand.authoring.tuning.wording import SkillWording
from dabhand.errors import BadInput
from dabhand.models.failures import ModelFailure
from dabhand.models.model import ToolSpec
from dabhand.models.service import Models
from dabhand.skills.library.drafts import Drafts
from dabhand.skills.library.history import Version
from dabhand.skills.library.shelves import Opened
from dabhand.skills.skill import Skill
from dabhand.skills.standard import LONGEST
from dabhand.storage.database import threaded
from dabhand.wording import shortened

_PROMPT = files(__package__).joinpath("rewording.md").read_text(encoding="utf-8")
_PHRASES = {"type": "array", "items": {"type": "string"}}
_PARTS = {"description": {"type": "string"}, "triggers": _PHRASES, "not_for": _PHRASES}
_TOOL = ToolSpec(
    "reword",
    "Give the skill's whole new wording.",
    {"type": "object", "properties": _PARTS, "required": list(_PARTS)},
)
_MOST_SHOWN = 30
"""Requests, to a model."""


class Tuning:
    def __init__(self, drafts: Drafts, scoring: Scoring, models: Models) -> None:
        self._drafts = drafts
        self._scoring = scoring
        self._models = models

    async def correct(self, caller: Caller, opened: Opened, test: TriggerTest) -> Version:
        """Keep it as a trigger test, in a draft."""
        _require_changeable(opened)
        contents = await asyncio.to_thread(
            with_trigger_test, opened.contents, test.query, test.should_trigger
        )
        note = (
            f"Should {'' if test.should_trigger else 'not '}start on “{shortened(test.query, 80)}”"
        )
        base = opened.entry.digest
        return await self._drafts.save_over(caller, opened, contents, base=base, note=note)

    async def suggest(self, caller: Caller, opened: Opened, about: TriggerTest | None) -> Scored:
        """A model's wording, unless plain examples do better.

        `about` counts as wrong even if it passes, since the agent may have chosen otherwise.
        """
        caller.require(Grant.WRITE_SKILLS)
        skill, tests = opened.skill, await _tests_of(opened, about)
        wording = SkillWording.of(skill)
        trials = (await self._scoring.of(caller, skill, tests, wording)).trials
        failing = {trial.request for trial in trials if not trial.passes}
        wrong = [test for test in tests if test.query in failing or test == about]
        for test in wrong:
            wording = wording.told_of(test, skill)
        plain = await self._scoring.of(caller, skill, tests, wording)
        if wrong and (theirs := await self._ask_a_model(caller, skill, tests, wrong)):
            scored = await self._scoring.of(caller, skill, tests, theirs)
            if scored.failures <= plain.failures:
                return scored.model_copy(update={"is_by_a_model": True})
        return plain

    async def score(
        self, caller: Caller, opened: Opened, wording: SkillWording, about: TriggerTest | None
    ) -> Scored:
        return await self._scoring.of(caller, opened.skill, await _tests_of(opened, about), wording)

    async def accept(
        self, caller: Caller, opened: Opened, wording: SkillWording, base: str | None
    ) -> Version:
        _require_changeable(opened)
        contents = await asyncio.to_thread(wording.written_into, opened.skill, opened.contents)
        note = "Reworded how it is asked for"
        return await self._drafts.save_over(caller, opened, contents, base=base, note=note)

    async def _ask_a_model(
        self,
        caller: Caller,
        skill: Skill,
        tests: Sequence[TriggerTest],
        wrong: Sequence[TriggerTest],
    ) -> SkillWording | None:
        """None if there is no model, or it gives nothing usable."""
        if (model := await self._models.for_caller(caller)) is None:
            return None
        facts = {
            "skill": {"name": skill.name, **SkillWording.of(skill).model_dump()},
            "chosen_wrongly": _shown(wrong),
            "chosen_rightly": _shown([test for test in tests if test not in wrong]),
        }
        asking = HumanMessage(json.dumps(facts, ensure_ascii=False, indent=1))
        try:
            reply = await model.ask([SystemMessage(_PROMPT), asking], [_TOOL])
            wording = SkillWording.model_validate(reply.tool_calls[0]["args"])
        except (ModelFailure, IndexError, ValidationError):
            return None
        most = max(LONGEST["description"], len(skill.description))
        return wording if len(wording.description) <= most else None


@threaded
def _tests_of(opened: Opened, about: TriggerTest | None) -> list[TriggerTest]:
    tests = [*read_suite(opened.contents).triggers, *filter(None, [about])]
    return list({test.query: test for test in tests}.values())


def _shown(tests: Sequence[TriggerTest]) -> list[dict[str, object]]:
    return [
        {"request": shortened(test.query, 500), "should_start_it": test.should_trigger}
        for test in tests[:_MOST_SHOWN]
    ]


def _require_changeable(opened: Opened) -> None:
    opened.require_ours("change")
    if opened.shelf == "folder":  # A copy would be of no use, since the folder comes first.
        raise BadInput(f"{opened.skill.title} is kept in {opened.folder}. Change it there.")
