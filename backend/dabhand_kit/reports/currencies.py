"""Amounts in two currencies are never added together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from dabhand_kit.reading.numbers import CURRENCY
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reports.flags import flag_each
from dabhand_kit.reports.papers import paper_of
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.records import Record
from dabhand_kit.script import Flag
from dabhand_kit.wording import in_a_sentence

_CURRENCY = re.compile(rf"(?<![^\W\d]){CURRENCY}(?![^\W\d])")
_SIGNS = {"GBP": "£", "EUR": "€", "EURO": "€", "USD": "$", "US$": "$", "DOLLAR": "$", "JPY": "¥"}
OF_MONEY = frozenset(
    words(
        "amount cost price sales spend revenue net gross vat tax fee paid due value claimed "
        "takings income expense balance charge"
    )
)


@cache
def currency_in(text: str) -> str:
    return found[0] if (found := _CURRENCY.search(text)) else ""


def is_money(value: ReportValue) -> bool:
    """By its unit, or with none by its name."""
    return bool(currency_in(value.unit) if value.unit else OF_MONEY & {*words(value.name)})


def other_currencies(value: ReportValue, records: Sequence[Record]) -> Iterator[Flag]:
    is_priced = is_money(value) or words(value.name) == ("total",)
    units = {
        one: _signs(one.wording(value))[:1] or (_of_file(one.document.file) if is_priced else [])
        for one in records
        if one.get(value) is not None
    }
    seen = Counter(unit for each in units.values() for unit in each)
    usual = next(iter(_signs([value.unit]) or [unit for unit, _ in seen.most_common()]), "")
    yield from flag_each(
        [one for one, each in units.items() if {*each} - {usual}],
        [value],
        f"{in_a_sentence(value.name)} in another currency than {usual}",
        lambda one: ", ".join(sorted({*units[one]} - {usual})),
    )


@cache
def _of_file(file: str) -> list[str]:
    return _signs(sorted(paper_of(file).currencies))


def _signs(texts: Sequence[str]) -> list[str]:
    found = filter(None, map(currency_in, texts))
    return [_SIGNS.get(one.upper().removesuffix("S"), one) for one in found]
