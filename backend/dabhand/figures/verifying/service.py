"""Finding the delivery that a file came from, and comparing the two."""

import asyncio
from dataclasses import dataclass

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import File
from dabhand.errors import BadInput
from dabhand.figures.handing.checked import Traced, Untraced
from dabhand.figures.handing.deliveries import Deliveries, Handed
from dabhand.figures.handing.surveys import Surveyed, Surveys
from dabhand.figures.handing.verdicts import parted
from dabhand.figures.verifying.comparison import Comparison, compare, unknown
from dabhand.wording import counted

_MOST_COMPARED = 10
_NO_MARK = (
    "This file carries no mark of Dabhand's, so its figures cannot be traced. A CSV file never "
    "does, and some programs drop the mark. If Dabhand made it, press “Check a copy” on its "
    "download card, or give dabhand verify its --run."
)
_FROM_ELSEWHERE = (
    "This file was made by another Dabhand, by someone else, or in a conversation that was "
    "deleted, so its figures cannot be traced here."
)


class Verification(BaseModel):
    traced: list[Traced] = []
    untraced: list[Untraced] = []
    missing: list[Traced] = []
    """Figures that were taken out. That is no fault."""
    known: bool
    """Whether the file that was handed over was found."""
    message: str
    caveats: list[str] = []
    decisions: list[str] = []
    conversation: str | None = None
    delivery: str | None = None


@dataclass(frozen=True)
class Recognition:
    handed: Handed
    comparison: Comparison
    is_converted: bool


class Verifier:
    def __init__(self, surveys: Surveys, deliveries: Deliveries) -> None:
        self._surveys = surveys
        self._deliveries = deliveries

    async def verify(self, caller: Caller, file: File, run: str | None) -> Verification:
        scope = f"verify:{caller.workspace}:{caller.user}"
        survey = await self._surveys.of(scope, file, converted=True)
        assert survey
        found = await self.recognise(caller, scope, survey, run)
        if found is None and run:
            raise BadInput("That run handed over no file whose figures were checked.")
        if found is None:
            message = _FROM_ELSEWHERE if survey.digest else _NO_MARK
            untraced = await asyncio.to_thread(list, unknown(survey.passages))
            return Verification(**parted(untraced), known=False, message=message)
        figures, comparison = found.handed.figures, found.comparison
        verdicts = parted([verdict for _, verdict in comparison.verdicts])
        missing = comparison.missing
        if found.is_converted:  # Its charts are there, but are not read.
            missing = [one for one in missing if not one.place.startswith("picture")]
        return Verification(
            **verdicts,
            missing=missing,
            known=True,
            message=_summary(len(verdicts["traced"]), verdicts["untraced"], len(missing)),
            caveats=figures.caveats,
            decisions=figures.decisions,
            conversation=figures.conversation,
            delivery=found.handed.id,
        )

    async def recognise(
        self, caller: Caller, scope: str, survey: Surveyed, run: str | None = None
    ) -> Recognition | None:
        """Of this user's deliveries that it may have come from, the one that it fits best."""
        best = None
        for handed in await self._candidates(caller, survey, run):
            is_same = handed.file.blob == survey.file.blob
            if earlier := survey if is_same else await self._surveys.of(scope, handed.file):
                found = await asyncio.to_thread(
                    compare, earlier.passages, handed.figures, survey.passages
                )
                if best is None or found.distance < best.comparison.distance:
                    best = Recognition(handed, found, earlier.format != survey.format)
                if not found.distance:
                    break
        return best

    async def _candidates(self, caller: Caller, survey: Surveyed, run: str | None) -> list[Handed]:
        within = {"run": run} if run else {}
        if same := await self._deliveries.find(caller, 1, sha256=survey.file.blob.sha256, **within):
            return same
        if run:
            return await self._deliveries.find(caller, _MOST_COMPARED, run=run)
        if survey.digest:
            return await self._deliveries.find(caller, _MOST_COMPARED, digest=survey.digest)
        return []


def _summary(traced: int, untraced: list[Untraced], missing: int) -> str:
    parts = [f"{traced:,} of {counted(traced + len(untraced), 'figure')} traced."]
    changes = {why: sum(one.why == why for one in untraced) for why in ("changed", "added")}
    changes["taken out"] = missing
    if said := [f"{count:,} {what}" for what, count in changes.items() if count]:
        parts.append(f"Since it was handed over: {', '.join(said)}.")
    else:
        parts.append("No number has changed since it was handed over.")
    return " ".join(parts)
