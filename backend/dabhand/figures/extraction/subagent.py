"""A subagent: one model, one document, and nothing that it says is taken without a check."""

import asyncio
import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from dabhand.figures.extraction.claims import Checked, check_claims
from dabhand.figures.extraction.findings import Findings, Slip
from dabhand.figures.extraction.form import claims_schema
from dabhand.figures.extraction.merging import merged
from dabhand.figures.extraction.pieces import SMALLEST, Piece, Pieces
from dabhand.models.failures import Overflow
from dabhand.models.model import Model, ToolSpec
from dabhand.models.replies import CUT_SHORT
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field

_PROMPT = files(__package__).joinpath("subagent.md").read_text(encoding="utf-8")
_TOOL = "record_values"
_NO_CALL = f"Answer with one call of `{_TOOL}`, whose arguments are valid JSON."
_A_PIECE = (
    "This is one piece of a long document, and […] stands for the rest, which others read. "
    "Leave out what this piece does not give, with no doubt about it."
)
_BYTES_OF_CONTEXT = 1.8
"""For each token of it. A token is about three bytes, and the answer and a retry need room too."""
_LARGEST = 120_000
"""Models overlook things in more, even those that can take it."""
_MOST_PIECES = 200
_MOST_FAULTS = 20


class TooLong(Exception):
    """Even in pieces."""


class Subagent:
    def __init__(self, model: Model, document: Document, fields: Sequence[Field]) -> None:
        self._model = model
        self._document = document
        self._fields = fields
        self._tool = ToolSpec(_TOOL, "Record what the document states.", claims_schema(fields))

    async def read(self, has_several: bool) -> list[Findings]:
        """The document's records. `has_several` is what the rules made of it."""
        pieces = await asyncio.to_thread(Pieces, self._document)
        fixed = len(_PROMPT) + len(json.dumps(self._tool.parameters))
        room = int(self._model.context_tokens * _BYTES_OF_CONTEXT) - fixed
        start, most, found = 0, max(SMALLEST, min(room, _LARGEST)), []
        while start < pieces.end:
            if pieces.size > most * _MOST_PIECES:
                raise TooLong
            piece = pieces.at(start, most)
            try:
                found.append(await self._read(piece))
                start = piece.end
            except Overflow:
                if (refused := min(most, len(piece.text.encode()))) <= SMALLEST:
                    raise TooLong from None
                most = max(refused // 2, SMALLEST)
        return merged(found, self._fields, has_several)

    async def _read(self, piece: Piece) -> list[Findings]:
        """A claim that fails its check gets one more try, with the reason, and is then a doubt."""
        name = json.dumps(self._document.name, ensure_ascii=False)
        text = f"<document name={name}>\n{piece.text}\n</document>"
        messages = [
            SystemMessage(_PROMPT),
            HumanMessage(text if piece.is_whole else f"{text}\n{_A_PIECE}"),
        ]
        reply, first = await self._ask(messages)
        if first and not any(record.faults for record in first):
            return [record.findings for record in first]
        _, second = await self._ask([*messages, *_correction(reply, first)])
        if not (first or second):
            slip = Slip("could not be read: the model gave no usable answer.")
            return [{field.name: slip for field in self._fields}]
        if len(first) == len(second) == 1:
            return [second[0].after(first[0]).settled()]
        return [record.settled() for record in (second if len(second) >= len(first) else first)]

    async def _ask(self, messages: Sequence[BaseMessage]) -> tuple[AIMessage, list[Checked]]:
        reply = await self._model.ask(messages, [self._tool])
        if reply.response_metadata[CUT_SHORT]:
            raise Overflow("It ran out of room, so a list may lack its end.")
        calls = [call["args"] for call in reply.tool_calls if _is_claim(call["name"], call["args"])]
        return reply, await asyncio.to_thread(check_claims, self._document, self._fields, calls)


def _is_claim(tool: str, arguments: dict[str, Any]) -> bool:
    values, records = arguments.get("values"), arguments.get("records")
    return tool == _TOOL and (isinstance(values, dict) or isinstance(records, list))


def _correction(reply: AIMessage, records: Sequence[Checked]) -> list[BaseMessage]:
    if not records:
        return [AIMessage(reply.text or "(no call)"), HumanMessage(_NO_CALL)]
    has_several = len(records) > 1
    faults = [
        f"- {f'record {number}, ' * has_several}{name}: {fault.advice}"
        for number, record in enumerate(records, 1)
        for name, fault in record.faults.items()
    ]
    again = "with all the records" if has_several else "for these fields"
    text = "\n".join(
        ["These were not accepted:", *faults[:_MOST_FAULTS], f"Call `{_TOOL}` again {again}."]
    )
    return [reply, *(ToolMessage(text, tool_call_id=call["id"]) for call in reply.tool_calls)]
