"""Saying of each number whether it is traced, and if not, why."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from dabhand.conversations.files import File
from dabhand.figures.handing.background import Background
from dabhand.figures.handing.checked import Traced, Untraced
from dabhand.figures.handing.formula_cells import FormulaCell
from dabhand.figures.handing.spots import figures_of, is_telling, placed
from dabhand.figures.handing.tracing import Mark
from dabhand.figures.ledger.doubts import Doubts
from dabhand.figures.ledger.figure import Figure
from dabhand_kit.handing.numbers import figures_in
from dabhand_kit.handing.survey import Passage
from dabhand_kit.references import render

Verdict = Traced | Untraced

_FORMATS = ("", ".0f", ".1f", ".2f", ".0%", ".1%", ".2%")
_ON_UNTRACED = "Its formula draws on a number that is not traced, or on nothing."


class Verdicts:
    def __init__(
        self, figures: Mapping[str, Figure], background: Background, is_answer: bool = False
    ) -> None:
        self._figures = figures
        self._doubts = Doubts(figures)
        self._background = background
        self._is_answer = is_answer

    def on(self, mark: Mark) -> Verdict | None:
        """None for a date or a name."""
        figure, spot = mark.figure, mark.spot
        where = placed(mark.passage, mark.line, spot.start, spot.text)
        if figure is None:
            resembles = self._by_spelling.get(_bare(spot.text), [])[:3]
            return Untraced(**where, why=self._why(spot.text), resembles=resembles)
        doubt = self._doubts.about(figure)
        if figure.type != "number" and not (doubt and any(figures_in(spot.text))):
            return None
        if mark.bookmark:
            where["at"] = {**mark.passage.at, "bookmark": mark.bookmark}
        if doubt:
            return Untraced(**where, why="code", reason=doubt)
        return Traced(
            **where,
            figure=figure.id,
            kind=figure.kind,
            label=figure.label,
            bookmark=mark.bookmark,
            typed_by_model=figure.typed_by_model,
        )

    def are_from_data(self, verdicts: Collection[Verdict], data: Iterable[File]) -> bool:
        """`data` is the person's files, less any that served as a template."""
        if any(
            isinstance(one, Traced) and one.kind not in ("given", "formula") for one in verdicts
        ):
            return True
        untraced = [one for one in verdicts if isinstance(one, Untraced)]
        if not untraced:
            return False
        telling = [one for one in untraced if is_telling(one.text)]
        return (
            any(one.resembles for one in telling)
            or self._background.has_drawn_on(data)
            or (not self._is_answer and any(self._background.was_read(o.text) for o in telling))
        )

    def _why(self, number: str) -> Literal["typed", "code"]:
        if self._is_answer:
            return "code" if self._background.is_printed(number) else "typed"
        return "typed" if self._background.is_typed(number) else "code"

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        by_spelling = defaultdict(list)
        for figure in self._figures.values():
            if figure.kind != "given" and isinstance(value := figure.scalar, Decimal):
                for spelling in {_bare(render(value, format)) for format in _FORMATS} - {"0", "0%"}:
                    by_spelling[spelling].append(figure.id)
        return by_spelling


def on_formula(passage: Passage, cell: FormulaCell) -> Iterator[Verdict]:
    for number in figures_of(passage):
        where = placed(passage, passage.text, number.start, number.text)
        if cell.traced:
            yield Traced(
                **where,
                figure="",
                kind="formula",
                label=", ".join(filter(None, [*passage.row[:1], passage.column])),
                typed_by_model=cell.typed_by_model,
                formula=passage.formula,
                inputs=cell.inputs,
            )
        else:
            yield Untraced(**where, why="code", reason=_ON_UNTRACED)


def parted(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """As the `traced` and `untraced` of a `Checked`."""
    ordered = [one.model_copy(update={"order": order}) for order, one in enumerate(verdicts)]
    return {
        "traced": [one for one in ordered if isinstance(one, Traced)],
        "untraced": [one for one in ordered if isinstance(one, Untraced)],
    }


def _bare(number: str) -> str:
    return re.sub(r"[^\d.%]", "", number)
