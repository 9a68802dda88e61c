"""Which rows have each term, in sorted arrays that are added to and never rebuilt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
Scores = NDArray[np.float64]
Terms = tuple[Keys, Scores]
"""Terms by their hashes, and the weight of each."""

_PASSING = 0.3
"""About the weight of a word that is used once."""
_MOST_MERGED = 2_000_000
"""No addition costs more than sorting this many."""


@dataclass(frozen=True)
class _Segment:
    keys: Keys
    rows: NDArray[np.int32]
    weights: NDArray[np.float16]

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def joined(cls, parts: Sequence["_Segment"]) -> "_Segment":
        keys = np.concatenate([one.keys for one in parts])
        order = keys.argsort(kind="stable")
        rows = np.concatenate([one.rows for one in parts])
        return cls(keys[order], rows[order], np.concatenate([one.weights for one in parts])[order])

    def find(self, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.int32], NDArray[np.float16]]:
        """For each posting of these keys: which of them it is, its row and its weight."""
        starts = self.keys.searchsorted(keys)
        counts = self.keys.searchsorted(keys, "right") - starts
        which = np.repeat(np.arange(len(keys)), counts)
        places = np.arange(len(which)) + np.repeat(starts - counts.cumsum() + counts, counts)
        return which, self.rows[places], self.weights[places]


class Postings:
    """One thread may add while others score."""

    def __init__(self) -> None:
        self._segments: list[_Segment] = []

    def add(self, rows: Mapping[int, Terms]) -> None:
        parts = [
            _Segment(keys, np.full(len(keys), row, np.int32), weights.astype(np.float16))
            for row, (keys, weights) in rows.items()
        ]
        segments, size = list(self._segments), sum(map(len, parts))
        # Joining only those of a like size keeps them few, and each addition cheap on average.
        while segments and len(segments[-1]) <= min(2 * size, _MOST_MERGED - size):
            size += len(segments[-1])
            parts.insert(0, segments.pop())
        self._segments = [*segments, _Segment.joined(parts)] if parts else segments

    def scores(self, asked: Terms, rows: NDArray[np.intp]) -> Scores:
        """BM25 for each of these rows. How rare a term is depends on them alone."""
        keys, importance = asked
        if not (found := [segment.find(keys) for segment in self._segments]):
            return np.zeros(len(rows))
        which, where, weights = map(np.concatenate, zip(*found, strict=True))
        counts = np.zeros(max(rows.max(), where.max(initial=0)) + 1)
        counts[rows] = 1
        having = np.bincount(which, counts[where], len(keys))
        rarity = np.log1p((len(rows) - having + 0.5) / (having + 0.5))
        # A word for a subject is repeated wherever it is used. A passing word is not.
        stress = (np.bincount(which, counts[where] * weights, len(keys)) + _PASSING) / (having + 1)
        totals = np.bincount(where, (importance * rarity * stress)[which] * weights, len(counts))
        return totals[rows].astype(np.float64)
