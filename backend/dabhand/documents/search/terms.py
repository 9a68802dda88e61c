"""Text and queries, spelled so that SQLite's word index can match them in any script."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise

TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"

_MOST_TERMS = 32
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul. Spaces do not part their words, so each
# character is indexed as one, and looked for along with its neighbour.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\U00020000-\U0003134f"
)
_SEAM = re.compile(rf"(?=[{_UNSPACED}])|(?<=[{_UNSPACED}])|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")
_RUN = re.compile(rf"([{_UNSPACED}]+)|([^\s{_UNSPACED}]+)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_OPTIONAL_MARKS = re.compile("[\u0591-\u05bd\u0640\u064b-\u0652\u0307\u00ad\ufe0f]")
_FILLERS = """a about all also am an and any anyone anything are as at be been but by can could d
did do does find for from had has have he her his how i if in into is it its ll m me mention
mentioned mentions my of on or our please re s said say says she should show so some t tell than
that the their them there these they this those to us ve was we were what when where which who
why will with would you your"""
_EMPTY = frozenset(_FILLERS.split())


@dataclass(frozen=True)
class Term:
    expression: str
    """In FTS5's syntax. It quotes only letters and digits, so a query cannot add to it."""
    is_code: bool = False


def indexed(text: str) -> str:
    return _SEAM.sub(" ", _folded(text))


def phrase(text: str) -> str:
    return '"' + " ".join(_words(indexed(text))) + '"'


def says_something(query: str) -> bool:
    return not _EMPTY.issuperset(_words(_folded(query)))


def terms_of(query: str) -> list[Term]:
    if not says_something(query):
        return [Term(phrase(query))] if _words(query) else []
    terms = []
    for unspaced, spaced in _RUN.findall(_folded(query)):
        if unspaced:
            pairs = [a + b for a, b in pairwise(unspaced)] or [unspaced]
            terms += [Term(phrase(pair)) for pair in pairs]
        for part in re.split(r"[,;]|['’]s\b", spaced):
            if any(letter.isdigit() for letter in part):
                terms.append(Term(phrase(part), _is_code(part)))
            else:
                terms += [Term(_inflected(word)) for word in _words(part) if word not in _EMPTY]
    return list(dict.fromkeys(terms))[:_MOST_TERMS]


def _is_code(word: str) -> bool:
    """INV-2041 or 88213, but not a year, Q3 or 2nd."""
    bare = "".join(_words(word))
    return len(bare) > (4 if bare.isdigit() else 3)


def _inflected(word: str) -> str:
    """SQLite stems English. In another alphabet, a long word may have any ending."""
    is_foreign = len(word) >= 5 and "LATIN" not in unicodedata.name(word[0], "")
    return f'"{word[: max(4, len(word) - 2)]}"*' if is_foreign else f'"{word}"'


def _folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _THOUSANDS.sub("", _OPTIONAL_MARKS.sub("", plain))


def _words(text: str) -> list[str]:
    runs = groupby(text, lambda letter: unicodedata.category(letter)[0] in "LNM")
    return ["".join(run) for is_word, run in runs if is_word]
