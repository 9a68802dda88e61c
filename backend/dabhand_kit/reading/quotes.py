"""Finding a quote in a document, however its spaces, case and punctuation were retyped."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Value

_MOST_PLACES = 200
_MARGIN = 80


class _Folding(dict[int, str]):
    """A table for `str.translate`, so that folding a text is folding each of its characters."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isspace() or unicodedata.category(character) in ("Cf", "Mn"):
            return ""
        return unicodedata.normalize("NFD", character)[0].casefold()


_FOLDING = _Folding(
    {code: chr(code).lower().strip() for code in range(128)}
    | {ord(c): "'" for c in '‘’‚‛′`"“”„«»'}
    | {ord(c): "-" for c in "‐‑‒–—―−"}
    | {ord("|"): "", ord("…"): "..."}
)


@dataclass(frozen=True)
class Place:
    """Where a quote stands: `text[start:end]`, with the words around it that it may have cut."""

    locator: str
    text: str
    start: int
    end: int
    ocr: bool

    @property
    def quote(self) -> str:
        return self.text[self.start : self.end]

    def citing(self, value: str, *, rounded: bool = False) -> Value:
        return Value(value, self.locator, self.quote, self.ocr, rounded)


def folded(text: str) -> str:
    return text.translate(_FOLDING)


def places_of(quote: str, document: Document, line: int | None = None) -> Iterator[Place]:
    """The places that hold the quote, those that begin on `line` first."""
    needle = folded(quote)
    texts = [folded(each.text) for each in document.lines]
    starts = [0, *accumulate(map(len, texts))]
    haystack = "".join(texts)
    stretches = [(0, len(haystack))]
    if line is not None and 0 <= line < len(texts):
        stretches.insert(0, (starts[line], starts[line + 1] + len(needle) - 1))
    offsets: dict[int, list[int]] = {}

    def position(at: int) -> tuple[int, int]:
        index = bisect_right(starts, at) - 1
        if index not in offsets:
            offsets[index] = _offsets(document.lines[index].text)
        return index, offsets[index][at - starts[index]]

    for stretch in stretches:
        # Bounded in all, so that a long quote of a repetitive text costs no more than a short one.
        most = max(2, _MOST_PLACES * _MARGIN // (len(needle) + _MARGIN))
        for at in islice(_occurrences(needle, haystack, *stretch), most):
            yield _place(document, position(at), position(at + len(needle) - 1))


def spans_of(part: str, text: str) -> Iterator[tuple[int, int]]:
    """Where `part` stands in a short text, as forgivingly as a quote is found."""
    needle, haystack, offsets = folded(part), folded(text), _offsets(text)
    for at in _occurrences(needle, haystack, 0, len(haystack)):
        yield offsets[at], offsets[at + len(needle) - 1] + 1


def _occurrences(needle: str, haystack: str, start: int, end: int) -> Iterator[int]:
    while needle and (at := haystack.find(needle, start, end)) >= 0:
        yield at
        start = at + len(needle)


def _offsets(text: str) -> list[int]:
    """For each character of the folded text, the character of `text` that it came from."""
    return [at for at, character in enumerate(text) for _ in _FOLDING[ord(character)]]


def _place(document: Document, first: tuple[int, int], last: tuple[int, int]) -> Place:
    lines = document.lines[first[0] : last[0] + 1]
    texts = [line.text for line in lines]
    after = texts[-1][last[1] + 1 : last[1] + 1 + _MARGIN]
    before = texts[0][max(0, first[1] - _MARGIN) : first[1]]
    previous = document.lines[first[0] - 1].text if first[0] and not first[1] else ""
    if previous[-1:].isalpha():
        before = previous[-_MARGIN:] + "\n"  # A PDF may wrap between "about" and "1,200".
    if len(texts) == 1:
        quote = texts[0][first[1] : last[1] + 1]
    else:
        quote = "\n".join([texts[0][first[1] :], *texts[1:-1], texts[-1][: last[1] + 1]])
    start, ocr = len(before), any(line.ocr for line in lines)
    return Place(lines[0].locator, before + quote + after, start, start + len(quote), ocr)
