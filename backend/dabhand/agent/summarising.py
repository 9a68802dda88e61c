"""Writing a summary of more than a model can read at once."""

from collections.abc import Sequence
from importlib.resources import files

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from dabhand.agent.sizes import BYTES_A_TOKEN, as_text
from dabhand.errors import DabhandError
from dabhand.models.failures import Overflow
from dabhand.models.model import Model

_LEAST_TOKENS = 500
_PROMPT = files(__package__).joinpath("summarising.md").read_text(encoding="utf-8")


async def summarise(model: Model, summary: str, messages: Sequence[BaseMessage], room: int) -> str:
    """Bring `summary` up to date with `messages`, a piece of about `room` tokens at a time."""
    rest = "\n\n".join(map(as_text, messages)).encode()
    while rest:
        piece = rest[: max(room, _LEAST_TOKENS) * BYTES_A_TOKEN].decode(errors="ignore")
        so_far = f"<summary_so_far>\n{summary}\n</summary_so_far>\n\n" if summary else ""
        request = f"{so_far}<conversation>\n{piece}\n</conversation>\n\nWrite the summary."
        try:
            reply = await model.ask([SystemMessage(_PROMPT), HumanMessage(request)], [])
        except Overflow:
            if room <= _LEAST_TOKENS:
                raise
            room //= 2
            continue
        if not (summary := reply.text.strip()):
            raise DabhandError(
                "This conversation is too long to go on without a summary, and the model wrote "
                "none. Try again, or start a new conversation."
            )
        rest = rest[len(piece.encode()) :]
    return summary
