"""Text as terms: the words that carry meaning, each in the one spelling that its forms share."""

import calendar
import re
import unicodedata
from functools import lru_cache
from itertools import chain

from py_rust_stemmers import SnowballStemmer  # type: ignore[import-untyped]

from dabhand.documents.search.terms import indexed

_FILLER_WORDS = """a about above after again all also am an and any are as at be because been before
being below between both but by can could d did do does doing don during each few for from further
get give got had has have having he help her here hers him his how i if in into is it its just ll m
may me more most much my need no nor not now of on once only or other our over own please re s same
she should so some such t than that the their them then there these they this those through to too
under until us use ve very want was we were what when where which while who whom why will with would
you your"""
"""Not "off", "up" and the like, without which "time off" would be any time."""
FILLERS = frozenset(_FILLER_WORDS.split())
_PERIODS = {
    **dict.fromkeys(map(str.lower, (*calendar.month_name[1:], *calendar.month_abbr[1:])), "month"),
    **dict.fromkeys(("q1", "q2", "q3", "q4"), "quarter"),
}
_WORD = re.compile(r"[^\W_]{1,60}(?:#|\+\+)?")
_HUMP = re.compile(r"[A-Z]{2,}s$|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e[drs]?|ers|ing|ations?|ements?)$)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
_stem = SnowballStemmer("english").stem_word


def terms_of(text: str) -> list[str]:
    """In order, with repeats."""
    return list(chain.from_iterable(map(_terms_of_word, _words(text))))


def spellings(text: str) -> dict[str, str]:
    """For each term, the first word that gave it."""
    return {term: word for word in reversed(_words(text)) for term in _terms_of_word(word)}


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def _words(text: str) -> list[str]:
    return _WORD.findall(text if text.isascii() else unicodedata.normalize("NFC", text))


@lru_cache(maxsize=100_000)
def _terms_of_word(word: str) -> tuple[str, ...]:
    """`SalesReport` is itself and its two parts. Chinese and the like go character by character."""
    if not word.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFD", indexed(word)))
        return tuple(map(_stem, plain.split()))
    if word.lower() in FILLERS and word != "May":
        return ()
    humps = [hump.lower() for hump in _HUMP.findall(word)]
    parts = [hump for hump in humps if len(humps) > 1 and _is_word(hump)]
    return tuple(map(_term, (word.lower(), *parts)))


def _is_word(hump: str) -> bool:
    return len(hump) > 1 and hump.isalpha() and hump not in FILLERS


def _term(word: str) -> str:
    return _PERIODS.get(word) or str(_stem(_BRITISH.sub("z", word)))
