"""What a file says of its sources, and of where a trace is weaker than it looks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from posixpath import commonpath, dirname

from dabhand.figures.handing.checked import Traced, Untraced
from dabhand.figures.ledger.chosen_numbers import with_chosen_numbers
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import foundations, left_out
from dabhand.wording import listed, shortened
from dabhand_kit.references import render

Cited = dict[str, list[tuple[str, str]]]

_DECIDED = "Decided in review"
_FEW = 5


def decided(decisions: Sequence[str]) -> Cited:
    return {_DECIDED: [(printable(one), "") for one in decisions]} if decisions else {}


def caveats(used: Sequence[Figure], figures: Mapping[str, Figure]) -> list[str]:
    ids = [figure.id for figure in used]
    chosen = with_chosen_numbers(ids, figures)
    typed = [
        f"{render(figure.scalar)} was worked out with {listed(figure.typed_by_model)}, "
        "which the model typed."
        for figure in used
        if figure.id in chosen
    ]
    made = [
        f"'{figure.source.file}' was made by code in this conversation, and not attached."
        for figure in foundations(ids, figures)
        if figure.source and figure.source.made_by_code
    ]
    told = [
        *_first_few(typed, "Many more were worked out with numbers which the model typed."),
        *_first_few(made, "Many more were made by code in this conversation, and not attached."),
        *_first_few(left_out(ids, figures), "From many more, rows with blanks are left out."),
    ]
    return [printable(caveat) for caveat in told]


def _first_few(sentences: Iterable[str], for_the_rest: str) -> list[str]:
    distinct = list(dict.fromkeys(sentences))
    return distinct if len(distinct) <= 2 * _FEW else [*distinct[:_FEW], for_the_rest]


def in_formulas(verdicts: Iterable[Traced | Untraced]) -> list[str]:
    """One caveat for each set of constants, since a formula is often copied down a column."""
    places: dict[str, str] = {}
    for one in verdicts:
        if isinstance(one, Traced) and one.formula and one.typed_by_model:
            places.setdefault(listed(one.typed_by_model), one.place)
    return [
        f"The formula in {place} uses {typed}, which the model typed."
        for typed, place in places.items()
    ]


def cited(used: Iterable[Figure], ledger: Iterable[Figure]) -> Cited:
    """By file: what was read and where. A record is cited whole, whichever part of it was used."""
    records: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for figure in ledger:
        if figure.source:
            records[_record_of(figure)].append(shortened(render(figure.scalar), 80))
    by_file = defaultdict(list)
    for record in dict.fromkeys(map(_record_of, used)):
        file, _, label, locator, _ = record
        by_file[file].append(
            (printable(f"{label}: {', '.join(records[record])}"), printable(locator))
        )
    shared = commonpath([dirname(file) for file in by_file] or [""])
    return {
        file.removeprefix(f"{shared}/"): by_file[file] for file in sorted(by_file, key=_naturally)
    }


def _naturally(name: str) -> str:
    """So that "week 2" comes before "week 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())


def _record_of(figure: Figure) -> tuple[str, ...]:
    source = figure.source
    assert source
    locator = f"{source.locator} (read from a scan)" if source.ocr else source.locator
    return source.file, source.sha256, figure.label, locator, source.quote


def printable(text: str) -> str:
    """XML has no way to hold a control character."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
