"""The order of currencies and of suppliers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from invoices import Invoice


def currencies_of(invoices: Sequence[Invoice]) -> list[str]:
    """The commonest first."""
    counts = Counter(one.currency for one in invoices)
    return sorted(counts, key=lambda code: (-counts[code], code))


def ranked(invoices: Sequence[Invoice], currencies: list[str]) -> list[str]:
    """Suppliers by their first currency, and then by spend in it."""
    spend: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
    for one in invoices:
        spend[currencies.index(one.currency), one.supplier] += one.amounts.gross.value
    order = sorted(spend, key=lambda key: (key[0], -spend[key], key[1]))
    return [*dict.fromkeys(supplier for _, supplier in order)]
