"""What people have decided, as `extract` and `hand_over` meet it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter

from dabhand.conversations.files import File
from dabhand.figures.extraction.extracted import Extracted
from dabhand.figures.handing.origins import Origins
from dabhand.figures.ledger.figure import Figure, digest_of
from dabhand.figures.ledger.service import Ledger, beneath
from dabhand.figures.review.applying import Application
from dabhand.figures.review.decision import Decision, spoken
from dabhand.figures.review.pile import Paper, Pile
from dabhand.figures.review.store import ReviewStore
from dabhand.runs.context import RunContext
from dabhand.runs.tape import taped
from dabhand.tools.call import Call
from dabhand_kit.reading.fields import Field

_DECISIONS, _SENTENCES = TypeAdapter(list[Decision]), TypeAdapter(list[str])


class Decisions:
    def __init__(self, store: ReviewStore, ledger: Ledger, origins: Origins) -> None:
        self._store = store
        self._ledger = ledger
        self._origins = origins

    async def taught(self, run: RunContext, fields: Sequence[Field]) -> list[Field]:
        """The same fields, with the labels that people have pointed at."""
        labels = await self._about(run, ())

        def with_labels(field: Field) -> Field:
            own = [one.text for one in labels if (one.field, one.type) == (field.name, field.type)]
            return replace(field, labels=(*field.labels, *own))

        return [with_labels(field) for field in fields]

    async def decided_among(self, run: RunContext, files: Sequence[File]) -> set[str]:
        """The hashes of those that a person has corrected or left out."""
        decisions = await self._about(run, {file.blob.sha256 for file in files})
        return {one.subjects[0].sha256 for one in decisions if one.value or one.kind == "leave_out"}

    async def applied(
        self, call: Call, fields: Sequence[Field], read: Sequence[Extracted]
    ) -> list[Extracted]:
        run = call.run
        decisions = await self._about(run, {e.reading.file.blob.sha256 for e in read})
        application = Application(run, self._ledger, self._origins, fields, read)
        await application.give_values(decisions)
        on_their_own = list(application.documents)
        await application.arrange(decisions)
        papers = list(map(Paper.of, on_their_own, application.documents))
        await self._store.keep(run.caller, run.conversation, Pile(fields=[*fields], papers=papers))
        _show(call, papers)
        return application.documents

    async def behind(self, run: RunContext, figures: Collection[Figure]) -> list[str]:
        """What a person decided about the readings that these figures rest on."""
        return await taped("decided", _SENTENCES, partial(self._behind, run, figures))

    async def _about(self, run: RunContext, hashes: Collection[str]) -> list[Decision]:
        look_up = partial(self._store.about, run.caller, hashes)
        return await taped(f"decisions {digest_of(sorted(hashes))}", _DECISIONS, look_up)

    async def _behind(self, run: RunContext, figures: Collection[Figure]) -> list[str]:
        below = beneath([figure.id for figure in figures], await self._ledger.all(run))
        unexplained = {
            (origin.sha256, figure.label.casefold())
            for figure in below
            if (origin := figure.source or figure.given)
        }
        said: list[str] = []
        # Each value is explained by the latest reading of its own field, and not just of its file.
        for pile in await self._store.piles(run.caller, run.conversation):
            labels = [spoken(field.name).casefold() for field in pile.fields]
            read = {(paper.subject.sha256, label) for paper in pile.papers for label in labels}
            if here := {sha256 for sha256, _ in unexplained & read}:
                papers = [p for p in pile.papers if p.left_out or p.subject.sha256 in here]
                said += [words for paper in papers for words in paper.decisions]
                unexplained -= read
        # These may have come with an earlier report, whose files are not here.
        typed = [figure.given for figure in below if figure.given]
        return list(dict.fromkeys([*said, *(one.words for one in typed if one.by == "review")]))


def _show(call: Call, papers: Sequence[Paper]) -> None:
    """Each decision once, in place of the line that said what was wrong with the file."""
    said: set[str] = set()
    for paper in (paper for paper in papers if paper.decisions):
        new = [words for words in paper.decisions if words not in said]
        said.update(new)
        is_open = paper.status == "review"
        text = " ".join([*new, *[paper.reason] * is_open]) or f"Read {paper.subject.name}"
        call.progress(paper.subject.name, text, "problem" if is_open else "done")
