"""Which model a workspace uses: the one in the settings, else the one chosen on the page."""

import asyncio
from dataclasses import replace
from functools import lru_cache

from langchain_core.messages import HumanMessage
from pydantic import BaseModel, Field

from dabhand.accounts.caller import Caller, Grant
from dabhand.accounts.preferences import EVERYONE, Preferences
from dabhand.errors import BadInput, Conflict
from dabhand.models import providers
from dabhand.models.endpoint import Endpoint, Provider
from dabhand.models.failures import ModelFailure
from dabhand.models.model import Model, ToolSpec
from dabhand.runs.context import RunContext
from dabhand.secrets.service import Secrets
from dabhand.settings import Settings
from dabhand.text import Body

_CHOICE, _KEY, _NONE = "model", "model-key", "none"
_TEST_SECONDS = 120
_TEST_TOOL = ToolSpec(
    "confirm",
    "Confirm that the connection works.",
    {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]},
)


class ModelChoice(Body):
    provider: Provider
    name: str = ""
    url: str | None = None
    """The provider's own address, if left out."""
    key: str | None = Field(None, exclude=True, repr=False)
    """If left out, the saved key is used, but only for the address that it was saved with."""


class ModelState(BaseModel):
    provider: Provider | None = None
    name: str | None = None
    url: str | None = None
    has_key: bool = False
    from_settings: bool = False
    """Then the page cannot change it."""
    decided: bool
    """False until someone has chosen a model, or chosen to go without."""
    problem: str | None = None


class Models:
    def __init__(self, settings: Settings, preferences: Preferences, secrets: Secrets) -> None:
        self._settings = settings
        self._preferences = preferences
        self._secrets = secrets
        self._client_for = lru_cache(maxsize=8)(providers.client_for)

    async def for_run(self, run: RunContext) -> Model | None:
        if not run.use_model or (endpoint := await self.endpoint(run.caller)) is None:
            return None
        return replace(await self._connect(endpoint), count_tokens=run.count_tokens)

    async def for_subagents(self, run: RunContext) -> Model | None:
        return await self.for_run(run)

    async def endpoint(self, caller: Caller) -> Endpoint | None:
        if model := self._settings.model:
            key = self._settings.model_key and self._settings.model_key.get_secret_value()
            return Endpoint.from_setting(model, self._settings.model_url, key or None)
        saved = await self._preferences.get(caller.workspace, EVERYONE, _CHOICE)
        if saved is None or saved == _NONE:
            return None
        choice = ModelChoice.model_validate_json(saved)
        key = await self._secrets.get(caller.workspace, _KEY)
        return Endpoint.of(choice.provider, choice.name, choice.url, key)

    async def state(self, caller: Caller) -> ModelState:
        try:
            endpoint = await self.endpoint(caller)
        except BadInput as error:
            return ModelState(decided=True, from_settings=True, problem=str(error))
        if endpoint is None:
            saved = await self._preferences.get(caller.workspace, EVERYONE, _CHOICE)
            return ModelState(decided=saved is not None)
        return ModelState(
            provider=endpoint.provider,
            name=endpoint.name,
            url=None if endpoint.is_providers_own else endpoint.url,
            has_key=bool(endpoint.key),
            from_settings=bool(self._settings.model),
            decided=True,
        )

    async def choose(self, caller: Caller, choice: ModelChoice | None) -> None:
        caller.require(Grant.MANAGE_MODELS)
        if self._settings.model:
            raise Conflict("DABHAND_MODEL sets the model. Unset it to choose one here.")
        if choice and not choice.name.strip():
            raise BadInput("Choose a model.")
        key = (await self._complete(caller, choice)).key if choice else None
        await self._secrets.set(caller.workspace, _KEY, key)
        saved = choice.model_dump_json() if choice else _NONE
        await self._preferences.set(caller.workspace, EVERYONE, _CHOICE, saved)

    async def names(self, caller: Caller, choice: ModelChoice) -> list[str]:
        return await providers.model_names(await self._complete(caller, choice))

    async def try_choice(self, caller: Caller, choice: ModelChoice) -> None:
        await self.test(await self._complete(caller, choice))

    async def test(self, endpoint: Endpoint) -> None:
        """Raise `ModelFailure` unless the model answers with a real tool call."""
        model = await self._connect(endpoint)
        request = HumanMessage("Call the tool `confirm` with the word 'ready'.")
        try:
            reply = await asyncio.wait_for(model.ask([request], [_TEST_TOOL]), _TEST_SECONDS)
        except TimeoutError:
            raise ModelFailure(
                f"{endpoint.name} gave no answer in {_TEST_SECONDS} s. Try again, or a smaller one."
            ) from None
        if not any(call["name"] == _TEST_TOOL.name for call in reply.tool_calls):
            raise ModelFailure(
                f"{endpoint.name} answered, but did not call a tool when asked to. "
                "Choose a model that supports tool calling."
            )

    async def _complete(self, caller: Caller, choice: ModelChoice) -> Endpoint:
        caller.require(Grant.MANAGE_MODELS)
        given = Endpoint.of(choice.provider, choice.name, choice.url, choice.key)
        saved = None if given.key else await self.endpoint(caller)
        return replace(given, key=saved.key) if saved and saved.url == given.url else given

    async def _connect(self, endpoint: Endpoint) -> Model:
        if (redact := self._settings.redact) == "always" or (
            redact == "cloud" and not endpoint.is_local
        ):
            raise ModelFailure(
                f"DABHAND_REDACT is '{redact}', and this version cannot redact, so nothing was "
                "sent to the model. Unset it to send text as it is."
            )
        return Model(endpoint, await asyncio.to_thread(self._client_for, endpoint))
