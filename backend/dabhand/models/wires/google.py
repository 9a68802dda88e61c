"""Google's Gemini API, with a key. Never Vertex AI, whose client looks for credentials."""

from base64 import urlsafe_b64decode
from collections.abc import Sequence
from typing import Any

import httpx
from google.genai import Client, types
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_google_genai import ChatGoogleGenerativeAI

from dabhand.models.wires.wire import Seal, ToolSpec, Wire

_SIGNATURES = "__gemini_function_call_thought_signatures__"
_NOT_ITS_OWN = urlsafe_b64decode("skip_thought_signature_validator")
"""What Google asks for in place of a signature, on a call that another model made."""


class Google(Wire):
    _name_of_limit = "max_output_tokens"

    def _open(self) -> ChatGoogleGenerativeAI:
        chat = ChatGoogleGenerativeAI(
            model=self.endpoint.name,
            api_key=self._key,
            base_url=self.endpoint.url,
            vertexai=False,
            temperature=None,
            use_interactions_api=False,
            max_retries=1,  # It counts attempts.
            require_finish_signal=True,
        )
        # Left to itself it takes aiohttp, which sends what it finds in ~/.netrc.
        options = types.HttpOptions(
            base_url=self.endpoint.url,
            api_version="v1beta",
            httpx_async_client=httpx.AsyncClient(timeout=None),
        )
        chat.client = Client(vertexai=False, api_key=self._key, http_options=options)
        return chat

    def _declared(self, tools: Sequence[ToolSpec]) -> list[Any]:
        """As JSON Schema. LangChain's own translation makes a string of whatever has no type."""
        functions = [
            types.FunctionDeclaration(
                name=tool.name, description=tool.description, parameters_json_schema=tool.parameters
            )
            for tool in tools
        ]
        return [types.Tool(function_declarations=functions)]

    def seal_of(self, reply: AIMessageChunk) -> Seal | None:
        by_call = reply.additional_kwargs.get(_SIGNATURES, {})
        extras = [part.get("extras", {}) for part in reply.content if isinstance(part, dict)]
        on_text = next((extra for extra in extras if "signature" in extra), None)
        if not (by_call or on_text):
            return None
        return {"text": on_text, "calls": [by_call.get(call["id"]) for call in reply.tool_calls]}

    def with_seal(self, message: AIMessage, seal: Seal | None) -> AIMessage:
        seal = seal or {"text": None, "calls": [_NOT_ITS_OWN]}
        ids = [call["id"] for call in message.tool_calls]
        signed = [{"type": "text", "text": message.text, "extras": seal["text"]}]
        return AIMessage(
            [*signed] if seal["text"] else message.text,
            tool_calls=message.tool_calls,
            additional_kwargs={_SIGNATURES: dict(zip(ids, seal["calls"], strict=False))},
            response_metadata={"model_provider": "google_genai"},
        )
