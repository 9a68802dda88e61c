"""Chat Completions: OpenAI, any compatible server, and Azure OpenAI."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qs

from langchain_openai import AzureChatOpenAI, ChatOpenAI
from pydantic import SecretStr

from dabhand.models.wires.wire import ToolSpec, Wire

_OPTIONS: dict[str, Any] = {
    "timeout": None,
    "stream_chunk_timeout": None,
    "max_retries": 0,
    "stream_usage": True,
    "require_finish_signal": True,
    "use_responses_api": False,
}


class _ChatCompletions(Wire):
    def _offer(self, tools: Sequence[ToolSpec]) -> dict[str, Any]:
        """The same request. Given `tools`, the client would walk every schema at each call."""
        return {"extra_body": super()._offer(tools)}


class OpenAI(_ChatCompletions):
    def _open(self) -> ChatOpenAI:
        key = SecretStr(self._key)
        return ChatOpenAI(
            model=self.endpoint.name, base_url=self.endpoint.url, api_key=key, **_OPTIONS
        )


class Azure(_ChatCompletions):
    """Its v1 API, unless the address names a dated version. A model's name is a deployment's."""

    def _open(self) -> ChatOpenAI | AzureChatOpenAI:
        resource, _, query = self.endpoint.url.partition("?")
        options = {"model": self.endpoint.name, "api_key": SecretStr(self._key), **_OPTIONS}
        if not query:
            headers = {"api-key": self._key}
            return ChatOpenAI(base_url=f"{resource}/openai/v1", default_headers=headers, **options)
        return AzureChatOpenAI(
            azure_endpoint=resource,
            azure_deployment=self.endpoint.name,
            api_version=parse_qs(query)["api-version"][0],
            **options,
        )
