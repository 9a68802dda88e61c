"""An engine that has answered: its client, what it says of itself, and its raw streams."""

import asyncio
import os
import ssl
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit

from dabhand.sandbox.protocol import NoSandbox

if TYPE_CHECKING:
    from docker import DockerClient
    from docker.tls import TLSConfig

_ANSWER_SECONDS = 15
_REQUEST_SECONDS = 120
_REMEDIES: dict[type, str] = {
    PermissionError: "This user may not open its socket: see docs/deployment.md.",
    FileNotFoundError: "Install and start it.",
}


@dataclass(frozen=True)
class Connection:
    url: str
    client: "DockerClient"
    info: dict[str, Any]
    is_podman: bool
    tls: ssl.SSLContext | None

    @classmethod
    def as_docker_does(cls) -> Self:
        """`DOCKER_HOST`, then `DOCKER_CONTEXT`, then the current context."""
        from docker.context import ContextAPI
        from docker.context.config import get_current_context_name
        from docker.errors import DockerException
        from docker.utils import kwargs_from_env

        try:
            if "base_url" not in (found := dict[str, Any](kwargs_from_env())):
                name = os.environ.get("DOCKER_CONTEXT") or get_current_context_name()
                found = dict[str, Any](ContextAPI.kwargs_from_context(name)) | found
                if not found.get("base_url"):
                    raise NoSandbox(f"Docker has no context '{name}'. See `docker context ls`.")
        except (DockerException, ValueError, KeyError) as error:
            raise NoSandbox(f"Docker's own settings cannot be read: {error}") from None
        return cls.to("Docker", found["base_url"], found.get("tls"))

    @classmethod
    def to(cls, title: str, url: str, tls: "TLSConfig | None" = None) -> Self:
        from docker import DockerClient
        from docker.errors import DockerException

        if (url := url.removeprefix("http+")).startswith("ssh:"):
            raise NoSandbox(f"{url} cannot be used. Forward its socket: see docs/deployment.md.")
        try:
            client = DockerClient(url, timeout=_ANSWER_SECONDS, tls=tls or False)
            client.api.trust_env = False
            info, parts = client.info(), client.version().get("Components") or []
            if is_podman := any("Podman" in part["Name"] for part in parts):
                info |= _podmans_limits(client)
        except (DockerException, OSError) as error:
            raise NoSandbox(f"{title} does not answer at {url}. {_remedy_for(error)}") from None
        client.api.timeout = _REQUEST_SECONDS
        return cls(url, client, info, is_podman, _context_for(tls) if tls else None)

    async def attach(self, container: str, reader: asyncio.StreamReader) -> asyncio.StreamWriter:
        """Join a container's standard streams. The client would hand over a blocking socket."""
        loop, place = asyncio.get_running_loop(), urlsplit(self.url)
        protocol = asyncio.StreamReaderProtocol(reader)
        if place.scheme == "unix":
            path = f"/{place.netloc}{place.path}".replace("//", "/")
            transport, _ = await loop.create_unix_connection(lambda: protocol, path)
        else:
            host, port = place.hostname or "localhost", place.port or 2375
            transport, _ = await loop.create_connection(lambda: protocol, host, port, ssl=self.tls)
        writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        route = f"/v{self.client.api.api_version}/containers/{container}/attach"
        writer.write(
            f"POST {route}?stream=1&stdin=1&stdout=1&stderr=1 HTTP/1.1\r\nHost: engine\r\n"
            "Connection: Upgrade\r\nUpgrade: tcp\r\nContent-Length: 0\r\n\r\n".encode()
        )
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                status = (await reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")[0].decode()
            if status.split()[1] not in ("101", "200"):
                raise ConnectionError(status)
        except BaseException:
            writer.close()
            raise
        return writer


def _podmans_limits(client: "DockerClient") -> dict[str, bool]:
    """What it says in Docker's words is true only for root on cgroups version 1."""
    answer = client.api.get(f"{client.api.base_url}/v4.0.0/libpod/info", timeout=_ANSWER_SECONDS)
    host = answer.json()["host"]
    keys = {"MemoryLimit": "memory", "PidsLimit": "pids", "CpuCfsQuota": "cpu"}
    keys |= {"SwapLimit": "memory"} if host["cgroupVersion"] == "v2" else {}
    return {key: name in (host["cgroupControllers"] or []) for key, name in keys.items()}


def _context_for(tls: "TLSConfig") -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=tls.ca_cert if tls.verify else None)
    if not tls.verify:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if tls.cert:
        context.load_cert_chain(*tls.cert)
    return context


def _remedy_for(error: BaseException) -> str:
    """The client wraps the cause several times over."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return _REMEDIES.get(type(error), f"Check that it is running ({error}).")
