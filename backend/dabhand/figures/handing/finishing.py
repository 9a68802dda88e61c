"""Checking a file against the ledger, and filling it in."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import UnreadableFile
from dabhand.errors import BadInput
from dabhand.figures.handing import sources
from dabhand.figures.handing.background import Backgrounds
from dabhand.figures.handing.checked import Checked, Traced
from dabhand.figures.handing.formula_cells import judge_formulas
from dabhand.figures.handing.givens import Givens
from dabhand.figures.handing.namings import Namings
from dabhand.figures.handing.returning import Returning
from dabhand.figures.handing.surveys import Surveyed, Surveys
from dabhand.figures.handing.templates import Templates
from dabhand.figures.handing.tracing import Mark, filled_references, marks_in, with_givens
from dabhand.figures.handing.verdicts import Verdict, Verdicts, on_formula, parted
from dabhand.figures.ledger.figure import Figure, digest_of
from dabhand.figures.ledger.service import Ledger, foundations
from dabhand.figures.review.decisions import Decisions
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.wording import listed
from dabhand_kit.handing.survey import Filling, Passage

_IN_THEIR_OWN_FORMAT = ("xlsx", "csv")
"""A cell that is only a reference does not show the figure's usual text."""


class Finishing:
    def __init__(
        self,
        files: ConversationFiles,
        surveys: Surveys,
        ledger: Ledger,
        backgrounds: Backgrounds,
        namings: Namings,
        templates: Templates,
        returning: Returning,
        decisions: Decisions,
    ) -> None:
        self._files = files
        self._surveys = surveys
        self._ledger = ledger
        self._backgrounds = backgrounds
        self._namings = namings
        self._templates = templates
        self._returning = returning
        self._decisions = decisions

    async def finish(self, run: RunContext, file: File) -> tuple[Blob, Checked]:
        try:
            survey = await self._surveys.of(run.conversation, file)
        except UnreadableFile as error:
            if file.path.lower().endswith(".docx"):
                raise
            return await self._as_it_is(run, file, [f"Its figures were not checked: {error}"])
        return await self._trace(run, survey) if survey else await self._as_it_is(run, file, [])

    async def _trace(self, run: RunContext, survey: Surveyed) -> tuple[Blob, Checked]:
        back = await self._returning.reopen(run, survey)
        survey, figures = back.survey, await self._ledger.all(run)
        files = await self._files.all(run.caller, run.conversation)
        theirs = [one for one in files if one.origin != "made"]

        references = filled_references(survey.passages, figures)
        texts = {written: one.text for written, one in references.items()}
        found = marks_in(survey.passages, texts, figures, names_of(files, figures))
        marks = await asyncio.to_thread(list, found)
        checked = await self._notes(run, marks, figures)
        file, passages = survey.file, survey.passages
        if references or back.is_known or any(passage.claims for passage in passages):
            used = [mark.figure.id for mark in marks if mark.figure]
            cited = sources.cited(foundations(used, figures), figures.values())
            cited |= sources.decided(checked.decisions)
            filling = Filling(references, checked.digest, cited, checked.caveats)
            file = await self._surveys.fill(run.conversation, survey, filling)
            if survey.format in _IN_THEIR_OWN_FORMAT:
                passages = (await self._surveys.of(run.conversation, file) or survey).passages
                marks = [_as_shown(mark, passages) for mark in marks]

        background, templates = await self._backgrounds.of(run), []
        if any(mark.is_bare for mark in marks) or any(passage.formula for passage in passages):
            templates = await self._templates.of(run, survey, theirs, background)
        namings = await self._namings.of(run, background) if any(m.is_bare for m in marks) else []
        givens = await asyncio.to_thread(Givens, background.said, namings, templates)
        marks = await with_givens(run, self._ledger, marks, givens)
        judge = Verdicts(figures, background)
        verdicts = await asyncio.to_thread(_judged, judge, marks, passages, templates, givens)
        data = set(theirs) - {template.file for template in templates}
        caveats = [*checked.caveats, *sources.in_formulas(verdicts), *back.caveats]
        from_data = bool(caveats) or await asyncio.to_thread(judge.are_from_data, verdicts, data)
        return file.blob, checked.model_copy(
            update={**parted(verdicts), "caveats": caveats, "from_data": from_data}
        )

    async def _notes(
        self, run: RunContext, marks: Sequence[Mark], figures: Mapping[str, Figure]
    ) -> Checked:
        """What is written into the file beside its figures."""
        used = [(mark.figure, mark) for mark in marks if mark.figure]
        if not used:
            return Checked()
        distinct = {figure.id: figure for figure, _ in used}
        return Checked(
            caveats=await asyncio.to_thread(sources.caveats, [*distinct.values()], figures),
            decisions=await self._decisions.behind(run, distinct.values()),
            digest=digest_of([[one.key, mark.spot.text, mark.passage.place] for one, mark in used]),
        )

    async def _as_it_is(
        self, run: RunContext, file: File, caveats: list[str]
    ) -> tuple[Blob, Checked]:
        if not (known := await self._ledger.all(run)):
            return file.blob, Checked()
        found = await self._surveys.references(run.conversation, file)
        if unfilled := [f"{{{{{id}}}}}" for id in found if id in known]:
            raise BadInput(
                f"'{file.path}' holds {listed(unfilled)}, and references are filled in only in "
                "docx, xlsx, pptx, PDF, CSV, Markdown and text files that can be read. Make it "
                "one of those, or write each figure's .value instead."
            )
        return file.blob, Checked(caveats=caveats)


def names_of(files: Iterable[File], figures: Mapping[str, Figure]) -> list[str]:
    """Files' names that hold digits, the longest first. A report may name its sources."""
    paths = {*(f.path for f in files), *(f.source.file for f in figures.values() if f.source)}
    names = {*paths, *(PurePosixPath(path).name for path in paths)}
    numbered = (name for name in names if any(map(str.isdigit, name.rpartition(".")[0])))
    return sorted(numbered, key=len, reverse=True)


def _as_shown(mark: Mark, filled: Sequence[Passage]) -> Mark:
    passage = filled[mark.index] if mark.index < len(filled) else mark.passage
    if passage.place != mark.passage.place or not mark.spot.reference:
        return mark
    if mark.line != mark.spot.text:
        return replace(mark, passage=passage)
    spot = replace(mark.spot, text=passage.text)
    return replace(mark, passage=passage, line=passage.text, spot=spot)


def _judged(
    judge: Verdicts,
    marks: Sequence[Mark],
    passages: Sequence[Passage],
    templates: Sequence[Surveyed],
    givens: Givens,
) -> list[Verdict]:
    judged = [(mark.index, verdict) for mark in marks if (verdict := judge.on(mark))]
    unsound = {index for index, verdict in judged if not isinstance(verdict, Traced)}
    sound = set(range(len(passages))) - unsound
    theirs = (passage for template in templates for passage in template.passages)
    for index, cell in judge_formulas(passages, sound, theirs, givens.were_said).items():
        judged += [(index, verdict) for verdict in on_formula(passages[index], cell)]
    return [verdict for _, verdict in sorted(judged, key=lambda one: one[0])]
