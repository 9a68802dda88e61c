"""Telling whether some words name a field."""

import re
from collections.abc import Iterable
from functools import lru_cache

from dabhand_kit.reading.calendar_names import WEEKDAYS, unaccented
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.numbers import CURRENCY_CODES
from dabhand_kit.reading.rules.glossary import JOINING_WORDS, MEANINGS, stems_of

LONGEST_LABEL = 80

_PHRASES = {
    re.compile(written): meant
    for written, meant in {
        r"^\W{0,3}\d{1,2}[.)]\s|['’]s\b|\(s\)|[⁰¹²³⁴⁵⁶⁷⁸⁹]": " ",
        r"\bw[/.]e\b|\bweekending\b": "week end",
        r"\bw[/.][cb]\b|\bweek of\b": "week start",
        r"\b(?:year|quarter|month|week)[ -]to[ -]date\b|\bso far\b": "cumulative",
        r"\b(?:[wsnm]|wk|week) ?[-−]1\b|\bsame (?=week|period)|\brappel\b": "previous ",
        r"\bdates\b|\bdate range\b|\bcover(?:ing|ed|s)\b": "period",
        r"\bsemaine en cours\b": "this week",
        r"\bt/m\b|\btot en met\b": "to",
        r"\b(?:que|qui|che) (?:se )?(?=termin|finaliz)|^\W*of which\b": "",
        r"\bde-": "de",
        r"#|\bn[°º]": " number ",
        r"%": " percent ",
    }.items()
}
GRAMMAR = frozenset(["the", "of", "for", "in", "our", "this", "current"])
QUANTITY = frozenset(["total", "number", "count", "volume", "quantity", "overall", "all", "actual"])
_CURRENCIES = frozenset(CURRENCY_CODES.lower().split())
_NEUTRAL = {
    "number": QUANTITY
    | {"new", "received", "incoming", "inbound", "week", "weekly", "period", "during"}
    | {"grand", "sum", "reported", "recorded", "how", "many"}
    | _CURRENCIES,
    "date": {"date", "on", "report", "reporting", "range", *WEEKDAYS},
    "text": {"name"},
    "list": {"week", "weekly", "three", "five", "ten", *map(str, range(2, 21))},
}
_IDENTIFIER = re.compile(r"(?!total)[\w ]*[^\Ws] ?(?:\bnumber|\bno|\bnr|#)\W*", re.IGNORECASE)
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_WEEK_IN_CAPITALS = re.compile(r"\bW([EC])(?=[ :]*(?:\d|$))")
_CODE = re.compile(r"\b[A-Z]{2}\b")
_IDS = {"number", "id", "reference"}
_RATED = {"vat", "tax", "gst", "discount"}
_RATES = {"rate", "percent", "percentage"}
_RATE = re.compile(r"(?:\b(?:at|à|al|zzgl\.?|plus) )?\d\d?(?:[.,]\d+)? ?%", re.IGNORECASE)
_SPAN = frozenset(["week", "period", "month", "quarter"])


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """In English, in lower case and the singular, with short forms written out."""
    text = _WEEK_IN_CAPITALS.sub(r"w/\1", text)
    codes = [] if text.isupper() else [code.lower() for code in _CODE.findall(text)]
    text = unaccented(_CAMEL_CASE.sub(" ", text).casefold())
    for written, meant in _PHRASES.items():
        text = written.sub(meant, text)
    found = re.findall(r"[^\W_]+", text)
    is_foreign = any(len(x) > 3 and x in MEANINGS and x not in JOINING_WORDS for x in found)
    codes = [*codes, *([] if is_foreign else found[:1] + found[-1:])]
    kept = JOINING_WORDS.intersection(codes)
    return tuple(meant for word in found for meant in ((word,) if word in kept else _meaning(word)))


def _meaning(word: str) -> tuple[str, ...]:
    singular = _singular(word)
    return MEANINGS.get(word) or MEANINGS.get(singular) or (singular,)


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-2] if word.endswith(("sses", "xes", "ches")) else word[:-1]
    return word


class Labels:
    """All that a field may be called."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.spoken = field.spoken
        self.phrases = [phrase for x in (field.name, *field.labels) if (phrase := words(x))]
        self.vocabulary = frozenset(word for phrase in self.phrases for word in phrase)
        neutral = GRAMMAR | _NEUTRAL[field.type]
        self._forms = [
            (needed, needed | _around(needed, neutral)) for needed in map(frozenset, self.phrases)
        ]
        name = frozenset(words(field.name))
        self.is_an_id = field.type == "text" and not name.isdisjoint(_IDS)
        self.has_a_rate = field.type == "number" and bool(name & _RATED) and not name & _RATES
        """An amount whose label may give its rate, as "VAT 20%" does."""
        self._hint = re.compile("|".join(sorted({_hint(phrase) for phrase in self.phrases})))

    def may_be_in(self, text: str) -> bool:
        """A quick test that passes over most of a large document."""
        return bool(self._hint.search(unaccented(text.casefold())))

    def match(self, text: str) -> bool:
        """Whether the text is one of the labels, in any order, with only neutral words added."""
        if not text or len(text) > LONGEST_LABEL:
            return False
        if not self.may_be_in(text) or self._is_an_identifier(text):
            return False
        found = frozenset(words(_RATE.sub(" ", text) if self.has_a_rate else text))
        return any(needed <= found <= allowed for needed, allowed in self._forms)

    def _is_an_identifier(self, text: str) -> bool:
        """As "Order no." is, though "No. of orders" is a count."""
        is_a_count = self.field.type == "number" and "number" not in self.vocabulary
        return is_a_count and bool(_IDENTIFIER.fullmatch(text))

    def occur_in(self, text: str) -> bool:
        if not self.may_be_in(text):
            return False
        joined = f" {' '.join(words(text))} "
        return any(f" {' '.join(x)} " in joined for x in self.phrases if not names_a_span(x))


def _around(needed: frozenset[str], neutral: frozenset[str]) -> frozenset[str]:
    """The words that may be added: "Total" labels an amount, but "Total received" does not."""
    if needed <= neutral:
        return GRAMMAR | _CURRENCIES
    return neutral - {"received", "new"} if needed <= neutral | {"amount"} else neutral


@lru_cache(maxsize=256)
def labels_of(field: Field) -> Labels:
    return Labels(field)


def _hint(phrase: tuple[str, ...]) -> str:
    """A pattern that every spelling of one of the phrase's words begins with."""
    rewritten = {"number", "percent", "cumulative", "week", "end", "start", "hour", "to"}
    if "period" in phrase:
        return "|".join([*sorted(stems_of("period")), "dates|range|cover"])
    if stable := [word for word in phrase if word not in rewritten]:
        return "|".join(map(re.escape, sorted(stems_of(max(stable, key=len)))))
    return (
        "|".join([*sorted(stems_of("week")), r"\bw[/.]|\bw[ec]\b[ :]*(?:\d|$)"])
        if "week" in phrase
        else ""
    )


def names_a_span(label: Iterable[str]) -> bool:
    """As "Period" does and "Period ending" does not: one day after it could be either end."""
    telling = set(label) - GRAMMAR - _NEUTRAL["date"]
    return bool(telling) and telling <= _SPAN


def is_label(text: str, among: Iterable[Labels]) -> bool:
    return any(labels.match(text) for labels in among)
