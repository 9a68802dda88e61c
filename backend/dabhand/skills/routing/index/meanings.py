"""Scoring skills by meaning. Each has one vector, the sum of those of its passages."""

import heapq
from collections import deque
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from dabhand.models.embeddings import Encoder
from dabhand.skills.routing.index.postings import Scores
from dabhand.skills.routing.index.vector_file import Vector, VectorFile
from dabhand.skills.routing.profile import Profile
from dabhand.skills.routing.request import Request

_LOOKED_UP_AT_ONCE = 500
_EMBEDDED_AT_ONCE = 16


class Meanings:
    """Its calls block. One thread may `advance` while others add and score."""

    def __init__(self) -> None:
        self._new: deque[tuple[int, Profile]] = deque()
        self._unmade: list[tuple[int, int, str, int]] = []
        """A heap. Descriptions come first, and texts of one length together, to need no padding."""
        self._vectors: Vector = np.zeros((0, 0), np.float32)
        self._encoder: Encoder | None = None

    @property
    def backlog(self) -> int:
        return len(self._new) + len(self._unmade)

    def add(self, profiles: Mapping[int, Profile]) -> None:
        self._new.extend(profiles.items())

    def advance(self, encoder: Encoder, file: VectorFile) -> None:
        """A little of the backlog."""
        self._encoder = encoder
        if self._new:
            self._look_up(file)
            return
        batch = heapq.nsmallest(_EMBEDDED_AT_ONCE, self._unmade)
        texts = list({text: None for _, _, text, _ in batch})
        made = dict(zip(texts, np.array(encoder.encode(texts), np.float32), strict=True))
        file.write(made)
        for _, _, text, row in batch:
            self._take(row, made[text])
            heapq.heappop(self._unmade)

    def closeness(self, request: Request, rows: NDArray[np.intp]) -> Scores | None:
        """It is NaN for a row that has no vector yet."""
        encoder, vectors = self._encoder, self._vectors
        if not (encoder and len(vectors) and request.terms and encoder.understands(request.own)):
            return None
        # One at a time, since a batch is padded to its longest.
        made = [encoder.encode([text])[0] for text in {request.own, request.asked.own}]
        asked = np.sum(made, 0, np.float32)
        known = rows.clip(max=len(vectors) - 1)
        # Not `@`, whose threads go on spinning on every core long after they are done.
        cosines = np.einsum("ij,j->i", vectors, asked / np.linalg.norm(asked))[known]
        return np.where((rows == known) & (cosines != 0), encoder.closeness(cosines), np.nan)

    def _look_up(self, file: VectorFile) -> None:
        batch = [self._new[n] for n in range(min(len(self._new), _LOOKED_UP_AT_ONCE))]
        wanted = [(row, *pair) for row, one in batch for pair in enumerate(one.passages)]
        kept = file.read(text for _, _, text in wanted)
        for row, place, text in wanted:
            if text in kept:
                self._take(row, kept[text])
            else:
                heapq.heappush(self._unmade, (place, len(text), text, row))
        for _ in batch:
            self._new.popleft()

    def _take(self, row: int, vector: Vector) -> None:
        if row >= len(self._vectors):
            grown = np.zeros((row + row // 8 + 64, len(vector)), np.float32)
            grown[: len(self._vectors), : self._vectors.shape[1]] = self._vectors
            self._vectors = grown
        total = self._vectors[row] + vector
        self._vectors[row] = total / np.linalg.norm(total)
