"""A model's two jobs in the wizard: the interview, and a report from the samples."""

import json
from contextlib import suppress

from pydantic import Field

from dabhand.accounts.caller import Caller
from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint, distinct, one_line
from dabhand.authoring.wizard.drafting.asking import filled_in
from dabhand.authoring.wizard.drafting.lenient import Entry, Lenient, Several, Text
from dabhand.authoring.wizard.drafting.proposals import Proposal
from dabhand.authoring.wizard.drafting.reports import ProposedReport
from dabhand.authoring.wizard.schemas import InterviewAnswer, InterviewQuestion, WizardRemark
from dabhand.authoring.wizard.store import Draft, Work
from dabhand.conversations.files import ConversationFiles
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.errors import BadInput, Conflict
from dabhand.models.failures import ModelFailure
from dabhand.models.model import Model
from dabhand.models.service import Models
from dabhand.text import folded
from dabhand.wording import listed, shortened
from dabhand_kit.reading.document import Line

_AT_A_TIME, _MOST_ANSWERS = 3, 9
_MOST_SAMPLES, _MOST_LINES = 3, 200


class _Asked(Lenient):
    question: Text = ""
    suggestions: Several[Entry] = Field(default_factory=list)


class _Turn(Proposal):
    makes_report: bool = False
    ask: Several[_Asked] = Field(default_factory=list)


class Drafter:
    def __init__(self, models: Models, files: ConversationFiles, readers: Readers) -> None:
        self._models = models
        self._files = files
        self._readers = readers

    async def interview(self, caller: Caller, draft: Draft, answers: list[InterviewAnswer]) -> Work:
        work = draft.work.having(answered=[*draft.work.answered, *answers])
        model = await self._model(caller)
        turn = await filled_in(
            model, "interview.md", "draft_skill", _Turn, lambda room: _briefing(work, room)
        )
        blueprint = work.blueprint
        if turn.makes_report and not (blueprint.report or blueprint.customisation):
            blueprint = blueprint.having(report=Recipe(), steps=[])
        return work.having(blueprint=turn.over(blueprint), interview=_next_questions(turn, work))

    async def report(self, caller: Caller, draft: Draft) -> Work:
        model, work = await self._model(caller), draft.work
        samples = await self._samples(caller, draft)

        def material(room: int) -> str:
            each = room * 2 // 3 // len(samples)
            shown = (f"# Sample: {name}\n{shortened(text, each)}" for name, text in samples.items())
            return "\n\n".join([_briefing(work, room // 3), *shown])

        proposed = await filled_in(model, "report.md", "propose_report", ProposedReport, material)
        recipe, dropped = proposed.recipe(work.blueprint.report or Recipe())
        if not recipe.values:
            raise ModelFailure("The model found no figures. Point at them yourself.")
        unfit = f"The model proposed {listed(dropped)}, which did not fit and was left out."
        notices = [WizardRemark(step="figures", message=unfit)] if dropped else []
        return work.having(blueprint=work.blueprint.having(report=recipe), notices=notices)

    async def _model(self, caller: Caller) -> Model:
        if (model := await self._models.for_caller(caller)) is None:
            raise Conflict("No model is connected. Connect one, or fill in the steps yourself.")
        return model

    async def _samples(self, caller: Caller, draft: Draft) -> dict[str, str]:
        texts: dict[str, str] = {}
        for file in await self._files.all(caller, draft.id):
            if file.path.startswith(materials.SAMPLES) and len(texts) < _MOST_SAMPLES:
                with suppress(UnreadableFile):
                    read = await self._readers.run(
                        draft.id, "read_lines", file, list[Line], name=file.path, most=_MOST_LINES
                    )
                    name = file.path.removeprefix(materials.SAMPLES)
                    texts[name] = "\n".join(line.text for line in read.result)
        if not texts:
            raise BadInput("There is no sample that can be read. Add one or two first.")
        return texts


def _briefing(work: Work, room: int) -> str:
    answers = "\n".join(
        f"- {a.question} → {a.answer.strip() or '(skipped)'}" for a in work.answered
    )
    draft = _as_proposed(work.blueprint)
    source = shortened(work.source, max(room - len(draft) - len(answers), 500))
    parts = {"What they began from": source, "The draft so far": draft, "Their answers": answers}
    return "\n\n".join(f"# {heading}\n{text}" for heading, text in parts.items() if text)


def _as_proposed(blueprint: Blueprint) -> str:
    answers = blueprint.model_dump(include=set(Proposal.model_fields), exclude_defaults=True)
    answers |= {
        "format": (blueprint.report or blueprint.output).format,
        "makes_report": bool(blueprint.report),
    }
    return json.dumps(answers, ensure_ascii=False)


def _next_questions(turn: _Turn, work: Work) -> list[InterviewQuestion]:
    """A small model may ask for ever, or the same thing again."""
    known = {"", *(folded(one_line(one.question)) for one in work.answered)}
    fresh = {one_line(one.question): one for one in turn.ask}
    questions = [
        InterviewQuestion(question=question, suggestions=distinct(one.suggestions)[:4])
        for question, one in fresh.items()
        if folded(question) not in known
    ]
    return questions[:_AT_A_TIME] if len(work.answered) < _MOST_ANSWERS else []
