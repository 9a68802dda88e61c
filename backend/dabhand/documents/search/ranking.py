"""One order for what words found and what meaning found."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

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
_ATTACHED = 0.1
"""A head start for the user's own uploads, which a question is most likely about."""
_SAME_FILE = 0.2
"""How alike two passages count as, merely for being in one file."""


@dataclass(frozen=True, eq=False)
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
    least = _FAINT * max((one.score for one in found), default=0)
    return list(islice(_varied(one for one in found if one.score >= least), most))


def _varied(found: Iterable[Found]) -> Iterator[Found]:
    """Best first, but one table in fifty weekly reports must not crowd out all else."""
    words = {one: set(re.findall(r"[^\W\d]+", one.passage.text)) for one in found}
    likeness = dict.fromkeys(words, 0.0)

    def worth(one: Found) -> float:
        return one.score * (1 - likeness[one] / 2) + _ATTACHED * (one.file.origin == "upload")

    while likeness:
        yield (best := max(likeness, key=worth))
        del likeness[best]
        for one, before in likeness.items():
            shared = len(words[one] & words[best]) / (len(words[one] | words[best]) or 1)
            likeness[one] = max(before, shared, _SAME_FILE * (one.file == best.file))


def _either(words: float, meaning: float) -> float:
    return 1 - (1 - _WORDS * words) * (1 - _MEANING * meaning)
