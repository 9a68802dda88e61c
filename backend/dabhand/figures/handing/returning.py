"""A file that was handed over before and has come back keeps the traces of untouched figures."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from dabhand.figures.handing.checked import Traced
from dabhand.figures.handing.earlier import Earlier, Recognised
from dabhand.figures.handing.surveys import Surveyed, Surveys
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.verifying.service import Verifier
from dabhand.runs.context import RunContext
from dabhand_kit.handing.numbers import Number
from dabhand_kit.handing.survey import Claim
from dabhand_kit.references import REFERENCE

_FROM_ELSEWHERE = (
    "This file's figures were filled in by another Dabhand, or in a conversation that is gone, "
    "so they could not be checked again."
)


@dataclass(frozen=True)
class Reopened:
    survey: Surveyed
    """With a reference or a claim for each figure that was recognised."""
    is_known: bool = False
    caveats: Sequence[str] = ()


class Returning:
    def __init__(
        self, surveys: Surveys, earlier: Earlier, verifier: Verifier, ledger: Ledger
    ) -> None:
        self._verifier = verifier
        self._ledger = ledger
        self._surveys = surveys
        self._earlier = earlier

    async def reopen(self, run: RunContext, survey: Surveyed) -> Reopened:
        if survey.format == "docx":
            return await self._by_bookmarks(run, survey)
        return await self._by_words(run, survey) if survey.digest else Reopened(survey)

    async def _by_words(self, run: RunContext, survey: Surveyed) -> Reopened:
        found = await self._verifier.recognise(run.caller, run.conversation, survey)
        if found is None:
            return Reopened(survey, caveats=[_FROM_ELSEWHERE])
        standing = [
            (token, verdict.figure)
            for token, verdict in found.comparison.verdicts
            if isinstance(verdict, Traced) and verdict.figure
        ]
        theirs = await self._ledger.all(
            replace(run, conversation=found.handed.figures.conversation)
        )
        ours = await self._ledger.adopt(run, {id for _, id in standing}, theirs)
        judged = {token.index for token, _ in found.comparison.verdicts}
        # Digits that were no figure then, as in a product's name, are none now.
        passages = [
            passage if index in judged else replace(passage, counted=True)
            for index, passage in enumerate(survey.passages)
        ]
        for token, id in standing:
            passage = passages[token.index]
            start, end = _span(token.number, found.comparison.written[token])
            if not any(one.start < end and start < one.end for one in passage.claims):
                claim = Claim(start, end, f"{{{{{ours[id].id}}}}}")
                passages[token.index] = replace(passage, claims=(*passage.claims, claim))
        return Reopened(replace(survey, passages=passages), is_known=True)

    async def _by_bookmarks(self, run: RunContext, survey: Surveyed) -> Reopened:
        """Each figure becomes a reference again, so that it is bookmarked afresh."""
        scope = run.conversation
        marks = await self._surveys.marks(scope, survey.file)
        known = await self._earlier.recognise(run, survey.digest, marks)
        if known or (marks and any(REFERENCE.search(one.text) for one in survey.passages)):
            request = asdict(known or Recognised({}, []))
            file = await self._surveys.rewrite(scope, "word.jobs:reopen", survey.file, request)
            survey = await self._surveys.of(scope, file) or survey
        return Reopened(survey, bool(known), [_FROM_ELSEWHERE] if marks and not known else [])


def _span(number: Number, written: str) -> tuple[int, int]:
    if (offset := number.text.find(written)) < 0:
        return number.start, number.end
    return number.start + offset, number.start + offset + len(written)
