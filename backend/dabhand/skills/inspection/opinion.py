"""Asking a model what it makes of a skill. It adds to the scan, and decides nothing."""

import asyncio
import re
from importlib.resources import files
from typing import Any, get_args

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, ValidationError

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict
from dabhand.models.failures import ModelFailure, Overflow
from dabhand.models.model import Model, ToolSpec
from dabhand.models.service import Models
from dabhand.skills.contents import Contents
from dabhand.skills.inspection.opinion_pages import Pages
from dabhand.skills.inspection.report import Finding, Kind, Opinion, Severity
from dabhand.skills.skill import Skill
from dabhand.text import folded
from dabhand.wording import listed, visible

_PROMPT = files(__package__).joinpath("opinion.md").read_text(encoding="utf-8")
_CHARACTERS_A_TOKEN = 2
"""A token is about three, and the answer needs room too."""
_MOST_CHARACTERS = 120_000
_MOST_FINDINGS = 20
_VERDICT = re.compile(
    r"\b(safe|harmless|benign|innocuous|trustworthy|secure\b|risk-free|no risk"
    r"|(can|may|should) (be )?(approve|trust))"
)
_TEXT = {"type": "string"}
_CLAIM = {
    "kind": {**_TEXT, "enum": [k for k in get_args(Kind) if k not in ("binary", "unscanned")]},
    "severity": {**_TEXT, "enum": list(get_args(Severity))},
    "file": _TEXT,
    "line": {"type": "integer"},
    "quote": _TEXT,
    "explanation": _TEXT,
}
_FINDINGS = {"type": "object", "properties": _CLAIM, "required": list(_CLAIM)}
_REVIEW = {"summary": _TEXT, "findings": {"type": "array", "items": _FINDINGS}}
_TOOL = ToolSpec(
    "record_review",
    "Record what the skill does, and what a person should know before installing it.",
    {"type": "object", "properties": _REVIEW, "required": list(_REVIEW)},
)


class _Claim(BaseModel):
    kind: Kind
    severity: Severity
    file: str
    line: int
    quote: str
    explanation: str


class Opinions:
    def __init__(self, models: Models) -> None:
        self._models = models

    async def of(self, caller: Caller, skill: Skill, contents: Contents) -> Opinion:
        if (model := await self._models.for_caller(caller)) is None:
            raise Conflict("No model is connected. Connect one, then ask again.")
        room = min(model.context_tokens * _CHARACTERS_A_TOKEN - len(_PROMPT), _MOST_CHARACTERS)
        try:
            pages, review = await _ask(model, skill, contents, room)
        except Overflow:
            pages, review = await _ask(model, skill, contents, room // 3)
        claims = review["findings"] if isinstance(review.get("findings"), list) else []
        checked = [_checked(claim, pages) for claim in claims[:_MOST_FINDINGS]]
        findings = [finding for finding in checked if finding]
        summary = [_without_verdicts(review["summary"], 700)]
        if len(findings) < len(checked):
            summary.append("It raised more than is shown, but named no real line for it.")
        if pages.unread:
            summary.append(f"It did not read all of {listed(pages.unread, 3)}.")
        return Opinion(
            model=model.endpoint.name,
            summary=" ".join(filter(None, summary)) or "It described nothing.",
            findings=sorted(findings, key=lambda one: get_args(Severity).index(one.severity)),
        )


async def _ask(
    model: Model, skill: Skill, contents: Contents, room: int
) -> tuple[Pages, dict[str, Any]]:
    pages = await asyncio.to_thread(Pages, skill, contents, room)
    messages = [SystemMessage(_PROMPT), HumanMessage(pages.text)]
    for _ in range(2):
        reply = await model.ask(messages, [_TOOL])
        for call in reply.tool_calls:
            if call["name"] == _TOOL.name and isinstance(call["args"].get("summary"), str):
                return pages, call["args"]
        again = f"Answer with one call of `{_TOOL.name}`, whose arguments are valid JSON."
        messages = [*messages, AIMessage(reply.text or "(no call)"), HumanMessage(again)]
    raise ModelFailure(f"{model.endpoint.name} gave no usable review. Try again, or another model.")


def _checked(given: object, pages: Pages) -> Finding | None:
    try:
        claim = _Claim.model_validate(given)
    except ValidationError:
        return None
    if (found := pages.find(claim.file, claim.line, claim.quote)) is None:
        return None
    return Finding(
        kind=claim.kind,
        severity=claim.severity,
        file=claim.file,
        line=found[0],
        excerpt=found[1],
        explanation=_without_verdicts(claim.explanation, 400) or "The model points to this line.",
    )


def _without_verdicts(text: str, most: int) -> str:
    """The skill may have put words in the model's mouth, and a reader would lean on these."""
    plain = "".join(filter(str.isprintable, " ".join(text[: most * 4].split())))
    sentences = re.split(r"(?<=[.!?]) ", plain)
    return visible(" ".join(one for one in sentences if not _VERDICT.search(folded(one))), most)
