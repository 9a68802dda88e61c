"""The figures that a run shows, against those expected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from dabhand.authoring.proof.cases import FigureIs
from dabhand.authoring.proof.judging.evidence import Evidence
from dabhand.figures.handing.checked import Placed, Traced
from dabhand.text import folded
from dabhand.wording import listed

_UNNAMED = "A figure"


def figure_faults(checks: Sequence[FigureIs], evidence: Evidence) -> Iterator[str]:
    """A figure that has only been given another name still counts."""
    expected = defaultdict[str, set[object]](set)
    for check in checks:
        expected[folded(check.name)].add(_value(check.equals))
    for check in checks:
        name, value = folded(check.name), _value(check.equals)
        shown = [
            (one.text, set(map(folded, _names(one))))
            for checked in evidence.figures_in(check.file)
            for one in (*checked.traced, *checked.untraced)
        ]
        namesakes = [text for text, names in shown if name in names]
        renamed = [text for text, names in shown if names.isdisjoint(expected)]
        if value in map(_value, namesakes or renamed):
            continue
        now = list(dict.fromkeys(text for text in namesakes if _value(text) not in expected[name]))
        yield f"{check.name} was {check.equals}, and is now {listed(now, 3) or 'missing'}."


def worth_checking(figures: Iterable[Traced]) -> list[tuple[str, str]]:
    """Each one's name and text. What was worked out comes before what was only read."""
    figures = sorted((one for one in figures if one.kind != "given"), key=_is_read)
    values = defaultdict[str, set[object]](set)
    for one in figures:
        values[one.label].add(_value(one.text))
    named = {}
    for one in figures:
        is_telling = one.label and len(values[one.label]) == 1
        name = one.label if is_telling else _cell(one) or one.label or _UNNAMED
        named[name, _value(one.text)] = (name[:1].upper() + name[1:], one.text)
    return list(named.values())


def _is_read(figure: Traced) -> bool:
    return figure.kind == "extracted"


def _names(number: Placed) -> Iterator[str]:
    return filter(None, [_cell(number), number.label if isinstance(number, Traced) else ""])


def _cell(number: Placed) -> str:
    """Its row's and its column's headings, if it is alone in a table's cell."""
    headings, _, rest = number.context.rpartition(": ")
    return headings if rest == number.text.strip() else ""


def _value(text: str) -> object:
    plain = text.replace(",", "").replace("−", "-").strip()
    try:
        number = Decimal(plain.removesuffix("%"))
        return (number / 100 if plain.endswith("%") else number) if number.is_finite() else plain
    except ArithmeticError:
        return plain
