"""How a report writes its figures, and the words that a person gave it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from dabhand_kit import host
from dabhand_kit.figures import Figure
from dabhand_kit.handing.numbers import figures_in
from dabhand_kit.ledger.figure import known
from dabhand_kit.reports.currencies import currency_in, is_money
from dabhand_kit.reports.parts import ReportTotal, ReportValue
from dabhand_kit.reports.records import Record
from dabhand_kit.reports.summary import Summary
from dabhand_kit.wording import in_a_sentence, plain

NOTHING = "–"


@dataclass(frozen=True)
class Style:
    places: int = 0
    unit: str = ""
    is_fraction: bool = False
    """0.12 is written as 12%."""

    def bare(self, figure: Figure | None) -> str:
        """Under a heading that gives the unit."""
        if figure is None:
            return NOTHING
        if self.is_fraction:
            return figure.ref(f".{self.places}%")
        return figure.ref(f",.{self.places}f")

    def whole(self, figure: Figure | None) -> str:
        text, unit = self.bare(figure), worded(self.unit)
        if figure is None or not unit:
            return text
        if currency_in(self.unit) == self.unit:
            return f"{unit}{' ' * unit[-1].isalpha()}{text}"
        return f"{text}{' ' * (unit != '%')}{unit}"

    def heading(self, name: str, write: Callable[[str], str]) -> str:
        is_said = not self.unit or self.unit.casefold() in name.casefold()
        return write(name) if is_said else f"{write(name)} ({write(self.unit)})"

    @property
    def for_excel(self) -> str:
        decimals = f".{'0' * self.places}" * bool(self.places)
        return f"0{decimals}%" if self.is_fraction else f"#,##0{decimals}"


def style_of(value: ReportValue, records: Sequence[Record]) -> Style:
    numbers = [cell for one in records if isinstance(cell := one.get(value), Decimal)]
    places = max((-int(one.normalize().as_tuple().exponent) for one in numbers), default=0)
    if value.is_column and any(one.written(value).endswith("%") for one in records):
        return Style(min(max(places - 2, 0), 2), is_fraction=True)
    most = 3 if value.kind == "precise" else 2
    least = 2 if places > 0 and is_money(value) else 0
    return Style(min(max(places, least), most), value.unit.strip())


def styles_of(summary: Summary) -> dict[str, Style]:
    """By total."""
    return {total.id: _style(total, summary) for total in summary.plan.totals}


def _style(total: ReportTotal, summary: Summary) -> Style:
    if total.how == "count":
        return Style()
    if total.how == "percentage":
        return Style(1, is_fraction=True)
    own = style_of(summary.plan.values[total.of], summary.records)
    is_priced = bool(currency_in(own.unit))
    if total.how == "ratio":
        is_a_price = is_priced and not currency_in(summary.plan.values[total.over].unit)
        return Style(2, own.unit * is_a_price)
    least = (2 if is_priced else 1) if total.how == "mean" else 0
    return Style(max(own.places, least), own.unit, own.is_fraction)


def worded(name: str, *, begins: bool = True) -> str:
    """One of the recipe's own names, for an outline. It may stand inside a sentence."""
    return own_words(name) or plain(name if begins else in_a_sentence(name))


@cache
def own_words(name: str) -> str | None:
    """A number in a name, as in "Over 90 days", measures nothing. The ledger says whose it is."""
    if any(figures_in(name)) and any(map(str.isalpha, name)):
        return known(host.ask("figures.of_skill", words=name)).ref()
    return None
