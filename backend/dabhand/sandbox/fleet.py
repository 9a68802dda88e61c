"""All of this server's sandboxes, warm and in use, on whichever back end was chosen."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from pydantic import BaseModel

from dabhand.sandbox.allowance import Allowance
from dabhand.sandbox.backends import Choice, PassedOver
from dabhand.sandbox.bubblewrap import Bubblewrap
from dabhand.sandbox.containers.backends import Docker, Gvisor, Podman
from dabhand.sandbox.containers.engines import DockerEngine, PodmanEngine
from dabhand.sandbox.containers.images import Images
from dabhand.sandbox.containers.progress import Progress
from dabhand.sandbox.leases import Leases
from dabhand.sandbox.pool import Pools
from dabhand.sandbox.protocol import MB, Backend, NoSandbox, Shape
from dabhand.sandbox.sandbox import Sandbox
from dabhand.settings import Settings
from dabhand.storage.blobs import Blobs
from dabhand.storage.home import Home


class UsualLimits(BaseModel):
    memory_mb: int
    disk_mb: int
    processes: int
    cpus: float


class SandboxState(BaseModel):
    backend: str
    """The one in use. Until there is one, the one that was asked for."""
    problem: str | None
    caveats: list[str]
    passed_over: list[PassedOver]
    image: str | None
    progress: str | None
    """While an image is being pulled or built."""
    warm: int
    pool: int
    in_use: int
    most: int
    limits: UsualLimits


class Fleet:
    def __init__(self, settings: Settings, home: Home, blobs: Blobs) -> None:
        self._settings = settings
        self.allowance = Allowance(settings)
        self._progress = Progress()
        self._engines = docker, podman = DockerEngine(home), PodmanEngine(home)
        in_docker, in_podman = (Images(one, settings, self._progress) for one in self._engines)
        strongest_first: list[Backend] = [
            Gvisor(docker, in_docker, blobs),
            Docker(docker, in_docker, blobs),
            Podman(podman, in_podman, blobs),
            Bubblewrap(home, blobs, settings.sandbox_image),
        ]
        self._choice = Choice(settings.sandbox, strongest_first, self.allowance.usual, blobs)
        self._pools = Pools(self._choice.start, self.allowance.usual, settings.sandbox_pool)
        self._leases = Leases(settings.sandbox_most)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._pools.usual.refill()
        chores = [asyncio.create_task(chore) for chore in (self._sweep(), self._end_idle())]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(self._pools.close(), self._leases.close(), self._choice.close())
            await asyncio.gather(*(engine.close() for engine in self._engines))

    @asynccontextmanager
    async def hold(
        self, owner: Hashable, shape: Shape, *, beside: bool = False
    ) -> AsyncIterator[Sandbox]:
        if shape.image and (owner, shape) not in self._leases:
            # An image can take minutes to come, and no one's place should be taken up meanwhile.
            await self._pools.of(shape).first_is_warm()
        async with self._leases.hold((owner, shape), self._pools.of(shape), beside) as sandbox:
            yield sandbox

    def let_go(self, owner: Hashable, shape: Shape) -> None:
        """Close the owner's sandbox now, and not once it has long been idle."""
        self._leases.end_if_idle((owner, shape))

    @property
    def has_images(self) -> bool:
        return not isinstance(self._choice.backend, Bubblewrap)

    def expect(self, shape: Shape) -> None:
        """Start warming a sandbox that is likely to be wanted soon."""
        self._pools.of(shape).refill()

    async def state(self, *, patiently: bool = False) -> SandboxState:
        """It waits for the first sandbox to start, but only `patiently` for an image."""
        problem = None
        try:
            await self._prove(patiently)
        except NoSandbox as error:
            problem = str(error)
        backend, limits = self._choice.backend, self.allowance.usual.limits
        return SandboxState(
            backend=backend.name if backend else self._settings.sandbox,
            problem=problem,
            caveats=backend.caveats() + self._choice.quirks if backend else [],
            passed_over=self._choice.passed_over,
            image=backend.image if backend else None,
            progress=self._progress.text,
            warm=self._pools.usual.warm,
            pool=self._settings.sandbox_pool,
            in_use=len(self._leases),
            most=self._settings.sandbox_most,
            limits=UsualLimits(
                memory_mb=limits.memory_bytes // MB,
                disk_mb=limits.disk_bytes // MB,
                processes=limits.processes,
                cpus=limits.cpus,
            ),
        )

    async def _prove(self, patiently: bool) -> None:
        if self._choice.backend and not (patiently or self._pools.usual.has_failed):
            return
        proof = asyncio.create_task(self._pools.usual.prove())
        try:
            while not proof.done():
                await asyncio.wait([proof], timeout=0.2)
                if self._progress.text and not (patiently or proof.done()):
                    return
            await proof
        finally:
            proof.cancel()

    async def _sweep(self) -> None:
        """Even where the back end has changed since, or no sandbox is wanted yet."""
        await asyncio.gather(*(engine.sweep_if_used() for engine in self._engines))

    async def _end_idle(self) -> None:
        seconds = self._settings.sandbox_idle_seconds
        while True:
            await asyncio.sleep(seconds / 4)
            self._leases.end_idle(seconds)
            self._pools.end_unwanted(seconds)
