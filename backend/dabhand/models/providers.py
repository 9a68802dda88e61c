"""Each provider's own client. They are slow to import, so each is imported when first used."""

import os
from typing import TYPE_CHECKING

import httpx
from pydantic import BaseModel, SecretStr, ValidationError

from dabhand.models import failures
from dabhand.models.endpoint import Endpoint

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_SECONDS = 300
_FOREIGN_SETTINGS = (
    "OPENAI_",
    "ANTHROPIC_",
    "LANGCHAIN_",
    "LANGSMITH_",
    "LC_OUTPUT_",
    "DBOS_",
    "FASTAPI_OTEL_",
)
_NOT_FOR_CHAT = ("embed", "whisper", "tts", "dall-e", "moderation", "image", "audio", "realtime")


def ignore_foreign_settings() -> None:
    """These libraries would take keys, addresses and telemetry from the environment, unasked."""
    for name in [name for name in os.environ if name.startswith(_FOREIGN_SETTINGS)]:
        del os.environ[name]
    os.environ["LANGGRAPH_STRICT_MSGPACK"] = "true"


def client_for(endpoint: Endpoint) -> "BaseChatModel":
    # A local server needs no key, but the clients insist on one.
    key = SecretStr(endpoint.key or "none")
    if endpoint.provider == "anthropic":
        from langchain_anthropic import ChatAnthropic

        return ChatAnthropic(
            model=endpoint.name, base_url=endpoint.url, api_key=key, timeout=_SECONDS, max_retries=0
        )

    from langchain_openai import ChatOpenAI

    return ChatOpenAI(
        model=endpoint.name,
        base_url=endpoint.url,
        api_key=key,
        timeout=_SECONDS,
        stream_chunk_timeout=_SECONDS,
        max_retries=0,
        stream_usage=True,
        require_finish_signal=True,
        use_responses_api=False,
    )


class _Listed(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Listed] | None


async def model_names(endpoint: Endpoint) -> list[str]:
    if endpoint.provider == "anthropic":
        url = f"{endpoint.url}/v1/models?limit=1000"
        headers = {"x-api-key": endpoint.key or "", "anthropic-version": "2023-06-01"}
    else:
        url = f"{endpoint.url}/models"
        headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
    try:
        async with httpx.AsyncClient(timeout=15) as client:
            response = await client.get(url, headers=headers)
        if response.is_error:
            raise failures.refused(endpoint, response.status_code, response.text)
        names = [model.id for model in _Listing.model_validate_json(response.content).data or []]
    except (httpx.HTTPError, httpx.InvalidURL):
        raise failures.unreachable(endpoint) from None
    except ValidationError:
        raise failures.garbled(endpoint) from None
    if endpoint.is_providers_own:
        names = [name for name in names if not any(word in name for word in _NOT_FOR_CHAT)]
    return sorted(names)
