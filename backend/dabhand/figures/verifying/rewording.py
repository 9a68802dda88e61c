"""Following figures through sentences that were reworded.

A number is taken for the figure of the same value, unless the words next to it are clearly those
that stood next to another.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise, takewhile

from dabhand.figures.verifying.tokens import Token

_Words = dict[str, float]
"""Each word near a number, weighted by how surely it says what the number is."""

_PIECE = re.compile(r"[^\W\d_]+|\d|[,;.()\t–—|]")
_SENTENCE_END = re.compile(r"[.!?]\s")
_BREAKS = frozenset(("and", "but", "while", "with", "which", "whereas", "against", *",;.()\t–—|"))
_DIRECTIONS = frozenset(("from", "to", "by", "of", "than", "over"))
_FILLERS = _DIRECTIONS | {"the", "was", "were", "are", "has", "had", "have", "for", "there", "per"}
_AFTER, _BEFORE, _IN_SENTENCE = 1.0, 0.6, 0.1
_SWAPPED, _SAME_PLACE, _ANOTHERS_PLACE = 0.2, 0.5, 0.8
_REACH = 300
_MOST_ALIKE = 200


def follow(before: Sequence[Token], after: Sequence[Token]) -> dict[Token, Token]:
    """For a token of `after`, the figure of `before` whose place it has."""
    if not (before and after):
        return {}
    near = _Nearness(before, after)
    by_size = defaultdict(list)
    for was in before:
        by_size[was.size].append(was)
    pairs = near.best(
        (now, was)
        for now in after
        for was in by_size[now.size][:_MOST_ALIKE]
        if now.number.is_figure or near.of(now, was) >= _SAME_PLACE
    )
    _undo_swaps(pairs, near)
    free = set(before) - set(pairs.values())
    return pairs | near.best(
        (now, was)
        for now in after
        if now not in pairs
        for was in near.rivals(now)
        if was in free
        and near.of(now, was) >= _SAME_PLACE
        and now.number.is_figure == was.number.is_figure
    )


def _undo_swaps(pairs: dict[Token, Token], near: "_Nearness") -> None:
    holders = {was: now for now, was in pairs.items()}
    for now in [token for token in pairs if token.number.is_figure]:
        for rival in near.rivals(now):
            own, other = pairs[now], holders.get(rival)
            gain = near.of(now, rival) - near.of(now, own)
            if other is None and gain > _ANOTHERS_PLACE:
                pairs[now], holders[rival] = rival, holders.pop(own)
            elif other and min(gain, near.of(other, own) - near.of(other, rival)) > _SWAPPED:
                pairs[now], pairs[other], holders[rival], holders[own] = rival, own, now, other


class _Nearness:
    def __init__(self, before: Sequence[Token], after: Sequence[Token]) -> None:
        self._words = {token: _words(token) for token in (*before, *after)}
        self._having = defaultdict(list)
        for was in before:
            for word, weight in self._words[was].items():
                if weight > _IN_SENTENCE:
                    self._having[word].append(was)

    def of(self, now: Token, was: Token) -> float:
        theirs = self._words[was]
        return sum(min(weight, theirs.get(word, 0)) for word, weight in self._words[now].items())

    def rivals(self, now: Token) -> list[Token]:
        """The figures whose words are most like its own."""
        sharing = (self._having.get(word, []) for word in self._words[now])
        found = dict.fromkeys(was for some in sharing if len(some) <= _MOST_ALIKE for was in some)
        return nlargest(8, found, key=lambda was: self.of(now, was))

    def best(self, possible: Iterable[tuple[Token, Token]]) -> dict[Token, Token]:
        pairs, taken = {}, set()
        for now, was in sorted(possible, key=lambda pair: -self.of(*pair)):
            if now not in pairs and was not in taken:
                pairs[now] = was
                taken.add(was)
        return pairs


def _words(token: Token) -> _Words:
    passage, number = token.passage, token.number
    left = _SENTENCE_END.split(passage.text[max(number.start - _REACH, 0) : number.start])[-1]
    right = _SENTENCE_END.split(passage.text[number.end : number.end + _REACH])[0]
    before, after = _PIECE.findall(left.casefold())[::-1], _PIECE.findall(right.casefold())
    words = dict.fromkeys(_stems([*before, *after]), _IN_SENTENCE)
    # The word that follows another number is that number's.
    before = [piece for piece, earlier in pairwise([*before, ""]) if not _is_unit(piece, earlier)]
    for pieces, first in ((before, _BEFORE), (after, _AFTER)):
        clause = takewhile(lambda piece: piece not in _BREAKS and not piece.isdigit(), pieces)
        for distance, stem in enumerate(_stems(clause)):
            words[stem] = max(words[stem], first / 2**distance)
    if before and before[0] in _DIRECTIONS:
        words[f"{before[0]} →"] = _BEFORE
    for label in (*passage.row, passage.column):
        words |= dict.fromkeys(_stems(_PIECE.findall(label.casefold())), _BEFORE)
        words |= {f"{label.casefold()} ↓": _BEFORE} if label else {}
    return words


def _is_unit(piece: str, earlier: str) -> bool:
    return earlier.isdigit() and piece.isalpha() and piece not in _BREAKS | _DIRECTIONS


def _stems(pieces: Iterable[str]) -> Iterator[str]:
    return (p[:5] for p in pieces if len(p) > 2 and p not in _FILLERS and p not in _BREAKS)
