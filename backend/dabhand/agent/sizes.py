"""How much of a model's context a message takes, with no tokenizer to ask."""

import json

from langchain_core.messages import AIMessage, BaseMessage

BYTES_A_TOKEN = 3
"""English has about four. Figures, JSON and Chinese have about three."""

_SPEAKERS = {"human": "User", "ai": "Assistant", "tool": "Tool result"}


def tokens_in(text: str) -> int:
    return len(text.encode()) // BYTES_A_TOKEN + 1


def as_text(message: BaseMessage) -> str:
    """The same whether it comes from a checkpoint or from a stored transcript."""
    calls = message.tool_calls if isinstance(message, AIMessage) else []
    made = (f"\nCalls {c['name']} {json.dumps(c['args'], ensure_ascii=False)}" for c in calls)
    return f"{_SPEAKERS[message.type]}: {message.text}{''.join(made)}"
