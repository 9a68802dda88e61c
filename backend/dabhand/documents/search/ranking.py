"""One order for what words found and what meaning found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from dabhand.conversations.files import File
from dabhand.documents.search.index import Index
from dabhand.documents.search.terms import terms_of
from dabhand.documents.search.words import by_words
from dabhand_kit.passages.cutting import Passage

_WORDS, _MEANING = 0.95, 0.8
"""How sure each can make us by itself."""
_SURE = 0.35
_FAINT = 0.25
"""A passage that scores under this share of the best one is left out."""
_REPEAT = 0.95
"""Each further passage of a file counts for a little less, so that other files are heard."""


@dataclass(frozen=True)
class Found:
    file: File
    passage: Passage
    score: float

    @property
    def is_weak(self) -> bool:
        return self.score < _SURE


async def best_passages(
    index: Index, query: str, files: Mapping[str, File], most: int
) -> list[Found]:
    """`files` are by hash. Scores are fused, not ranks: the best of a poor lot is still poor."""
    words = await by_words(index.passages, query, {hash: files[hash].path for hash in files})
    meanings = await index.meanings.find(query, files)
    if any(term.is_code for term in terms_of(query)):
        # To a model, INV-2041 and INV-2042 mean the same.
        meanings = {id: score / 3 for id, score in meanings.items()}
    found = [
        Found(files[hash], passage, _either(words.get(id, 0), meanings.get(id, 0)))
        for id, (hash, passage) in (await index.passages.get({*words, *meanings})).items()
    ]
    found.sort(key=lambda one: -one.score)
    taken: Counter[str] = Counter()

    def in_turn(one: Found) -> float:
        taken[one.file.path] += 1
        return -one.score * _REPEAT ** min(taken[one.file.path] - 1, 5)

    kept = [one for one in found if one.score >= found[0].score * _FAINT]
    return sorted(kept, key=in_turn)[:most]


def _either(words: float, meaning: float) -> float:
    return 1 - (1 - _WORDS * words) * (1 - _MEANING * meaning)
