"""What a run's work knows about the run, and how it reports to it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from ag_ui.core import (
    ActivitySnapshotEvent,
    BaseEvent,
    TextMessageContentEvent,
    TextMessageEndEvent,
    TextMessageStartEvent,
)

from dabhand.accounts.caller import Caller
from dabhand.runs.schemas import ReviewItem
from dabhand.runs.store import RunStore


@dataclass(frozen=True)
class RunContext:
    id: str
    caller: Caller
    conversation: str
    today: date
    """Fixed when the run starts, in the user's time zone, so that it holds after a restart."""
    time_zone: str
    emit: Callable[[BaseEvent], None]
    _store: RunStore
    will_resume: Callable[[], bool] = lambda: False
    """Whether work that is being cut off will be started again, as it is after a restart."""
    use_model: bool = True

    def say(self, text: str) -> None:
        """Put a whole passage in the reply."""
        passage = f"{self.id}.said"
        self.emit(TextMessageStartEvent(message_id=passage, role="assistant"))
        self.emit(TextMessageContentEvent(message_id=passage, delta=text))
        self.emit(TextMessageEndEvent(message_id=passage))

    def show(self, kind: str, key: str, content: dict[str, Any]) -> None:
        """Put a card in the reply. A later one of the same kind and key replaces it."""
        self.emit(
            ActivitySnapshotEvent(message_id=f"{kind}:{key}", activity_type=kind, content=content)
        )

    async def set_review(
        self, by: str, items: Sequence[ReviewItem], cleared: Collection[str] = ()
    ) -> None:
        """Replace what `by` has sent to review, and what anyone has said of the `cleared` files."""
        await self._store.set_review(self.caller.workspace, self.id, by, items, cleared)

    async def count_tokens(self, sent: int, received: int, cached: int = 0) -> None:
        await self._store.count_tokens(self.caller.workspace, self.id, sent, received, cached)
