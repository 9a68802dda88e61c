"""Where a model is, and how to speak to it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self
from urllib.parse import parse_qs, urlencode, urlsplit

from dabhand.errors import BadInput

Provider = Literal["openai", "anthropic", "google", "azure", "ollama"]

_HOMES: dict[Provider, str] = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "google": "https://generativelanguage.googleapis.com",
    "ollama": "http://localhost:11434",
}
_EXAMPLES: dict[Provider, str] = {
    **_HOMES,
    "openai": "http://localhost:11434/v1",
    "azure": "https://NAME.openai.azure.com",
}
_TAILS: dict[Provider, str] = {
    "openai": r"/chat/completions$",
    "anthropic": r"(/v1)?(/messages)?$",
    "google": r"/v1(beta)?(/models.*|/openai)?$",
    "azure": r"(/openai(/(v1|deployments|responses)\b.*)?)?(\?.*)?$",
    "ollama": r"/(v1(/chat/completions)?|api(/chat)?)$",
}
"""What people paste along with an address, and the client adds by itself."""


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    name: str
    url: str
    key: str | None = field(repr=False)
    context: int | None = None
    """How many tokens it can read at once, if someone has said."""
    setting: str = field(default="DABHAND_MODEL", compare=False)
    """The setting that an error sends the operator to."""

    @classmethod
    def of(
        cls,
        provider: Provider,
        name: str,
        url: str | None,
        key: str | None,
        context: int | None = None,
    ) -> Self:
        """Tidy what a person pasted."""
        key = (key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise BadInput("The key holds a character that no key has. Copy it again.")
        return cls(provider, name.strip(), _address(provider, url), key or None, context)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        # Ollama passes a request for one of its cloud models on to its makers.
        is_relayed = self.provider == "ollama" and self.name.endswith((":cloud", "-cloud"))
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1") and not is_relayed

    @property
    def is_providers_own(self) -> bool:
        return self.url == _HOMES.get(self.provider)

    def with_key_from(self, others: Iterable["Endpoint"]) -> Self:
        """If it has no key, that of a model at the same address. A key goes nowhere else."""
        keys = (one.key for one in others if one.key and one.url == self.url)
        return replace(self, key=self.key or next(keys, None))


def _address(provider: Provider, given: str | None) -> str:
    url = (given or "").strip().rstrip("/") or _HOMES.get(provider)
    if url is None:
        raise BadInput(f"Azure needs your resource's address, such as {_EXAMPLES[provider]}.")
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise BadInput(f"'{url}' is not an address. Write it like {_EXAMPLES[provider]}.")
    start = len(f"{parts.scheme}://{parts.netloc}")
    url = url[:start] + re.sub(_TAILS[provider], "", url[start:], count=1).rstrip("/")
    version = parse_qs(parts.query).get("api-version", [""])[0]
    if provider == "azure" and version[:1].isdigit():
        return f"{url}?{urlencode({'api-version': version})}"
    return url
