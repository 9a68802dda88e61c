"""A conversation's messages. Each names its parent, so a chat can branch."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from dabhand.conversations.tables import MessageRow
from dabhand.errors import NotFound

_MESSAGES = (
    select(MessageRow).filter_by(conversation=bindparam("of")).order_by(MessageRow.created_at)
)


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    parent: str | None
    role: Literal["user", "assistant"]
    text: str
    attachments: list[str]
    run: str | None
    """The run that writes an assistant's message."""
    created_at: datetime
    versions: list[str] = []
    """It and the others of the same parent, oldest first."""
    transcript: list[dict[str, Any]] = Field(exclude=True)


class Tree:
    def __init__(self, messages: Sequence[Message]) -> None:
        self._children: defaultdict[str | None, list[str]] = defaultdict(list)
        for message in messages:
            self._children[message.parent].append(message.id)
        self.messages = {
            message.id: message.model_copy(update={"versions": self._children[message.parent]})
            for message in messages
        }
        """By id, oldest first."""

    @classmethod
    def read(cls, session: Session, conversation: str) -> "Tree":
        rows = session.scalars(_MESSAGES, {"of": conversation})
        return cls([Message.model_validate(row) for row in rows])

    def down_to(self, last: str | None) -> list[Message]:
        branch = []
        while last:
            branch.append(self.messages[last])
            last = branch[-1].parent
        return branch[::-1]

    def latest_under(self, message: str) -> str:
        """The end of the branch through `message` that was last added to."""
        if message not in self.messages:
            raise NotFound("This conversation has no such message.")
        under = [message]
        for id in under:
            under += self._children[id]
        ends = [self.messages[id] for id in under if not self._children[id]]
        return max(ends, key=lambda end: end.created_at).id
