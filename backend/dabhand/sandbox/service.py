"""Running jobs for a conversation, each author's in a sandbox of its own."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from dabhand.conversations.files import ConversationFiles
from dabhand.errors import Conflict, NotFound
from dabhand.runs.context import RunContext
from dabhand.sandbox.bubblewrap import Bubblewrap
from dabhand.sandbox.leases import Leases
from dabhand.sandbox.pool import Pool
from dabhand.sandbox.protocol import Backend, Bundle, Job, Limits, NoSandbox, Outcome
from dabhand.sandbox.sandbox import Sandbox
from dabhand.settings import Settings
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.home import Home


@dataclass(frozen=True)
class Author:
    """Whose code it is. Code can tamper with its own sandbox, so authors never share one."""

    name: str
    is_skill: bool = False


MODEL = Author("model")
READERS = Author("readers")

FindBundle = Callable[[RunContext, str], Awaitable[Bundle]]
"""Gives the files of the skill with this name, in the version that the run uses."""
Service = Callable[[RunContext, Author, dict[str, Any]], Awaitable[Any]]
"""Answers `dabhand_kit.host.ask`. Its arguments are untrusted."""


class SandboxState(BaseModel):
    backend: str
    problem: str | None
    caveats: list[str]
    warm: int
    in_use: int


class Sandboxes:
    def __init__(
        self, settings: Settings, home: Home, blobs: Blobs, files: ConversationFiles
    ) -> None:
        self._settings = settings
        self._blobs = blobs
        self._files = files
        self._backend: Backend = Bubblewrap(home, blobs)
        self._pool = Pool(self._start, settings.sandbox_pool)
        self._leases = Leases(self._pool, settings.sandbox_most)
        self._services: dict[str, Service] = {}

    def offer(self, name: str, service: Service) -> None:
        self._services[name] = service

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._pool.refill()
        reaper = asyncio.create_task(self._end_idle_sandboxes())
        try:
            yield
        finally:
            reaper.cancel()
            await asyncio.gather(self._pool.close(), self._leases.close())

    async def run(self, run: RunContext, author: Author, job: Job) -> Outcome:
        """Run a job among the conversation's files, and keep what it does to them."""
        async with self._leases.hold((run.conversation, author)) as sandbox:
            files = await self._files.all(run.caller, run.conversation)
            outcome = await sandbox.run(
                replace(job, environment={"DABHAND_TODAY": run.today.isoformat()}),
                {file.path: file.blob for file in files},
                partial(self._answer, run, author),
            )
            if not (outcome.written or outcome.removed):
                return outcome
            try:
                await self._files.change(
                    run.caller, run.conversation, "made", outcome.written, outcome.removed
                )
            except Conflict as error:
                stderr = f"{outcome.stderr}This call's changes to files were undone. {error}\n"
                return Outcome(outcome.exit_code or 1, outcome.stdout, stderr)
        return outcome

    async def read(self, run: RunContext, job: Job, files: Mapping[str, Blob]) -> Outcome:
        """Run one of Dabhand's own readers on `files` alone."""
        async with self._leases.hold((run.conversation, READERS)) as sandbox:
            return await sandbox.run(job, files, _refuse)

    async def state(self) -> SandboxState:
        problem = None
        try:
            await self._pool.prove()
        except NoSandbox as error:
            problem = str(error)
        chosen = self._settings.sandbox
        return SandboxState(
            backend=self._backend.name if chosen == "auto" else chosen,
            problem=problem,
            caveats=self._backend.caveats(),
            warm=self._pool.warm,
            in_use=len(self._leases),
        )

    async def _start(self) -> Sandbox:
        if (chosen := self._settings.sandbox) not in ("auto", self._backend.name):
            raise NoSandbox(
                f"DABHAND_SANDBOX asks for {chosen}, and this version has only bubblewrap. "
                "Set it to bubblewrap or auto."
            )
        return await Sandbox.start(self._backend, Limits(), self._blobs)

    async def _answer(
        self, run: RunContext, author: Author, name: str, arguments: dict[str, Any]
    ) -> Any:
        return await self._services.get(name, _refuse)(run, author, arguments)

    async def _end_idle_sandboxes(self) -> None:
        seconds = self._settings.sandbox_idle_seconds
        while True:
            await asyncio.sleep(seconds / 4)
            self._leases.end_idle(seconds)


async def _refuse(*_request: object) -> None:
    raise NotFound("The server offers no such service to this code.")
