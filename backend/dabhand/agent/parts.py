"""What the agent is built from. It is apart from the graph, which is imported late."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from dabhand.accounts.caller import Caller
from dabhand.agent.summaries import Summaries
from dabhand.conversations.files import ConversationFiles
from dabhand.documents.pictures import Pictures
from dabhand.figures.handing.answer_checks import AnswerChecks
from dabhand.figures.ledger.service import Ledger
from dabhand.storage.blobs import Blobs
from dabhand.tools.gate import Gate


@dataclass(frozen=True)
class Parts:
    gate: Gate
    ledger: Ledger
    answer_checks: AnswerChecks
    summaries: Summaries
    files: ConversationFiles
    pictures: Pictures
    blobs: Blobs
    briefing: Callable[[Caller], Awaitable[str]]
    """What the prompt says of learning, and what has been learned."""
    checkpoints: Path
    most_steps: int
    most_tokens: int
