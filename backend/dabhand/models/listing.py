"""Asking a provider which models it has."""

import httpx
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from dabhand.errors import BadInput
from dabhand.models import failures
from dabhand.models.endpoint import Endpoint
from dabhand.models.faults import Fault

_NOT_FOR_CHAT = ("embed", "whisper", "tts", "dall-e", "moderation", "image", "audio", "realtime")


class _Listed(BaseModel):
    name: str = Field(validation_alias=AliasChoices("id", "name"))
    methods: list[str] | None = Field(None, validation_alias="supportedGenerationMethods")


class _Listing(BaseModel):
    models: list[_Listed] | None = Field(validation_alias=AliasChoices("data", "models"))


async def model_names(endpoint: Endpoint) -> list[str]:
    path, headers = _request(endpoint)
    try:
        async with httpx.AsyncClient(timeout=15) as client:
            response = await client.get(endpoint.url + path, headers=headers)
        listed = _Listing.model_validate_json(response.raise_for_status().content).models or []
    except httpx.HTTPStatusError as error:
        raise failures.explained(endpoint, Fault.of(error)) from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise failures.unreachable(endpoint) from None
    except ValidationError:
        raise failures.garbled(endpoint) from None
    names = [one.name for one in listed if one.methods is None or "generateContent" in one.methods]
    if endpoint.provider == "google":
        names = [name.removeprefix("models/") for name in names]
    if endpoint.is_providers_own:
        names = [name for name in names if not any(word in name for word in _NOT_FOR_CHAT)]
    return sorted(names)


def _request(endpoint: Endpoint) -> tuple[str, dict[str, str]]:
    key = endpoint.key or ""
    bearer = {"Authorization": f"Bearer {key}"} if key else {}
    match endpoint.provider:
        case "openai":
            return "/models", bearer
        case "anthropic":
            return "/v1/models?limit=1000", {"x-api-key": key, "anthropic-version": "2023-06-01"}
        case "google":
            return "/v1beta/models?pageSize=1000", {"x-goog-api-key": key}
        case "ollama":
            return "/api/tags", bearer
        case "azure":
            raise BadInput("Azure does not list deployments for a key. Type the name of yours.")
