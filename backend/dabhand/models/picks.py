"""Which model a person picked: for a conversation, and for those still to come."""

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session

from dabhand.accounts.caller import Caller
from dabhand.accounts.preferences import PreferenceRow
from dabhand.conversations.tables import ConversationRow, KeyedInConversation, own_conversation
from dabhand.models.lineup import Lineup
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row

_USUAL = "usual-model"


class PickRow(KeyedInConversation, Row):
    __tablename__ = "model_picks"

    model: Mapped[str]


class Picks:
    """A conversation with no row uses its owner's usual model, so a message writes nothing."""

    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def get(self, caller: Caller, lineup: Lineup, conversation: str | None) -> str | None:
        own = select(PickRow.model).join(ConversationRow)
        with self._db.read(caller.workspace) as session:
            picked = session.scalar(own.filter_by(id=conversation, user=caller.user))
            return picked if picked in lineup.endpoints else _usual(session, caller, lineup)

    @threaded
    def set(self, caller: Caller, lineup: Lineup, conversation: str | None, model: str) -> None:
        """Conversations that are under way keep the model that they have."""
        unpicked = select(ConversationRow.id).where(
            ConversationRow.user == caller.user,
            ConversationRow.head.is_not(None),
            ConversationRow.id.not_in(select(PickRow.conversation)),
        )
        with self._db.write(caller.workspace) as session:
            usual = _usual(session, caller, lineup)
            picks = dict.fromkeys(session.scalars(unpicked), usual)
            if conversation:
                picks[own_conversation(session, caller, conversation).id] = model
            for id, picked in picks.items():
                session.merge(PickRow(conversation=id, model=picked))
            session.merge(
                PreferenceRow(
                    workspace=caller.workspace, user=caller.user, name=_USUAL, value=model
                )
            )


def _usual(session: Session, caller: Caller, lineup: Lineup) -> str | None:
    saved = select(PreferenceRow.value).filter_by(user=caller.user, name=_USUAL)
    return lineup.first_of(session.scalar(saved))
