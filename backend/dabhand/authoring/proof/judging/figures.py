"""The figures that a run shows, against those expected."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from dabhand.authoring.proof.cases import FigureIs
from dabhand.authoring.proof.judging.evidence import Evidence
from dabhand.figures.handing.checked import Placed, Traced
from dabhand.text import folded
from dabhand.wording import capital

NUMBER = re.compile(r"\d(?:[,.]?\d)*")


@dataclass(frozen=True)
class _Shown:
    text: str
    value: object
    names: frozenset[str]
    place: str


def figure_faults(checks: Sequence[FigureIs], evidence: Evidence) -> Iterator[str]:
    """Each is looked for in its place, else by its name, else as one that has been renamed."""
    expected = defaultdict[str, set[object]](set)
    for check in checks:
        for key in filter(None, (folded(check.name), check.place)):
            expected[key].add(_value(check.equals))
    within = {file: list(_shown(evidence, file)) for file in {check.file for check in checks}}
    known = set(expected)
    for check in checks:
        name, value, shown = folded(check.name), _value(check.equals), within[check.file]
        in_place = [one for one in shown if check.place and one.place == check.place]
        # Another figure now stands in its place, so finding it elsewhere proves nothing.
        intruders = [one for one in in_place if one.value not in expected[check.place]]
        namesakes = [one for one in shown if name in one.names]
        renamed = [one for one in shown if one.names.isdisjoint(known)]
        if any(one.value == value for one in (*in_place, *(intruders or namesakes or renamed))):
            continue
        now = [one for one in intruders or namesakes if one.value not in expected[name]]
        # A total may be named as the values that it adds up, none of which has replaced it.
        is_replaced = len({one.value for one in now}) == 1 or (now and intruders)
        became = now[0].text if is_replaced else "missing"
        yield f"{check.name} was {check.equals}, and is now {became}."


def worth_checking(figures: Sequence[Traced], file: str | None = None) -> list[FigureIs]:
    """What was worked out comes before what was only read."""
    by_label = _values_by((one.label, one) for one in figures)
    by_place = _values_by((_place(one), one) for one in figures)
    checks: dict[tuple[str, object], FigureIs] = {}
    for one in sorted(figures, key=lambda one: one.kind == "extracted"):
        is_telling = one.label and len(by_label[one.label]) == 1
        name = one.label if is_telling else _cell(one) or one.label or "A figure"
        place = _place(one) if len(by_place[_place(one)]) == 1 else ""
        if one.kind != "given":
            check = FigureIs(name=capital(name), equals=one.text, file=file, place=place)
            checks.setdefault((name, _value(one.text)), check)
    return list(checks.values())


def _values_by(keyed: Iterable[tuple[str, Traced]]) -> dict[str, set[object]]:
    values = defaultdict[str, set[object]](set)
    for key, figure in keyed:
        values[key].add(_value(figure.text))
    return values


def _shown(evidence: Evidence, file: str | None) -> Iterator[_Shown]:
    for checked in evidence.figures_in(file):
        for one in (*checked.traced, *checked.untraced):
            names = filter(None, [_cell(one), one.label if isinstance(one, Traced) else ""])
            yield _Shown(one.text, _value(one.text), frozenset(map(folded, names)), _place(one))


def _cell(number: Placed) -> str:
    """Its row's and its column's headings, if it is alone in a table's cell."""
    headings, _, rest = number.context.rpartition(": ")
    return headings if rest == number.text.strip() else ""


def _place(number: Placed) -> str:
    """A label tells how a figure was worked out, so it changes with it. The words by it do not."""
    if cell := _cell(number):
        return f"{cell}: #"
    before, _, after = number.context.partition(number.text)
    words = [*before.split()[-3:], "#", *after.split()[:2]]
    place = NUMBER.sub("#", " ".join(words))
    return place if any(map(str.isalpha, place)) else ""


def _value(text: str) -> object:
    plain = text.replace(",", "").replace("−", "-").strip()
    try:
        number = Decimal(plain.removesuffix("%"))
        return (number / 100 if plain.endswith("%") else number) if number.is_finite() else plain
    except ArithmeticError:
        return plain
