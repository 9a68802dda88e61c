"""Which currency an invoice is in."""

import re

_CODES = (
    "AED AUD BGN BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS INR ISK JPY KES KRW MXN NGN NOK NZD "
    "PLN RON SAR SEK SGD THB TRY UAH USD ZAR"
)
_SIGNS = {
    "US$": "USD",
    "CA$": "CAD",
    "C$": "CAD",
    "AU$": "AUD",
    "A$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "S$": "SGD",
    "R$": "BRL",
    "£": "GBP",
    "€": "EUR",
    "₹": "INR",
    "zł": "PLN",
    "Kč": "CZK",
    "Euro": "EUR",
    "Euros": "EUR",
    "euros": "EUR",
    "Sterling": "GBP",
}
_SHARED = {
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"},
    "kr": {"SEK", "NOK", "DKK", "ISK"},
    "¥": {"JPY", "CNY"},
}
_WRITTEN = re.compile(
    "|".join(
        r"(?<![^\W\d])" * one[0].isalpha() + re.escape(one) + r"(?![^\W\d])" * one[-1].isalpha()
        for one in [*_CODES.split(), *_SIGNS, *_SHARED]
    )
)
_NOT_AMERICAN = re.compile(r"\b(?:GST|HST|ABN|IVA|Canada|Australia|New Zealand|Singapore)\b")


def currency_of(stated: str, total: str, text: str) -> str | None:
    """From its label, its total's quote or its `text`. "" if none is shown, None if unclear."""
    if re.fullmatch("[A-Za-z]{3}", stated):
        return stated.upper()
    for words in (stated, total, text):
        if found := {_settled(one, text) for one in _WRITTEN.findall(words)}:
            return found.pop() if len(found) == 1 else None
    return ""


def _settled(written: str, text: str) -> str | None:
    if written not in _SHARED:
        return _SIGNS.get(written, written)
    named = _SHARED[written] & {_SIGNS.get(one, one) for one in _WRITTEN.findall(text)}
    if not named and written == "$" and not _NOT_AMERICAN.search(text):
        return "USD"
    return named.pop() if len(named) == 1 else None
