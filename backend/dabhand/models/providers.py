"""Each provider's own client. They are slow to import, so each is imported when first used."""

import os
from importlib import import_module

from dabhand.models.endpoint import Endpoint, Provider
from dabhand.models.wires.wire import Wire

_WIRES: dict[Provider, tuple[str, str]] = {
    "openai": ("openai", "OpenAI"),
    "azure": ("openai", "Azure"),
    "anthropic": ("anthropic", "Anthropic"),
    "google": ("google", "Google"),
    "ollama": ("ollama", "Ollama"),
}
_FOREIGN_SETTINGS = (
    "OPENAI_",
    "AZURE_OPENAI_",
    "ANTHROPIC_",
    "GEMINI_",
    "GOOGLE_API_KEY",
    "GOOGLE_GEMINI_",
    "GOOGLE_GENAI_",
    "LANGCHAIN_",
    "LANGSMITH_",
    "LC_OUTPUT_",
    "DBOS_",
    "FASTAPI_OTEL_",
    "OTEL_",
)


def ignore_foreign_settings() -> None:
    """These libraries would take keys, addresses and telemetry from the environment, unasked."""
    for name in [name for name in os.environ if name.startswith(_FOREIGN_SETTINGS)]:
        del os.environ[name]
    os.environ["LANGGRAPH_STRICT_MSGPACK"] = "true"


def wire_to(endpoint: Endpoint) -> Wire:
    module, name = _WIRES[endpoint.provider]
    kind: type[Wire] = getattr(import_module(f"dabhand.models.wires.{module}"), name)
    return kind(endpoint)
