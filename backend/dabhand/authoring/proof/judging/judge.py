"""Having a model judge the checks that are written as sentences."""

import json
import re
from collections.abc import AsyncIterator, Sequence
from functools import partial
from importlib.resources import files

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, ValidationError

from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.judging.evidence import Document, Evidence
from dabhand.models.failures import ModelFailure
from dabhand.models.model import Model, ToolSpec
from dabhand.wording import shortened

_PROMPT = files(__package__).joinpath("judge.md").read_text(encoding="utf-8")
_MOST_CHARACTERS, _MOST_FILES, _MOST_NAMED = 120_000, 8, 50
_TAG = re.compile(r"<(?=/?(?:request|input|expected|steps|answer|outputs|file)\b)", re.IGNORECASE)
_as_json = partial(json.dumps, ensure_ascii=False)
_VERDICT = {
    "number": {"type": "integer"},
    "reason": {"type": "string"},
    "holds": {"type": "boolean"},
}
_VERDICTS = {"type": "object", "properties": _VERDICT, "required": list(_VERDICT)}
_TOOL = ToolSpec(
    "record_verdicts",
    "Record whether each statement holds.",
    {
        "type": "object",
        "properties": {"verdicts": {"type": "array", "items": _VERDICTS}},
        "required": ["verdicts"],
    },
)


class _Verdict(BaseModel):
    number: int
    holds: bool
    reason: str = ""


class _Verdicts(BaseModel):
    verdicts: list[_Verdict]


async def judged_faults(
    model: Model, test: TaskTest, evidence: Evidence, given: Sequence[Document]
) -> list[str]:
    """Raises `ModelFailure` unless every sentence gets a verdict."""
    sentences = dict(enumerate(test.sentences, 1))
    statements = "\n".join(f"{number}. {sentence}" for number, sentence in sentences.items())
    shown = await _shown(test, evidence, given, min(model.context_tokens * 2, _MOST_CHARACTERS))
    messages = [SystemMessage(_PROMPT), HumanMessage(f"{shown}\n\nThe statements:\n{statements}")]
    for _ in range(2):
        reply = await model.ask(messages, [_TOOL])
        if (verdicts := _verdicts_in(reply)).keys() >= sentences.keys():
            return [
                f"“{shortened(sentence, 200)}” does not hold. {shortened(verdict.reason, 400)}"
                for number, sentence in sentences.items()
                if not (verdict := verdicts[number]).holds
            ]
        messages = [*messages, *_asking_again(reply)]
    raise ModelFailure(
        f"{model.endpoint.name} gave no usable verdict. Try again, or another model."
    )


async def _shown(test: TaskTest, evidence: Evidence, given: Sequence[Document], room: int) -> str:
    values = test.arguments if test.inputs is None else test.inputs
    parts = [
        ("request", "", test.prompt if values is None else _as_json(values)),
        *[part async for part in _files("input", given)],
        (
            "expected",
            "",
            "\n".join(one for one in test.expected_output if one not in test.sentences),
        ),
        ("steps", "", "\n".join(evidence.steps)),
        ("answer", "", evidence.answer or "(none)"),
        ("outputs", "", _as_json(evidence.outputs) if evidence.outputs else ""),
        *[part async for part in _files("file", evidence.documents)],
    ]
    # Short parts leave their room to long ones.
    most = room
    while sum(min(len(text), most) for _, _, text in parts) > room:
        most = most * 9 // 10
    return "\n\n".join(
        f"<{tag}{name}>\n{_TAG.sub('&lt;', shortened(text, most))}\n</{tag}>"
        for tag, name, text in parts
        if text
    )


async def _files(tag: str, documents: Sequence[Document]) -> AsyncIterator[tuple[str, str, str]]:
    for number, one in enumerate(documents[:_MOST_NAMED]):
        text = await one.text() if number < _MOST_FILES else "(not shown)"
        yield tag, f" name={_as_json(one.path)}", text or "(it has no text)"


def _verdicts_in(reply: AIMessage) -> dict[int, _Verdict]:
    given = [call["args"] for call in reply.tool_calls if call["name"] == _TOOL.name]
    try:
        return {one.number: one for args in given for one in _Verdicts(**args).verdicts}
    except ValidationError:
        return {}


def _asking_again(reply: AIMessage) -> list[BaseMessage]:
    again = f"Answer with one call of `{_TOOL.name}` that has a verdict for every statement."
    return [AIMessage(reply.text or "(no usable call)"), HumanMessage(again)]
