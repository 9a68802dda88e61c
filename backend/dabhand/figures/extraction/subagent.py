"""A subagent: one model, one document, and nothing that it says is taken without a check."""

import asyncio
import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from dabhand.figures.extraction.claims import Checked, check_claims, claims_schema
from dabhand.figures.extraction.fields import spoken
from dabhand.models.model import Model, ToolSpec
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Doubt, Field, Finding

_PROMPT = files(__package__).joinpath("subagent.md").read_text(encoding="utf-8")
_TOOL = "record_values"
_NO_CALL = f"Answer with one call of `{_TOOL}`, whose arguments are valid JSON."


class Slip(Doubt):
    """A doubt that may be the model's fault, and not the document's."""


async def read_with_model(
    model: Model, name: str, document: Document, fields: Sequence[Field]
) -> dict[str, Finding]:
    """A claim that fails its check gets one more try, with the reason, and is then a doubt."""
    tool = ToolSpec(_TOOL, "Record what the document states.", claims_schema(fields))
    lines = "\n".join(f"[{number}] {line.text}" for number, line in enumerate(document.lines))
    messages: list[BaseMessage] = [
        SystemMessage(_PROMPT),
        HumanMessage(
            f"<document name={json.dumps(name, ensure_ascii=False)}>\n{lines}\n</document>"
        ),
    ]

    async def ask() -> tuple[AIMessage, Checked | None]:
        reply = await model.ask(messages, [tool])
        if (claims := _claims_in(reply)) is None:
            return reply, None
        return reply, await asyncio.to_thread(check_claims, document, fields, claims)

    reply, first = await ask()
    if first and not first.faults:
        return first.findings
    messages += _correction(reply, first)
    _, second = await ask()
    return _settle(fields, [attempt for attempt in (first, second) if attempt])


def _claims_in(reply: AIMessage) -> dict[str, Any] | None:
    calls = [call["args"] for call in reply.tool_calls if call["name"] == _TOOL]
    return calls[0] if calls and isinstance(calls[0].get("values"), dict) else None


def _correction(reply: AIMessage, checked: Checked | None) -> list[BaseMessage]:
    if checked is None:
        return [AIMessage(reply.text or "(no call)"), HumanMessage(_NO_CALL)]
    faults = "\n".join(f"- {name}: {fault}" for name, fault in checked.faults.items())
    text = f"These were not accepted:\n{faults}\nCall `{_TOOL}` again for these fields."
    return [reply, *(ToolMessage(text, tool_call_id=call["id"]) for call in reply.tool_calls)]


def _settle(fields: Sequence[Field], attempts: Sequence[Checked]) -> dict[str, Finding]:
    findings: dict[str, Finding] = {}
    for field in fields:
        if found := [a.findings[field.name] for a in attempts if field.name in a.findings]:
            findings[field.name] = found[-1]
        elif not attempts:
            findings[field.name] = Slip("could not be read: the model gave no usable answer.")
        elif any(field.name in attempt.faults for attempt in attempts):
            reason = f"does not bear out what the model read for {spoken(field)}."
            findings[field.name] = Slip(reason)
    return findings
