"""Matching the passages of a file, or of an answer, against the ledger."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count
from math import isclose

from dabhand.errors import BadInput
from dabhand.figures.handing.givens import Givens
from dabhand.figures.handing.sources import printable
from dabhand.figures.handing.spots import Spot, spots_of
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger, require_known
from dabhand.runs.context import RunContext
from dabhand_kit.handing.numbers import amount
from dabhand_kit.handing.survey import Filled, Passage
from dabhand_kit.references import REFERENCE, render

_PLAIN_NUMBER = re.compile(r"[-+]?[£$€¥]?[\d,]+(?:\.(?P<places>\d{1,9}))?(?P<per_cent>%)?")


@dataclass(frozen=True)
class Mark:
    """A reference, or a number that is written out, and the figure that it stands for if any."""

    index: int
    passage: Passage
    line: str
    """The passage's text, filled in."""
    spot: Spot
    figure: Figure | None
    bookmark: int = 0

    @property
    def is_bare(self) -> bool:
        return self.figure is None


def filled_references(
    passages: Sequence[Passage], figures: Mapping[str, Figure]
) -> dict[str, Filled]:
    found = [match for passage in passages for match in REFERENCE.finditer(passage.text)]
    require_known([match["id"] for match in found], figures)
    return {match[0]: _filled(match, figures[match["id"]]) for match in found}


def marks_in(
    passages: Sequence[Passage],
    texts: Mapping[str, str],
    figures: Mapping[str, Figure],
    file_names: Collection[str],
) -> Iterator[Mark]:
    """A workbook's formulas are passed over, since they are judged by what they draw on."""
    bookmarks = count(1)
    for index, passage in enumerate(passages):
        line, spots = ("", []) if passage.formula else spots_of(passage, texts, file_names)
        for spot in spots:
            reference = REFERENCE.fullmatch(spot.reference or "")
            figure = figures.get(reference["id"]) if reference else None
            if not spot.is_claim:
                yield Mark(index, passage, line, spot, figure, next(bookmarks) if reference else 0)
            elif reference and figure and _bears_out(passage, spot, figure, reference["format"]):
                yield Mark(index, passage, line, spot, figure)
            elif re.search(r"\d", spot.text) and not passage.counted:
                yield Mark(index, passage, line, spot, None)


async def with_givens(
    run: RunContext, ledger: Ledger, marks: Sequence[Mark], givens: Givens
) -> list[Mark]:
    """A bare number that a person gave enters the ledger."""
    found = {n: givens.entry(m.passage, m.spot.number) for n, m in enumerate(marks) if m.is_bare}
    entries = {n: entry for n, entry in found.items() if entry}
    recorded = await ledger.record(run, list(entries.values())) if entries else []
    figures = dict(zip(entries, recorded, strict=True))
    return [replace(mark, figure=figures.get(n, mark.figure)) for n, mark in enumerate(marks)]


def _filled(reference: re.Match[str], figure: Figure) -> Filled:
    format = (reference["format"] or "").strip()
    try:
        text = printable(render(figure.scalar, format))
    except ValueError as error:
        raise BadInput(f"{reference[0]} cannot be filled in: {error}") from None
    return Filled(text, figure.type, printable(figure.value), format)


def _bears_out(passage: Passage, spot: Spot, figure: Figure, format: str | None) -> bool:
    """Whether what is written is the figure, rounded to as many places as it shows."""
    if not isinstance(value := figure.scalar, Decimal):
        with suppress(ValueError):
            return passage.counted or spot.text in (render(value, format or ""), figure.value)
        return False
    if passage.value is not None:
        return _is_close(passage.value, value)
    if not (written := _PLAIN_NUMBER.fullmatch(spot.text.replace("−", "-"))):
        return False
    shown = f".{len(written['places'] or '')}{written['per_cent'] or 'f'}"
    return amount(written[0]) == amount(render(value, shown))


def _is_close(kept: str, value: Decimal) -> bool:
    """A workbook or a chart keeps a binary fraction."""
    try:
        return isclose(float(kept), value, rel_tol=1e-11)
    except ValueError:
        return False
