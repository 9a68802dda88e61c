"""The figures that a run showed, each with what it means and the words that it stood by."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dabhand.figures.handing.checked import Traced
from dabhand.figures.ledger.figure import Figure, digest_of
from dabhand.figures.ledger.source_tables.queries import Query
from dabhand.figures.ledger.words import in_words
from dabhand.replay.diff.periods import relative
from dabhand.replay.diff.schemas import ComparedFigure
from dabhand.replay.recording import Recording
from dabhand.wording import shortened
from dabhand_kit.formulas import Formula
from dabhand_kit.references import REFERENCE, render

_CHART = re.compile(r"(?:^|, )(?:chart|picture)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z“])")
BLANK = "___"


@dataclass(frozen=True, eq=False)
class Shown:
    key: str
    figure: ComparedFigure
    name: str
    """The ledger's label, if it has one. That of `figure` is for a reader."""
    row: str
    column: str
    place: str
    """Where it has those headings."""
    order: int


def shown_in(recording: Recording) -> list[Shown]:
    """Those in its files and its answer. If it got to neither, those that its steps named."""
    handed = (one for file in recording.handed.values() for one in file.traced)
    places = [*map(Traced.model_validate, handed), *recording.in_answer]
    spots, ledger = defaultdict[str, list[Traced]](list), recording.figures
    for order, place in enumerate(places or _named(recording)):
        if place.figure in ledger:
            spots[place.figure].append(place.model_copy(update={"order": order}))
    names = Counter(ledger[id].label for id in spots)
    return [_shown(ledger[id], own, ledger, names) for id, own in spots.items()]


def meanings(ledger: Mapping[str, Figure], month: int | None) -> dict[str, str]:
    """By id: a hash of its label and its formula, with each period counted from `month`."""
    found: dict[str, str] = {}

    def meaning(formula: Formula | None) -> object:
        match formula:
            case ["figure", id]:
                return found.get(id)
            case ["table", query, of, *_]:
                return relative(json.dumps([{**query, "row": None}, of]), month)
            case ["difference" | "quotient" as operator, *operands]:
                return [operator, *map(meaning, operands)]
            case [operator, *operands] if operator != "constant":
                # A sum of five weeks means what one of four does.
                return [operator, sorted({str(meaning(one)) for one in operands})]
        return formula

    for id, figure in ledger.items():  # Each comes after its operands.
        found[id] = digest_of([relative(figure.label, month), meaning(figure.formula)])
    return found


def _named(recording: Recording) -> Iterator[Traced]:
    for call in recording.calls:
        for reference in REFERENCE.finditer(json.dumps(call.result)):
            yield Traced(figure=reference["id"], label="", text="", place="")


def _shown(
    figure: Figure, spots: Sequence[Traced], ledger: Mapping[str, Figure], names: Counter[str]
) -> Shown:
    # A row of a table stays from month to month. A sentence comes and goes.
    spot = max(spots, key=lambda one: (one.place.startswith("table"), *map(bool, _headings(one))))
    name, (row, column) = figure.label or spots[0].label, _headings(spot)
    if not name or _is_stock(figure, ledger):
        worked_out = in_words(figure.formula, ledger) if figure.formula and not name else ""
        label = _by_its_words(spots) or name or worked_out or "A figure with no label"
    else:
        label = f"{row}, {column or name}" if row and names[name] > 1 else name
    compared = ComparedFigure(
        id=figure.id,
        label=label,
        value=figure.value,
        text=spots[0].text or render(figure.scalar),
        place=max(spots, key=lambda one: one.place.startswith("table")).place,
        source=figure.source and figure.source.file,
    )
    return Shown(figure.key, compared, name, row, column, spot.place, spot.order)


def _headings(spot: Traced) -> tuple[str, str]:
    """Of its row and its column. A chart's point counts as a row, and a tile's caption a column."""
    before, found, after = spot.context.partition(f": {spot.text}")
    if found and _CHART.search(spot.place):
        return re.split(r"[;:.] ", before)[-1], ""
    if found and not after:
        row, _, column = before.rpartition(", ")
        return row, column
    first_cell = re.match(r"\|([^|]*)\|", spot.context)
    return (first_cell[1].strip(" *") if first_cell and spot.text not in first_cell[1] else ""), ""


def _is_stock(figure: Figure, ledger: Mapping[str, Figure]) -> bool:
    """Whether its label only spells out a query, as "Sum of Amount where Date is 2026-10" does."""
    if not figure.formula or figure.formula[0] != "table":
        return False
    query = Query.parse(figure.formula, ledger)
    if query.measure == "cell":
        return figure.label.startswith(f"{in_words(query.of, {})}, ")
    return figure.label == shortened(str(query), 200)


def _by_its_words(spots: Sequence[Traced]) -> str:
    """Its headings, or else the sentence round it with a blank in its place."""
    headed = [(row, column) for row, column in map(_headings, spots) if column]
    for headings in headed or filter(any, map(_headings, spots)):
        return ", ".join(filter(None, headings))
    for spot in spots:
        number = rf"(?<![\d.,]){re.escape(spot.text)}(?![.,]?\d)"
        sentences = _SENTENCE_END.split(re.sub(number, BLANK, spot.context, count=1))
        for sentence in sentences:
            if BLANK in sentence and any(map(str.isalpha, sentence)):
                return f"“{sentence}”" if sentence[0].isupper() else f"“… {sentence}”"
    return ""
