"""A server at an address, spoken to by streamable HTTP."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp.client.streamable_http import streamable_http_client

from dabhand.errors import DabhandError
from dabhand.mcp_servers.client.transport import (
    BREATH_SECONDS,
    MOST_MESSAGE_BYTES,
    TOO_LARGE,
    Transport,
)
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.pinned import send_to

_TIMEOUT = httpx2.Timeout(10, read=None)
_STREAM_PAUSE_SECONDS = 0.2


class Http(Transport, httpx2.AsyncBaseTransport):
    seconds_to_connect = 30

    def __init__(self, url: str, headers: dict[str, str], addresses: Addresses | None) -> None:
        """With no `addresses`, any may be reached."""
        self._url = url
        self._headers = headers
        self._addresses = addresses
        self._network = httpx2.AsyncHTTPTransport()

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[Any]:
        # Nothing compressed, since a small reply could then fill the memory.
        headers = {**self._headers, "Accept-Encoding": "identity"}
        async with (
            self._network,
            httpx2.AsyncClient(
                transport=self, headers=headers, timeout=_TIMEOUT, trust_env=False
            ) as client,
            # It follows a redirect only within the same origin.
            streamable_http_client(self._url, http_client=client, max_sse_event_size=None) as pair,
        ):
            yield pair

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if request.method == "GET":
            await asyncio.sleep(_STREAM_PAUSE_SECONDS)  # A server can ask for these without end.
        try:
            response = await self._send(request)
        except DabhandError as error:
            self.trouble = str(error)
            raise
        if request.method == "POST":
            self.trouble = _meaning(response)
        if response.headers.get("content-encoding", "identity") != "identity":
            await response.aclose()
            raise self.give_up("It compressed its reply though it was asked not to.")
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream, self)
        return response

    def give_up(self, trouble: str) -> DabhandError:
        self.trouble = trouble
        return DabhandError(trouble)

    async def _send(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        addresses = await self._addresses.resolve(host) if self._addresses else [host]
        return await send_to(addresses, request, self._network)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, http: Http) -> None:
        self._stream = stream
        self._http = http

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MOST_MESSAGE_BYTES:
                raise self._http.give_up(TOO_LARGE)
            yield chunk
            await asyncio.sleep(BREATH_SECONDS)

    async def aclose(self) -> None:
        await self._stream.aclose()


def _meaning(response: httpx2.Response) -> str | None:
    status = response.status_code
    if status in (401, 403):
        return f"It refused to let Dabhand in ({status}). Check the key in its headers."
    if 300 <= status < 400:
        return "It redirects to another address, which is not followed. Give that one instead."
    if status in (404, 405) or (
        status == 200 and "html" in response.headers.get("content-type", "")
    ):
        return "No MCP server answers at this address. Check it: it often ends in /mcp."
    if status == 429 or status >= 500:
        return f"It is busy or out of order ({status}). Try again later."
    return None
