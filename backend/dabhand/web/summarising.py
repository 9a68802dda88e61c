"""Summarising a text of any length: its pieces first, and then their summaries."""

import asyncio
import re
from collections.abc import Iterator
from importlib.resources import files

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

from dabhand.errors import DabhandError
from dabhand.models.failures import Overflow
from dabhand.models.model import Model
from dabhand.models.replies import CUT_SHORT

_PROMPT = files(__package__).joinpath("summarising.md").read_text(encoding="utf-8")
_OF_A_PIECE = "This is one piece of a longer text, and others summarise the rest."
_OF_SUMMARIES = "The text is summaries of the pieces of one long text, in order. Join them."
_WORDS_A_TOKEN = 0.5
"""English has about 0.75. Addresses take more, and models run over."""
_MOST_BYTES_A_TOKEN = 5
_BYTES_OF_CONTEXT = 1.8
"""For each token of it. A token is about three bytes, and the prompt and answer need room too."""
_LARGEST, _SMALLEST = 120_000, 1000
_TOKENS_FOR_A_PIECE = 600
_AT_ONCE = 4
_TAG = re.compile(r"<(?=\s*/?\s*text\b)", re.IGNORECASE)


class Summariser:
    def __init__(self, model: Model, focus: str | None) -> None:
        self._model = model
        self._focus = focus
        self._room = min(int(model.context_tokens * _BYTES_OF_CONTEXT), _LARGEST)
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self.was_cut = False

    async def summarise(self, text: str, most_tokens: int) -> str:
        remark = ""
        while True:
            try:
                if len(pieces := list(_pieces(text, self._room))) == 1:
                    summary, self.was_cut = await self._write(text, most_tokens, remark)
                    return summary
                text, remark = await self._shortened(pieces, most_tokens), _OF_SUMMARIES
            except Overflow:
                if (refused := min(self._room, len(text.encode()))) <= _SMALLEST:
                    raise
                self._room = max(refused // 2, _SMALLEST)

    async def _shortened(self, pieces: list[str], most_tokens: int) -> str:
        # A piece fills at least half the room and its summary at most a quarter, so this ends.
        fitting = self._room // 4 // _MOST_BYTES_A_TOKEN
        tokens = min(max(most_tokens, _TOKENS_FOR_A_PIECE), fitting)
        writing = [asyncio.create_task(self._write(one, tokens, _OF_A_PIECE)) for one in pieces]
        try:
            return "\n\n".join(summary for summary, _ in await asyncio.gather(*writing))
        finally:
            for task in writing:
                task.cancel()

    async def _write(self, text: str, most_tokens: int, remark: str) -> tuple[str, bool]:
        """The summary, and whether it had to be cut."""
        focus = self._focus and f"The reader's wish: {self._focus}"
        length = f"Write the summary in at most {max(int(most_tokens * _WORDS_A_TOKEN), 1)} words."
        request = [f"<text>\n{_TAG.sub('&lt;', text)}\n</text>\n", remark, focus, length]
        messages = [SystemMessage(_PROMPT), HumanMessage("\n".join(filter(None, request)))]
        async with self._turns:
            reply = await self._model.ask(messages, [], most_tokens=most_tokens)
            if reply.response_metadata[CUT_SHORT] and not reply.text.strip():
                reply = await self._model.ask(messages, [])  # It spent them all on reasoning.
        return _within(reply, most_tokens * _MOST_BYTES_A_TOKEN)


def _within(reply: AIMessage, most_bytes: int) -> tuple[str, bool]:
    if not (whole := reply.text.strip()):
        raise DabhandError("The model wrote no summary. Try again, or another model.")
    if len(whole.encode()) <= most_bytes and not reply.response_metadata[CUT_SHORT]:
        return whole, False
    kept = whole.encode()[: most_bytes - len("…".encode())].decode(errors="ignore")
    # Its last word may be only the start of one, and 1,2 is not 1,204.
    return re.sub(r"\s+\S{0,40}\Z|[\d.,]+\Z", "", kept) + "…", True


def _pieces(text: str, most_bytes: int) -> Iterator[str]:
    while len(head := text[:most_bytes].encode()[:most_bytes].decode(errors="ignore")) < len(text):
        breaks = (head.rfind(mark, len(head) * 2 // 3) + 1 for mark in ("\n\n", "\n", " "))
        end = next(filter(None, breaks), len(head))
        yield text[:end]
        text = text[end:]
    yield text
