"""The checking proxy: a sandbox's only way to the network. It runs in the server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing, suppress

from dabhand.errors import DabhandError
from dabhand.runs.tape import reach_outside
from dabhand.runs.usage import count
from dabhand.sandbox.addresses import Addresses, PrivateAddress
from dabhand.sandbox.denials import no_network
from dabhand.sandbox.hosts import is_declared, parse_pattern
from dabhand.sandbox.jobs import Access, Author, Denial, Traffic
from dabhand.sandbox.proxied_http import Request, answer_heads, request_from
from dabhand.sandbox.tls import NotTls, only_tls
from dabhand.sandbox.tunnels import Tunnel
from dabhand_kit.worker.frames import TUNNEL_BYTES

_MOST_TOLD = 10
_CONNECT_SECONDS = 10


class Proxy:
    """One call's. Afterwards it holds what was counted, what was denied and what went wrong."""

    def __init__(
        self, author: Author, access: Access, addresses: Addresses, most_bytes: int
    ) -> None:
        self._author = author
        self._access = access
        self._addresses = addresses
        self._most_bytes = most_bytes
        self.traffic = Traffic()
        self.denied: list[Denial] = []
        self.failures: list[str] = []
        self.on_denial: Callable[[], None] = lambda: None

    @property
    def is_spent(self) -> bool:
        return self.traffic.sent + self.traffic.received > self._most_bytes

    async def serve(self, client: Tunnel) -> None:
        if self.is_spent or (request := await request_from(client)) is None:
            return
        try:
            reader, writer = await self._reach(request)
        except DabhandError as error:
            # A plain request gets no answer at all, which code could take for the host's own.
            if request.is_connect:
                await client.write(f"HTTP/1.1 403 {error}\r\n\r\n".encode("ascii", "replace"))
            return
        sent, received = _said_by(client, request.opening), _pieces(reader, request.is_connect)
        if not is_declared(request.host, request.port, self._access.hosts):
            sent, received = only_tls(sent), only_tls(received)
        with closing(writer), suppress(OSError):
            if request.is_connect:
                await client.write(b"HTTP/1.1 200 Connected\r\n\r\n")
            sending = asyncio.create_task(self._send(request, sent, writer))
            try:
                async for piece in received:
                    self.traffic.received += len(piece)
                    count(received=len(piece))
                    if self.is_spent:
                        break
                    await client.write(piece)
            except NotTls:
                self._note(f"{request.host} does not speak HTTPS on port {request.port}.")
            finally:
                sending.cancel()
                writer.transport.abort()

    async def _send(
        self, request: Request, pieces: AsyncIterator[bytes], writer: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            try:
                async for piece in pieces:
                    self.traffic.sent += len(piece)
                    count(sent=len(piece))
                    if self.is_spent:
                        writer.transport.abort()
                        return
                    writer.write(piece)
                    await writer.drain()
            except NotTls:
                self._deny(no_network(self._author, request.host, request.port, is_tls=False))
            writer.write_eof()

    async def _reach(self, request: Request) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        host, port, hosts = request.host, request.port, self._access.hosts
        for_tls = self._access.tls_hosts if request.is_connect else ()
        # Before any look-up, since a name can carry data out.
        if not is_declared(host, port, [*hosts, *for_tls]):
            raise self._deny(no_network(self._author, host, port, request.is_connect))
        reach_outside()
        try:
            named = [pattern for pattern in hosts if parse_pattern(pattern)[0] != "*"]
            found = await self._addresses.resolve(
                host, only_public=not is_declared(host, port, [*named, *for_tls])
            )
            return await _connect(host, found, port)
        except PrivateAddress as error:
            message = f"The network capability does not reach so far: {error}"
            raise self._deny(Denial(capability="network", target=host, message=message)) from None
        except DabhandError as error:
            self._note(str(error))
            raise

    def _note(self, failure: str) -> None:
        if failure not in self.failures and len(self.failures) < _MOST_TOLD:
            self.failures.append(failure)

    def _deny(self, denial: Denial) -> DabhandError:
        if denial not in self.denied and len(self.denied) < _MOST_TOLD:
            self.denied.append(denial)
        self.on_denial()
        return DabhandError("No network capability for this host")


async def _said_by(client: Tunnel, opening: bytes) -> AsyncIterator[bytes]:
    piece = opening or await client.read()
    while piece:
        yield piece
        piece = await client.read()


async def _pieces(reader: asyncio.StreamReader, is_raw: bool) -> AsyncIterator[bytes]:
    if not is_raw:
        async for head in answer_heads(reader):
            yield head
    while piece := await reader.read(TUNNEL_BYTES):
        yield piece


async def _connect(
    host: str, addresses: Sequence[str], port: int
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    for address in addresses:
        with suppress(OSError):
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await asyncio.open_connection(address, port, limit=TUNNEL_BYTES)
    raise DabhandError(f"{host} did not answer on port {port}.")
