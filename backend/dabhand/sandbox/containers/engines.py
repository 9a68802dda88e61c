"""Finding a container engine, and removing what this home has left in it.

`docker` is imported late throughout, which a server on bubblewrap need not pay for.
"""

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from dabhand.sandbox.containers.connection import Connection
from dabhand.sandbox.containers.podman_service import PodmanService
from dabhand.sandbox.protocol import NoSandbox
from dabhand.storage.home import Home
from dabhand.wording import shortened

if TYPE_CHECKING:
    from docker import DockerClient

T = TypeVar("T")

_HOME_LABEL = "dabhand.home"


class Engine(ABC):
    title: str

    def __init__(self, home: Home) -> None:
        self._home = home
        self._used = home.folder / f"used-{self.title.lower()}"
        # Its own, so that an engine that hangs holds up nothing else.
        self._threads = ThreadPoolExecutor(8, self.title)
        self._connecting = Lock()
        self._connection: Connection | None = None

    @abstractmethod
    def _find(self) -> Connection: ...

    @property
    def labels(self) -> dict[str, str]:
        return {_HOME_LABEL: self._home.identity}

    async def connect(self) -> Connection:
        """The first time, it also removes whatever a killed server left."""
        if self._connection:
            return self._connection
        return await asyncio.wrap_future(self._threads.submit(self._connect))

    def _connect(self) -> Connection:
        with self._connecting, self._explaining():
            if self._connection is None:
                connection = self._find()
                self._sweep(connection.client)
                self._used.touch()
                self._connection = connection
            return self._connection

    async def call(self, request: Callable[["DockerClient"], T]) -> T:
        """Raises `NoSandbox` with the engine's own words."""
        connection = await self.connect()
        with self._explaining():
            return await asyncio.wrap_future(self._threads.submit(request, connection.client))

    async def sweep_if_used(self) -> None:
        """Sweep, unless the last server stopped cleanly or never came here."""
        if self._used.exists():
            with suppress(NoSandbox):
                await self.connect()

    async def close(self) -> None:
        if self._connection:
            with suppress(NoSandbox):
                await self.call(self._sweep)
                self._used.unlink(missing_ok=True)

    def _sweep(self, client: "DockerClient") -> None:
        ours: dict[str, Any] = {"label": f"{_HOME_LABEL}={self._home.identity}"}
        for container in client.api.containers(all=True, filters=ours):
            remove_container(client, container["Id"])

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from docker.errors import APIError, DockerException
        from llm_sandbox.exceptions import SandboxError

        try:
            yield
        except APIError as error:
            said = shortened(str(error.explanation or error), 500).rstrip(".")
            raise NoSandbox(f"{self.title} refused: {said}.") from None
        except (DockerException, SandboxError, OSError) as error:
            raise NoSandbox(f"{self.title} does not answer ({error}). Is it running?") from None


def remove_container(client: "DockerClient", id: str) -> None:
    from docker.errors import APIError

    with suppress(APIError):  # Podman would otherwise give it ten seconds to stop.
        client.api.kill(id)
    with suppress(APIError):  # It has gone, or is going.
        client.api.remove_container(id, v=True, force=True)


class DockerEngine(Engine):
    title = "Docker"

    def _find(self) -> Connection:
        if (connection := Connection.as_docker_does()).is_podman:
            # It would take a request for gVisor, and could pass over it without a word.
            raise NoSandbox(f"The engine at {connection.url} is Podman, and not Docker.")
        return connection


class PodmanEngine(Engine):
    title = "Podman"

    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self._service = PodmanService()

    def _find(self) -> Connection:
        if url := os.environ.get("CONTAINER_HOST"):
            if not (connection := Connection.to(self.title, url)).is_podman:
                raise NoSandbox(f"The engine at {url}, which CONTAINER_HOST names, is not Podman.")
            return connection
        if os.environ.get("DOCKER_HOST"):
            with suppress(NoSandbox):
                if (connection := Connection.as_docker_does()).is_podman:
                    return connection
        return Connection.to(self.title, self._service.start())

    async def close(self) -> None:
        await super().close()
        await asyncio.to_thread(self._service.stop)
