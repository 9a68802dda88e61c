"""Recognising the figures in a Word file that was handed over before, and has come back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select

from dabhand.conversations.tables import ConversationRow
from dabhand.figures.handing.checked import Traced
from dabhand.figures.handing.tables import DeliveryRow
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger, foundations
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand_kit.references import DATE_FORMATS, render

Filled = tuple[str, str]
"""What was written for a figure, and its reference in this conversation."""


@dataclass(frozen=True)
class Recognised:
    in_text: dict[int, Filled]
    """By the number of its bookmark."""
    in_pictures: list[list[Filled]]


class Earlier:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._db = database
        self._ledger = ledger

    async def recognise(
        self, run: RunContext, digest: str | None, marks: Mapping[int, str]
    ) -> Recognised | None:
        """Its figures join this conversation's ledger, if another of the user's made it."""
        if digest is None or (delivery := await self._delivery(run, digest)) is None:
            return None
        theirs = await self._ledger.all(replace(run, conversation=delivery.conversation))
        places = map(Traced.model_validate, delivery.traced)
        traced = [place for place in places if place.bookmark]
        ours = await self._ledger.adopt(run, {place.figure for place in traced}, theirs)

        # A delivery lists only numbers, so a date or a name is known by its words. Of several
        # alike, one that was read beside a number in use wins.
        used = {_line_of(one) for one in foundations({p.figure for p in traced}, theirs)}
        by_claim = sorted(ours.values(), key=lambda one: (_line_of(one) in used, -one.number))
        spelled = dict(_spellings(by_claim))
        in_text = {n: (text, spelled[text]) for n, text in marks.items() if text in spelled}
        in_pictures = defaultdict(list)
        for place in traced:
            filled = place.text, _reference(ours[place.figure], _format_of(place.text))
            if place.place.startswith("picture"):
                in_pictures[place.place].append(filled)
            else:
                in_text[place.bookmark] = filled
        return Recognised(in_text, list(in_pictures.values()))

    @threaded
    def _delivery(self, run: RunContext, digest: str) -> DeliveryRow | None:
        """This conversation's own, if it has one."""
        query = (
            select(DeliveryRow)
            .join(ConversationRow, ConversationRow.id == DeliveryRow.conversation)
            .where(DeliveryRow.digest == digest, ConversationRow.user == run.caller.user)
            .order_by(DeliveryRow.conversation != run.conversation, ConversationRow.is_aside)
        )
        with self._db.read(run.caller.workspace) as session:
            return session.scalars(query.limit(1)).first()


def _line_of(figure: Figure) -> tuple[str, str] | None:
    return (figure.source.sha256, figure.source.locator) if figure.source else None


def _spellings(figures: Collection[Figure]) -> Iterator[Filled]:
    for figure in figures:
        if figure.type != "number":
            for format in DATE_FORMATS if isinstance(figure.scalar, date) else [""]:
                yield render(figure.scalar, format), _reference(figure, format)


def _format_of(number: str) -> str:
    """The format that writes a number like this one."""
    places = len(re.sub(r"\D", "", number.partition(".")[2]))
    if places > 9:
        return ""
    sign, commas = "+" * number.startswith("+"), "," * ("," in number)
    return f"{sign}{commas}.{places}{'%' if number.endswith('%') else 'f'}"


def _reference(figure: Figure, format: str) -> str:
    return "{{" + ":".join(filter(None, [figure.id, format])) + "}}"
