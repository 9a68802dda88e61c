"""The secrets that an admin stores by name, for skills to declare."""

import re
from collections.abc import Collection

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, NotFound, suggest
from dabhand.secrets.mask import LEAST_CHARACTERS
from dabhand.secrets.service import Secrets
from dabhand.wording import shortened

NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
"""That of an environment variable. Dabhand's own secrets have names that cannot match."""

_MOST_CHARACTERS = 20_000


class NamedSecrets:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets

    async def names(self, caller: Caller) -> list[str]:
        caller.require(Grant.MANAGE_TOOLS)
        return list(filter(NAME.fullmatch, await self._secrets.names(caller.workspace)))

    async def among(self, workspace: str, words: Collection[str]) -> list[str]:
        return [name for name in await self._secrets.names(workspace) if name in words]

    async def value(self, workspace: str, name: str) -> str | None:
        return await self._secrets.get(workspace, name) if NAME.fullmatch(name) else None

    async def store(self, caller: Caller, name: str, value: str) -> None:
        caller.require(Grant.MANAGE_TOOLS)
        if not NAME.fullmatch(name):
            raise BadInput(
                f"'{shortened(name, 80)}' cannot name a secret. "
                "Use up to 64 letters, digits and underscores, as in WEATHER_KEY."
            )
        value = value.strip()  # Pasting often brings a line end along.
        if not LEAST_CHARACTERS <= len(value) <= _MOST_CHARACTERS or "\0" in value:
            raise BadInput(
                f"A secret is text of {LEAST_CHARACTERS} to {_MOST_CHARACTERS:,} characters."
            )
        await self._secrets.set(caller.workspace, name, value)

    async def remove(self, caller: Caller, name: str) -> None:
        if name not in (names := await self.names(caller)):
            raise NotFound(f"There is no secret '{shortened(name, 80)}'. {suggest(name, names)}")
        await self._secrets.set(caller.workspace, name, None)
