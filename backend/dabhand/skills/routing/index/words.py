"""Scoring skills by their words: BM25 over weighted fields, with pairs of words for phrases.

Lengths are set against those of a usual skill and not the library's average, so a skill's weights
never depend on the others, and one skill is indexed alone.
"""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from dabhand.skills.routing.index.postings import Keys, Postings, Scores, Terms
from dabhand.skills.routing.profile import Profile
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.terms import terms_of


@dataclass(frozen=True)
class _Field:
    weight: float
    usual_length: int
    length_matters: float
    """BM25's b."""

    def terms(self, text: str) -> Terms:
        keys = _keys(terms_of(text))
        length = 1 + self.length_matters * (len(keys) / self.usual_length - 1)
        return keys, np.full(len(keys), self.weight / length)


_NAME = _Field(3, 3, 0.5)
_TRIGGERS = _Field(3, 12, 0.3)
_PURPOSE = _Field(2, 25, 0.3)
_INSTRUCTIONS = _Field(1, 550, 0.5)
_SATURATION = 2.0
"""BM25's k1."""
_HEAD_SHARE = 0.4
_FAIR_MATCH = 0.5
"""About what two rare words of a description score, over the logarithm of the library's size."""
_SENTENCE_SHARE = 0.25
_ASKED = 2
"""What a request asks counts this many times more, on top of all that it says."""


class Words:
    def __init__(self) -> None:
        self._heads = Postings()
        self._wholes = Postings()

    def add_heads(self, profiles: Mapping[int, Profile]) -> None:
        """Names, triggers and descriptions, which are quick to read."""
        self._heads.add({row: _saturated(_head(one)) for row, one in profiles.items()})

    def add_wholes(self, profiles: Mapping[int, Profile]) -> None:
        self._wholes.add({row: _saturated(_whole(one)) for row, one in profiles.items()})

    def scores(self, request: Request, rows: NDArray[np.intp], *, heads_only: bool) -> Scores:
        """From 0 to 1. A part is for the sentence that fits best, so rambling cannot drown it."""
        score = partial(self._scores, rows=rows, heads_only=heads_only)
        whole = score(request)
        if len(request.sentences) < 2:
            return _scaled(whole)
        best_sentence = np.max([score(one) for one in request.sentences], 0)
        together = _scaled((whole + _ASKED * score(request.asked)) / (1 + _ASKED))
        return together + _SENTENCE_SHARE * (_scaled(best_sentence) - together)

    def _scores(self, request: Request, rows: NDArray[np.intp], *, heads_only: bool) -> Scores:
        """Heads also count apart: a word in few descriptions tells, though many bodies have it."""
        keys, weights = _keys(request.terms), np.array([*request.terms.values()])
        scores = _HEAD_SHARE * self._heads.scores((keys, weights), rows)
        if heads_only:
            return scores
        pairs = _paired(*(_keys(pair[side] for pair in request.pairs) for side in (0, 1)))
        asked = np.concatenate([keys, pairs]), np.concatenate([weights, [*request.pairs.values()]])
        return scores + self._wholes.scores(asked, rows)


def _scaled(scores: Scores) -> Scores:
    """The best is 1, unless it is so slight a match that meaning should decide."""
    return scores / float(max(scores.max(), _FAIR_MATCH * np.log1p(len(scores))))


def _head(profile: Profile) -> list[Terms]:
    is_retitled = len({name.terms for name in profile.names}) > 1
    return [
        _NAME.terms(f"{profile.name} {profile.title}" if is_retitled else profile.name),
        _TRIGGERS.terms(" ".join(profile.triggers)),
        _PURPOSE.terms(profile.purpose),
    ]


def _whole(profile: Profile) -> list[Terms]:
    fields = [*_head(profile), _INSTRUCTIONS.terms(profile.instructions)]
    return [*fields, *((_paired(keys[:-1], keys[1:]), weights[1:]) for keys, weights in fields)]


def _saturated(fields: Iterable[Terms]) -> Terms:
    keys, weights = map(np.concatenate, zip(*fields, strict=True))
    distinct, which = np.unique(keys, return_inverse=True)
    counts = np.bincount(which, weights)
    return distinct, counts / (counts + _SATURATION)


def _paired(first: Keys, second: Keys) -> Keys:
    return first * np.uint32(0x9E3779B1) + second


def _keys(terms: Iterable[str]) -> Keys:
    return np.fromiter(map(_key, terms), np.uint32)


@lru_cache(maxsize=100_000)
def _key(term: str) -> int:
    return zlib.crc32(term.encode())
