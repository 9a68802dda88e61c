"""What the chat says, and the totals that a workflow gives."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit import figures
from dabhand_kit.figures import Figure
from invoices import Invoice, called
from names import named, spoken
from period import Period
from ranking import currencies_of, ranked
from sorting import Sorted

_MOST_NAMED = 3


@dataclass(frozen=True)
class Total:
    currency: str
    invoices: Figure
    spend: Figure

    @classmethod
    def of(cls, invoices: Sequence[Invoice], whose: str = "") -> "Total":
        currency, amounts = invoices[0].currency, [one.amounts.gross for one in invoices]
        which = f" in {currency}" * bool(currency) + f" with {whose}" * bool(whose)
        count = figures.count(amounts).named(f"{named.count}{which}")
        return cls(currency, count, figures.total(amounts).named(f"{named.spend}{which}"))

    def __str__(self) -> str:
        return f"{self.currency} {self.spend:,.2f}".strip()


def totals_of(invoices: Sequence[Invoice]) -> list[Total]:
    codes = currencies_of(invoices)
    return [Total.of([one for one in invoices if one.currency == code]) for code in codes]


def message(found: Sorted, totals: list[Total], period: Period) -> str:
    invoices, main = found.invoices, totals[0].currency
    amounts = _listed([f"**{total}**" for total in totals])
    credits = " and after credit notes" * any(one.is_credit for one in invoices)
    first = (
        f"{_plain(named.spend)} for {period}, with {_plain(spoken.vat)}{credits}, was {amounts}."
    )
    if len(totals) > 1:
        first += " Currencies are kept apart."
    top, *others = ranked(invoices, [total.currency for total in totals])
    if others:
        theirs = [one for one in invoices if (one.supplier, one.currency) == (top, main)]
        among = f" in {main}" * (len(totals) > 1)
        first += f" The largest {_plain(spoken.supplier)}{among} was {_plain(top)}, "
        first += f"with {Total.of(theirs, top)}."
    files = defaultdict(list)
    for document, why in found.not_counted:
        files[why].append(_plain(called(document)))
    lines = [f"- {why}: {_listed(_first_of(names))}" for why, names in files.items()]
    return first + "\n\nThese files were not counted:\n\n" * bool(lines) + "\n".join(lines)


def _first_of(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "others"]


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _plain(text: str) -> str:
    """A name from a file is neither Markdown nor a reference."""
    return re.sub(r"([][\\`*<>{}]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", text)
