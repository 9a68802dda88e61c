"""The models that a workspace can use, and those that the settings name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

from pydantic import SecretStr

from dabhand.errors import BadInput
from dabhand.models.endpoint import Endpoint, Provider
from dabhand.settings import Settings


@dataclass(frozen=True)
class Lineup:
    endpoints: Mapping[str, Endpoint] = field(default_factory=dict)
    """By id. The first is used until someone picks another."""
    subagent: str | None = None
    fallback: str | None = None
    decided: bool = True
    """False until someone has connected a model, or chosen to go without."""

    def first_of(self, *ids: str | None) -> str | None:
        """The first of these that is still connected, and else the first of all."""
        return next((id for id in (*ids, *self.endpoints) if id in self.endpoints), None)


def from_settings(settings: Settings) -> Lineup:
    endpoints: dict[str, Endpoint] = {}

    def add(
        setting: str, model: str, url: str | None, key: SecretStr | None, context: int | None
    ) -> str:
        """What is left out is taken from an earlier model of the same provider."""
        provider, name = _parts(setting, model)
        kin = [one for one in endpoints.values() if one.provider == provider]
        own_key = key.get_secret_value() if key else None
        try:
            given = Endpoint.of(provider, name, url or _address_of(kin, own_key), own_key, context)
        except BadInput as error:
            raise BadInput(f"{setting} cannot be used. {error}") from None
        id = f"{provider}:{given.name}@{given.host}"
        endpoints.setdefault(id, replace(given.with_key_from(kin), setting=setting))
        return id

    def role(name: str) -> str | None:
        model, *rest = (getattr(settings, name + part) for part in ("", "_url", "_key", "_context"))
        return add(f"DABHAND_{name.upper()}", model, *rest) if model else None

    _, subagent, fallback = map(role, ("model", "subagent_model", "fallback_model"))
    for model in settings.other_models:
        provider = model.partition(":")[0]
        url, key = settings.other_models_url.get(provider), settings.other_models_key.get(provider)
        add("DABHAND_OTHER_MODELS", model, url, key, None)
    return Lineup(endpoints, subagent, fallback)


def _address_of(kin: Sequence[Endpoint], key: str | None) -> str | None:
    """Another key may be for another server, and must not be sent to this one on a guess."""
    if kin and key not in (None, kin[0].key) and not kin[0].is_providers_own:
        raise BadInput(
            f"It has a key of its own, so give its address too: {kin[0].url}, or another."
        )
    return kin[0].url if kin else None


def _parts(setting: str, model: str) -> tuple[Provider, str]:
    provider, _, name = model.strip().partition(":")
    for known in get_args(Provider):
        if provider == known and name.strip():
            return known, name
    raise BadInput(
        f"{setting} is '{model}'. Write it as openai:NAME or anthropic:NAME, or with google, azure "
        f"or ollama. For any OpenAI-compatible server, use openai:NAME and set {setting}_URL."
    )
