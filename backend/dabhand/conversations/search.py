"""Finding conversations by the words of their titles and messages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import reduce
from operator import add

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Select, case, exists, select
from sqlalchemy.orm import Session

from dabhand.conversations.tables import ConversationRow, FoldedRow, MessageRow
from dabhand.text import folded
from dabhand.wording import without_citation_ids

_BEFORE, _AFTER = 24, 80


class Snippet(BaseModel):
    """Where in a message something was found."""

    message: str
    before: str
    found: str
    after: str


def make_findable(session: Session, message: MessageRow) -> None:
    text = folded(without_citation_ids(message.text))
    session.add(FoldedRow(conversation=message.conversation, message=message.id, text=text))


def words_of(query: str) -> list[str]:
    return list(dict.fromkeys(folded(query).split()))


def holding(
    session: Session, conversations: Select[ConversationRow], words: Sequence[str]
) -> list[ConversationRow]:
    """Those that have each word, in their title or on any branch."""
    found = [(row, folded(row.title)) for row in session.scalars(conversations)]
    ids = conversations.with_only_columns(ConversationRow.id)
    for word in words:
        says = exists().where(FoldedRow.conversation == ConversationRow.id, _says(word))
        said = set(session.scalars(ids.where(says))) if found else set()
        found = [(row, title) for row, title in found if word in title or row.id in said]
    return [row for row, _ in found]


def best_snippet(session: Session, conversation: str, words: Sequence[str]) -> Snippet | None:
    """From the latest message that has the whole phrase, or else the most of its words."""
    if not words:
        return None
    wanted = [" ".join(words), *words]
    fit = reduce(add, (case((_says(one), 1), else_=0) for one in wanted))
    best = session.execute(
        select(MessageRow.id, MessageRow.text)
        .join(FoldedRow, FoldedRow.message == MessageRow.id)
        .where(FoldedRow.conversation == conversation, fit > 0)
        .order_by(fit.desc(), MessageRow.created_at.desc())
        .limit(1)
    ).first()
    return _snippet(best.id, best.text, wanted) if best else None


def _says(word: str) -> ColumnElement[bool]:
    return FoldedRow.text.contains(word, autoescape=True)


def _snippet(message: str, text: str, wanted: Sequence[str]) -> Snippet | None:
    line = " ".join(without_citation_ids(text).replace("**", "").split())
    searched = folded(line)
    if (word := next((one for one in wanted if one in searched), None)) is None:
        return None

    # Folding changes lengths, as from ß to ss, so a place has to be found again in the original.
    def folded_length(end: int) -> int:
        return len(folded(line[:end]))

    at, places = searched.index(word), range(len(line) + 1)
    start = bisect_right(places, at, key=folded_length) - 1
    end = bisect_left(places, at + len(word), key=folded_length)
    return Snippet(
        message=message,
        before=line[:start] if start <= _BEFORE else f"…{line[start - _BEFORE : start]}",
        found=line[start:end],
        after=line[end : end + _AFTER],
    )
