"""Choosing the back end: the one that was asked for, or else the first that really runs a call."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from dabhand.sandbox.jobs import Job
from dabhand.sandbox.protocol import Backend, NoSandbox, Shape
from dabhand.sandbox.sandbox import Host, Sandbox
from dabhand.storage.blobs import Blobs
from dabhand.wording import last_line, shortened

_PROOF = Job("code", "import os; print(6 * 7); os.system('ls -l /dev/null >/dev/null')")
_OLD_GVISOR = (
    "`ls FILE` and `stat FILE` fail in it, as they do under gVisor of 2022. Install a newer runsc."
)


class PassedOver(BaseModel):
    backend: str
    reason: str


class Choice:
    """Once made it stands until the server stops, so an engine's failure weakens nothing."""

    def __init__(
        self, asked_for: str, backends: Sequence[Backend], usual: Shape, blobs: Blobs
    ) -> None:
        self._asked_for = asked_for
        self._candidates = [one for one in backends if asked_for in ("auto", one.name)]
        self._usual = usual
        self._blobs = blobs
        self._choosing: asyncio.Task[Backend] | None = None
        self._proven: Sandbox | None = None
        self.backend: Backend | None = None
        self.passed_over: list[PassedOver] = []
        self.quirks: list[str] = []

    async def start(self, shape: Shape) -> Sandbox:
        if (backend := self.backend) is None:
            if self._choosing is None or self._choosing.done():
                self._choosing = asyncio.create_task(self._choose())
            backend = await asyncio.shield(self._choosing)
        if self._proven and shape == self._usual:
            sandbox, self._proven = self._proven, None
            return sandbox
        return await Sandbox.start(backend, shape, self._blobs)

    async def close(self) -> None:
        if self._choosing:
            self._choosing.cancel()
            await asyncio.gather(self._choosing, return_exceptions=True)
        if self._proven:
            await self._proven.close()

    async def _choose(self) -> Backend:
        failed: list[PassedOver] = []
        for backend in self._candidates:
            try:
                self._proven = await self._prove(backend)
            except NoSandbox as error:
                failed.append(PassedOver(backend=backend.name, reason=str(error)))
            else:
                self.backend, self.passed_over = backend, failed
                return backend
        if self._asked_for == "auto":
            # The last is the easiest to come by.
            *self.passed_over, last = failed
            raise NoSandbox(last.reason)
        reason = failed[0].reason if failed else "This version does not have it."
        raise NoSandbox(
            f"DABHAND_SANDBOX asks for {self._asked_for}, so no other back end is used. {reason}"
        )

    async def _prove(self, backend: Backend) -> Sandbox:
        sandbox = await Sandbox.start(backend, self._usual, self._blobs)
        try:
            if (outcome := await sandbox.run(_PROOF, {}, Host())).stdout != "42\n":
                said = shortened(last_line(outcome.stderr), 300)
                raise NoSandbox(backend.advice(said))
        except BaseException:
            await sandbox.close()
            raise
        self.quirks = [_OLD_GVISOR] if "Invalid argument" in outcome.stderr else []
        return sandbox
