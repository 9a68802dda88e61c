"""Matching what a Word file holds against the ledger."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from posixpath import commonpath, dirname

from pydantic import BaseModel

from dabhand.errors import BadInput
from dabhand.figures.handing.deliveries import Checked, Traced, Untraced
from dabhand.figures.ledger.figure import Figure, digest_of
from dabhand.figures.ledger.service import foundations, require_known
from dabhand.wording import listed, shortened
from dabhand_kit.references import REFERENCE, render


class _Reference(BaseModel):
    written: str
    place: str


class _BareNumber(BaseModel):
    text: str
    place: str
    context: str


class Survey(BaseModel):
    """What `dabhand_kit.jobs.survey_word` found."""

    references: list[_Reference]
    numbers: list[_BareNumber]
    marks: dict[int, str]
    """If it was handed over before: what each figure's bookmark now holds."""
    digest: str | None


@dataclass(frozen=True)
class Trace:
    checked: Checked
    texts: dict[str, str]
    """What to write for each reference."""
    cited: dict[str, list[tuple[str, str]]]


def trace(survey: Survey, figures: Mapping[str, Figure]) -> Trace:
    matches = [match for r in survey.references if (match := REFERENCE.fullmatch(r.written))]
    ids = [match["id"] for match in matches]
    require_known(ids, figures)
    texts = {match[0]: _write(match, figures[match["id"]]) for match in matches}
    used = [(figures[id], r) for id, r in zip(ids, survey.references, strict=True)]
    read = foundations(ids, figures)
    checked = Checked(
        traced=[
            Traced(
                figure=figure.id,
                text=texts[reference.written],
                place=reference.place,
                label=figure.label,
                bookmark=position,
                typed_by_model=figure.typed_by_model,
            )
            for position, (figure, reference) in enumerate(used, 1)
            if figure.type == "number"
        ],
        untraced=_untraced(survey.numbers, figures.values()),
        caveats=_caveats([figures[id] for id in ids], read),
        digest=digest_of([[figure.key, texts[r.written], r.place] for figure, r in used])
        if used
        else None,
    )
    return Trace(checked, texts, _cited(read, figures.values()) if read else {})


def _write(reference: re.Match[str], figure: Figure) -> str:
    try:
        return _printable(render(figure.scalar, reference["format"] or ""))
    except ValueError as error:
        raise BadInput(f"{reference[0]} cannot be filled in: {error}") from None


def _untraced(numbers: Sequence[_BareNumber], figures: Iterable[Figure]) -> list[Untraced]:
    by_spelling = defaultdict(list)
    for figure in figures if numbers else ():
        if isinstance(value := figure.scalar, Decimal):
            formats = ("", ".0f", ".1f", ".2f", ".0%", ".1%", ".2%")
            for spelling in {_bare(render(value, format)) for format in formats} - {"0", "0%"}:
                by_spelling[spelling].append(figure.id)
    return [
        Untraced(**number.model_dump(), resembles=by_spelling[_bare(number.text)][:3])
        for number in numbers
    ]


def _bare(number: str) -> str:
    return re.sub(r"[^\d.%]", "", number)


def _caveats(used: Sequence[Figure], read: Sequence[Figure]) -> list[str]:
    typed = [
        f"{render(figure.scalar)} was worked out with {listed(figure.typed_by_model)}, "
        "which the model typed."
        for figure in used
        if figure.typed_by_model
    ]
    made = [
        f"'{figure.source.file}' was made by code in this conversation, and not attached."
        for figure in read
        if figure.source and figure.source.made_by_code
    ]
    return [_printable(caveat) for caveat in dict.fromkeys([*typed, *made])]


def _cited(used: Iterable[Figure], ledger: Iterable[Figure]) -> dict[str, list[tuple[str, str]]]:
    """By file: what was read and where. A record is cited whole, whichever part of it was used."""
    records: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for figure in ledger:
        if figure.source:
            records[_record_of(figure)].append(shortened(render(figure.scalar), 80))
    cited = defaultdict(list)
    for record in dict.fromkeys(map(_record_of, used)):
        file, _, label, locator, _ = record
        cited[file].append(
            (_printable(f"{label}: {', '.join(records[record])}"), _printable(locator))
        )
    shared = commonpath([dirname(file) for file in cited])
    return {file.removeprefix(f"{shared}/"): cited[file] for file in sorted(cited, key=_naturally)}


def _naturally(name: str) -> str:
    """So that "week 2" comes before "week 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())


def _record_of(figure: Figure) -> tuple[str, ...]:
    source = figure.source
    assert source
    return source.file, source.sha256, figure.label, source.locator, source.quote


def _printable(text: str) -> str:
    """XML has no way to hold a control character."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
