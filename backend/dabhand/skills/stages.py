"""Test chats. In each, one copy of a skill stands in for its name, or that name is absent."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import JSON, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.service import Conversations
from dabhand.conversations.tables import ConversationRow, KeyedInConversation
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.grants import Grants
from dabhand.skills.library.published import InLibrary, Published
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row


class StageRow(KeyedInConversation, Row):
    __tablename__ = "test_chats"

    name: Mapped[str]
    digest: Mapped[str | None]
    grants: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


@dataclass(frozen=True, eq=False)
class Stage:
    user: str
    name: str
    found: InLibrary | None
    grants: Grants | None


class Stages:
    def __init__(
        self, database: Database, conversations: Conversations, copies: Copies, published: Published
    ) -> None:
        self._db = database
        self._conversations = conversations
        self._copies = copies
        self._published = published
        # A conversation is a test chat from its start or never, so the answer cannot change.
        self._known = lru_cache(maxsize=1024)(self._read)

    async def open(
        self, caller: Caller, name: str, copy: SnapshotRow | None, grants: Grants | None
    ) -> str:
        """With no `grants`, the copy needs the same approval as in any other chat."""
        row = StageRow(
            conversation=(await self._conversations.for_a_trial(caller)).id,
            name=name,
            digest=copy.digest if copy else None,
            grants=grants.model_dump(mode="json") if grants else None,
        )
        await self._keep(caller.workspace, row, copy)
        return row.conversation

    def of(self, caller: Caller, conversation: str | None) -> Stage | None:
        """It blocks."""
        stage = self._known(caller.workspace, conversation) if conversation else None
        return stage if stage and stage.user == caller.user else None

    @threaded
    def _keep(self, workspace: str, row: StageRow, copy: SnapshotRow | None) -> None:
        with self._db.write(workspace) as session:
            if copy:
                copy.workspace = workspace
                session.merge(copy)
            session.add(row)

    def _read(self, workspace: str, conversation: str) -> Stage | None:
        with self._db.read(workspace) as session:
            if not (row := session.scalar(select(StageRow).filter_by(conversation=conversation))):
                return None
            user = session.get_one(ConversationRow, conversation).user
            copy = session.get(SnapshotRow, (workspace, row.digest)) if row.digest else None
        grants = None if row.grants is None else Grants.model_validate(row.grants)
        if not copy:
            return Stage(user, row.name, None, grants)
        in_force = grants
        if copy.is_imported and not grants:
            in_force = self._published.grants_of(workspace, copy) or Grants()
        snapshot = self._copies.open(copy, in_force)
        return Stage(user, row.name, InLibrary(snapshot.skill, copy, snapshot.contents), grants)
