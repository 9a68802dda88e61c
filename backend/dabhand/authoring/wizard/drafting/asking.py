"""Asking a model to fill in one form."""

import json
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from typing import TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from dabhand.agent.plain_schema import plain_schema
from dabhand.authoring.wizard.drafting.lenient import Lenient
from dabhand.models.failures import ModelFailure, Overflow
from dabhand.models.model import Model, ToolSpec

F = TypeVar("F", bound=Lenient)

_CHARACTERS_A_TOKEN = 1.5
"""A token is about three, and the prompt and the answer need room too."""
_MOST_CHARACTERS = 60_000


async def filled_in(
    model: Model, prompt: str, tool: str, form: type[F], material: Callable[[int], str]
) -> F:
    """`material` is told how many characters there is room for."""
    system = SystemMessage(files(__package__).joinpath(prompt).read_text(encoding="utf-8"))
    spec = ToolSpec(tool, "Record your proposal.", plain_schema(form.model_json_schema()))
    room = min(int(model.context_tokens * _CHARACTERS_A_TOKEN), _MOST_CHARACTERS)
    try:
        return await _ask(model, [system, HumanMessage(material(room))], spec, form)
    except Overflow:
        return await _ask(model, [system, HumanMessage(material(room // 3))], spec, form)


async def _ask(model: Model, messages: list[BaseMessage], spec: ToolSpec, form: type[F]) -> F:
    for _ in range(2):
        reply = await model.ask(messages, [spec])
        for given in [*(call["args"] for call in reply.tool_calls), _object_in(reply.text)]:
            if given.keys() & form.model_fields.keys():
                return form.model_validate(given)
        again = f"Answer with one call of `{spec.name}`, whose arguments are valid JSON."
        messages = [*messages, AIMessage(reply.text or "(no call)"), HumanMessage(again)]
    raise ModelFailure(
        f"The model {model.endpoint.name} gave nothing that could be used, so your draft is as it "
        "was."
    )


def _object_in(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        found: dict[str, object] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        return found
    return {}
