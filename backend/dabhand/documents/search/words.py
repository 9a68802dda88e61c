"""Finding passages by the words in them, and in their files' names."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from sqlite3 import Connection

from dabhand.documents.search.passages import AMONG, Passages, listing
from dabhand.documents.search.terms import TOKENIZER, Term, indexed, phrase, terms_of
from dabhand.storage.database import threaded

_CANDIDATES = 300
_IN_NAME = 0.8
"""What a term is worth when only the file's name has it."""
_NAMES = f'CREATE VIRTUAL TABLE temp.names USING fts5(hash UNINDEXED, name, tokenize="{TOKENIZER}")'
# CROSS JOIN keeps SQLite from running the match once for each passage.
_MATCHING = f"""FROM words CROSS JOIN passages ON id = words.rowid
    WHERE words MATCH ? AND hash {AMONG}"""


@threaded
def by_words(passages: Passages, query: str, paths: Mapping[str, str]) -> dict[int, float]:
    """Passages of these files (by hash), scored up to 1 by how much of the query they hold."""
    if not (terms := terms_of(query)):
        return {}
    among = listing(paths)
    with passages.open() as db:
        named = _named(db, terms, paths)
        # BM25 knows nothing of order, so the whole query is one more term.
        any_term = " OR ".join([phrase(query), *(term.expression for term in terms)])
        best = f"SELECT id, hash, -bm25(words) {_MATCHING} ORDER BY 3 DESC LIMIT {_CANDIDATES}"
        found: list[tuple[int, str, float]] = db.execute(best, [any_term, among]).fetchall()
        found += _openings(db, named.keys() - {hash for _, hash, _ in found}, named)
        holders = {
            term: {id for (id,) in db.execute(f"SELECT id {_MATCHING}", [term.expression, among])}
            for term in terms
        }
        [(total,)] = db.execute(f"SELECT count(*) FROM passages WHERE hash {AMONG}", [among])
    # A rare term counts for more, and most of all one that no passage has.
    weights = {
        term: math.log(2 + total / (len(ids) + 1)) * (3 if term.is_code else 1)
        for term, ids in holders.items()
    }
    top = max((rank for _, _, rank in found), default=0) or 1

    def share(id: int, hash: str) -> float:
        held = (
            weight * (1 if id in holders[term] else _IN_NAME * (term in named.get(hash, ())))
            for term, weight in weights.items()
        )
        return sum(held) / sum(weights.values())

    return {id: share(id, hash) * (0.8 + 0.2 * rank / top) for id, hash, rank in found}


def _named(db: Connection, terms: list[Term], paths: Mapping[str, str]) -> dict[str, set[Term]]:
    """The terms in each file's name. Names are not kept, so that renaming costs nothing."""
    db.execute(_NAMES)
    names = ((hash, indexed(PurePosixPath(path).stem)) for hash, path in paths.items())
    db.executemany("INSERT INTO names VALUES (?, ?)", names)
    named = defaultdict(set)
    for term in terms:
        for (hash,) in db.execute("SELECT hash FROM names WHERE names MATCH ?", [term.expression]):
            named[hash].add(term)
    return named


def _openings(
    db: Connection, hashes: set[str], named: Mapping[str, set[Term]]
) -> list[tuple[int, str, float]]:
    """A file that is found by its name alone is shown by its first passage."""
    likeliest = sorted(hashes, key=lambda hash: (-len(named[hash]), hash))[:_CANDIDATES]
    query = f"SELECT min(id), hash, 0 FROM passages WHERE hash {AMONG} GROUP BY hash"
    return db.execute(query, [listing(likeliest)]).fetchall()
