"""Where a model is, and how to speak to it."""

from dataclasses import dataclass, field
from typing import Literal, Self, get_args
from urllib.parse import urlsplit

from dabhand.errors import BadInput

Provider = Literal["openai", "anthropic"]

_HOMES: dict[Provider, str] = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
}


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    name: str
    url: str
    key: str | None = field(repr=False)

    @classmethod
    def of(cls, provider: Provider, name: str, url: str | None, key: str | None) -> Self:
        """Tidy what a person pasted."""
        url = (url or "").strip().rstrip("/") or _HOMES[provider]
        try:
            parts = urlsplit(url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address:
            raise BadInput(f"'{url}' is not an address. Write it like http://localhost:11434/v1.")
        if provider == "anthropic":
            url = url.removesuffix("/messages").removesuffix("/v1")
        else:
            url = url.removesuffix("/chat/completions")
        key = (key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise BadInput("The key holds a character that no key has. Copy it again.")
        return cls(provider, name.strip(), url, key or None)

    @classmethod
    def from_setting(cls, model: str, url: str | None, key: str | None) -> Self:
        provider, _, name = model.partition(":")
        for known in get_args(Provider):
            if provider == known and name:
                return cls.of(known, name, url, key)
        raise BadInput(
            f"DABHAND_MODEL is '{model}'. Write it as openai:NAME or anthropic:NAME. For any "
            "OpenAI-compatible server, use openai:NAME and set DABHAND_MODEL_URL."
        )

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def is_providers_own(self) -> bool:
        return self.url == _HOMES[self.provider]
