"""A workspace's lineup: the models in the settings, else those connected on the page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import Field

from dabhand.accounts.caller import Caller, Grant
from dabhand.accounts.preferences import EVERYONE, Preferences
from dabhand.errors import BadInput, Conflict, NotFound
from dabhand.models.endpoint import Endpoint
from dabhand.models.lineup import Lineup, from_settings
from dabhand.models.schemas import ModelChoice, Roles
from dabhand.secrets.service import Secrets
from dabhand.settings import Settings
from dabhand.storage.rows import new_id

_SAVED = "models"
GONE = "That model is no longer connected. Choose another."


class _Saved(Roles):
    models: dict[str, ModelChoice] = Field(default_factory=dict)
    """By id. Each one's key is the secret `ID-key`."""


class Connections:
    def __init__(self, settings: Settings, preferences: Preferences, secrets: Secrets) -> None:
        self._settings = settings
        self._preferences = preferences
        self._secrets = secrets
        # Every message needs its lineup, and only this process can change one.
        self._lineups: dict[str, Lineup] = {}
        self._changing = asyncio.Lock()

    @property
    def are_fixed(self) -> bool:
        return bool(self._settings.model)

    async def lineup(self, workspace: str) -> Lineup:
        if workspace not in self._lineups:
            async with self._changing:
                self._lineups[workspace] = await self._load(workspace)
        return self._lineups[workspace]

    async def completed(self, caller: Caller, choice: ModelChoice) -> Endpoint:
        caller.require(Grant.MANAGE_MODELS)
        known = (await self.lineup(caller.workspace)).endpoints.values()
        return _endpoint(choice, choice.key).with_key_from(known)

    async def save(self, caller: Caller, id: str | None, choice: ModelChoice) -> None:
        """Change the model with this id, or with none connect one more."""
        given = await self.completed(caller, choice)
        async with self._change(caller) as saved:
            if not given.name:
                raise BadInput("Choose a model.")
            if id is not None and id not in saved.models:
                raise NotFound(GONE)
            held = {other: _endpoint(one, None) for other, one in saved.models.items()}
            neighbours = [other for other, one in held.items() if one.url == given.url]
            same = (other for other in neighbours if held[other].name == given.name)
            id = id or next(same, f"model-{new_id()}")
            saved.models[id] = choice
            for other in {id, *neighbours}:  # A new key replaces the old one at its address.
                await self._secrets.set(caller.workspace, f"{other}-key", given.key)

    async def remove(self, caller: Caller, id: str | None) -> None:
        """That one, or with no id all of them."""
        async with self._change(caller) as saved:
            for gone in [one for one in saved.models if id in (one, None)]:
                del saved.models[gone]
                await self._secrets.set(caller.workspace, f"{gone}-key", None)

    async def cast(self, caller: Caller, roles: Roles) -> None:
        async with self._change(caller) as saved:
            if not {roles.subagent, roles.fallback} <= {None, *saved.models}:
                raise NotFound(GONE)
            saved.subagent, saved.fallback = roles.subagent, roles.fallback

    @asynccontextmanager
    async def _change(self, caller: Caller) -> AsyncIterator[_Saved]:
        caller.require(Grant.MANAGE_MODELS)
        if self.are_fixed:
            raise Conflict("DABHAND_MODEL sets the model. Unset it to choose one here.")
        async with self._changing:
            self._lineups.pop(caller.workspace, None)
            saved = await self._saved(caller.workspace) or _Saved()
            yield saved
            await self._preferences.set(caller.workspace, EVERYONE, _SAVED, saved.model_dump_json())

    async def _saved(self, workspace: str) -> _Saved | None:
        text = await self._preferences.get(workspace, EVERYONE, _SAVED)
        return None if text is None else _Saved.model_validate_json(text)

    async def _load(self, workspace: str) -> Lineup:
        if self.are_fixed:
            return from_settings(self._settings)
        if (saved := await self._saved(workspace)) is None:
            return Lineup(decided=False)
        endpoints = {
            id: _endpoint(choice, await self._secrets.get(workspace, f"{id}-key"))
            for id, choice in saved.models.items()
        }
        roles = (id if id in endpoints else None for id in (saved.subagent, saved.fallback))
        return Lineup(endpoints, next(roles), next(roles))


def _endpoint(choice: ModelChoice, key: str | None) -> Endpoint:
    return Endpoint.of(choice.provider, choice.name, choice.url, key, choice.context)
