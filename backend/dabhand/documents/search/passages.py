"""The passages of each file that has been read, kept by its content's hash, in SQLite."""

import json
import re
import sqlite3
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path

from dabhand.documents.search.terms import TOKENIZER, indexed
from dabhand.storage.database import threaded
from dabhand_kit.passages.cutting import Passage

AMONG = "IN (SELECT value FROM json_each(?))"
"""SQL that takes a list of any length, as `listing` writes it."""

_VERSION = 2
"""Raise it when files would be read, cut or spelled differently, and all are read again."""
_SCHEMA = f"""
BEGIN;
CREATE TABLE edition (id TEXT);
CREATE TABLE files (hash TEXT PRIMARY KEY, problem TEXT);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT, place TEXT, text TEXT, context TEXT,
    is_embedded INTEGER  -- NULL for one that is not to be
);
CREATE INDEX by_hash ON passages (hash);
CREATE INDEX by_state ON passages (is_embedded, hash);
CREATE VIRTUAL TABLE words USING fts5(text, tokenize="{TOKENIZER}");
"""
_MOST_EMBEDDED = 2000
"""Of one file's passages. A long export would otherwise hold up every other file."""
_FEWEST_LETTERS = 12


def listing(values: Collection[str] | Collection[int]) -> str:
    return json.dumps(list(values))


class Passages:
    def __init__(self, file: Path) -> None:
        self._file = file

    @cached_property
    def edition(self) -> str:
        """Changes when the file is made anew, since passages then get other ids."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with self.open() as db:
                if db.execute("PRAGMA user_version").fetchone() == (_VERSION,):
                    # It may have been installed since.
                    db.execute("DELETE FROM files WHERE problem LIKE '%the `ocr` extra%'")
                    return str(db.execute("SELECT id FROM edition").fetchone()[0])
        except sqlite3.DatabaseError:
            pass  # It is damaged, and holds nothing that cannot be read again.
        for file in self._file.parent.glob(f"{self._file.name}*"):
            file.unlink()
        with self.open() as db:
            db.executescript(f"PRAGMA journal_mode=WAL; {_SCHEMA}")
            db.execute("INSERT INTO edition VALUES (?)", [edition := uuid.uuid4().hex])
            db.execute(f"PRAGMA user_version={_VERSION}")
        return edition

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._file, timeout=60)) as db, db:
            db.execute("PRAGMA synchronous=NORMAL")
            yield db

    @threaded
    def files(self) -> dict[str, str | None]:
        """Each hash that has been read, with why it cannot be searched, or not all of it."""
        with self.open() as db:
            return dict(db.execute("SELECT hash, problem FROM files"))

    @threaded
    def add(self, hash: str, passages: Sequence[Passage], problem: str | None) -> None:
        spelled = [indexed(passage.text) for passage in passages]
        worthy = _worth_embedding(passages)
        with self.open() as db:
            added = db.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", [hash, problem])
            if not added.rowcount:
                return  # A copy of it was read meanwhile.
            for passage, words in zip(passages, spelled, strict=True):
                state = 0 if passage in worthy else None
                row = [hash, passage.place, passage.text, passage.context, state]
                id = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
                db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [id, words])

    @threaded
    def remove(self, hashes: Collection[str]) -> None:
        with self.open() as db:
            for statement in (
                f"DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE hash {AMONG})",
                f"DELETE FROM passages WHERE hash {AMONG}",
                f"DELETE FROM files WHERE hash {AMONG}",
            ):
                db.execute(statement, [listing(hashes)])

    @threaded
    def get(self, ids: Collection[int]) -> dict[int, tuple[str, Passage]]:
        """Each with its file's hash."""
        query = f"SELECT id, hash, place, text, context FROM passages WHERE id {AMONG}"
        with self.open() as db:
            rows = db.execute(query, [listing(ids)])
            return {id: (hash, Passage(*rest)) for id, hash, *rest in rows}

    @threaded
    def files_with(self, *, vectors: bool) -> set[str]:
        """Those with a passage that has its vector, or with one that waits for it."""
        query = "SELECT DISTINCT hash FROM passages WHERE is_embedded = ?"
        with self.open() as db:
            return {hash for (hash,) in db.execute(query, [vectors])}

    @threaded
    def next_to_embed(self, first: Collection[str], most: int) -> list[int]:
        query = "SELECT id FROM passages WHERE is_embedded = 0"
        with self.open() as db:
            rows = list(db.execute(f"{query} AND hash {AMONG} LIMIT ?", [listing(first), most]))
            return [id for (id,) in rows or db.execute(f"{query} LIMIT ?", [most])]

    @threaded
    def mark_embedded(self, ids: Collection[int]) -> None:
        with self.open() as db:
            db.execute(f"UPDATE passages SET is_embedded = 1 WHERE id {AMONG}", [listing(ids)])

    def mark_none_embedded(self) -> None:
        with self.open() as db:
            db.execute("UPDATE passages SET is_embedded = 0 WHERE is_embedded")


def _worth_embedding(passages: Sequence[Passage]) -> set[Passage]:
    """Of those that differ only in their numbers or order, as an export's rows do, the first."""
    firsts: dict[frozenset[str], Passage] = {}
    for passage in filter(_has_meaning, passages):
        firsts.setdefault(frozenset(re.findall(r"[^\W\d]+", passage.text)), passage)
    return set(islice(firsts.values(), _MOST_EMBEDDED))


def _has_meaning(passage: Passage) -> bool:
    """A stray word or a block of numbers is a little like everything."""
    letters = sum(map(str.isalpha, passage.text))
    return letters >= max(_FEWEST_LETTERS, len(passage.text) / 4)
