"""An install's only way to the network: it reads from the indexes, on the sandbox's behalf.

Packages run code as they are installed. So the index's password and TLS stay on this side, and
nothing can be sent but the address of what is wanted.
"""

import re
from collections.abc import AsyncIterator

import httpx2

from dabhand.sandbox.proxied_http import request_from
from dabhand.sandbox.tunnels import Tunnel
from dabhand.skills.packages.indexes import Indexes, Origin
from dabhand_kit.worker.frames import TUNNEL_BYTES

TIMEOUT = httpx2.Timeout(90, connect=10, pool=None)

_ACCEPT = re.compile(rb"\r\naccept: *([ -~]{1,300})\r", re.IGNORECASE)
_SECURE, _PLAIN = b"https://", b"http://"
_MOST_REMARKS = 3


class Gateway:
    """One install's."""

    def __init__(self, indexes: Indexes, client: httpx2.AsyncClient, most_bytes: int) -> None:
        self._indexes = indexes
        self._client = client
        self._room = most_bytes
        self._redirects: set[str] = set()
        """Paths to which an index itself has sent the install."""
        self.trouble: str | None = None
        """What went wrong with an index itself, and may pass."""
        self.remarks: list[str] = []
        """What was refused, by the gateway or by an index."""

    @property
    def is_spent(self) -> bool:
        return self._room < 0

    async def serve(self, tunnel: Tunnel) -> None:
        if self.is_spent or not (request := await request_from(tunnel)):
            return
        method, _, rest = request.opening.decode("latin-1").partition(" ")
        path = rest.partition(" ")[0]
        origin = self._indexes.origin(request.host, request.port)
        if not origin:
            self._remark(
                f"The install was refused {request.host}, which is not the package index. If the "
                "index keeps its files there, the operator can list it in DABHAND_PACKAGES_HOSTS."
            )
        is_held = origin and (path in self._redirects or self._indexes.holds(origin, path))
        if not (origin and is_held) or request.is_connect or method != "GET":
            await tunnel.write(_head(403, {"Content-Length": "0"}))
            return
        accept = _ACCEPT.search(request.opening)
        try:
            await self._relay(origin, path, accept[1] if accept else b"*/*", tunnel)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            cause = str(error).rstrip(".") or "it did not answer"
            self.trouble = f"the index at {origin.authority} could not be reached ({cause})"

    async def _relay(self, origin: Origin, path: str, accept: bytes, tunnel: Tunnel) -> None:
        url = f"{origin.scheme}://{origin.authority}{path}"
        async with self._client.stream(
            "GET", url, headers={b"Accept": accept}, auth=origin.login
        ) as answer:
            self._judge(origin, answer.status_code)
            if int(answer.headers.get("Content-Length", 0)) > self._room:
                await tunnel.write(_head(413, {"Content-Length": "0"}))
                return
            kind = answer.headers.get("Content-Type", "application/octet-stream")
            headers = {"Content-Type": kind, "Transfer-Encoding": "chunked"}
            if location := answer.headers.get("Location"):
                self._redirects.add(answer.url.join(location).raw_path.decode())
                headers["Location"] = re.sub("^https://", "http://", location)
            await tunnel.write(_head(answer.status_code, headers))
            pieces = answer.aiter_bytes(TUNNEL_BYTES // 2)
            is_page = ("html" in kind or "json" in kind) and not path.endswith(".metadata")
            async for piece in _with_plain_links(pieces) if is_page else pieces:
                self._room -= len(piece)
                if self.is_spent:
                    return
                if piece:
                    await tunnel.write(b"%x\r\n%b\r\n" % (len(piece), piece))
            await tunnel.write(b"0\r\n\r\n")

    def _judge(self, origin: Origin, status: int) -> None:
        if status == 401:
            self.trouble = (
                f"the index at {origin.authority} wants a name and password that it knows"
            )
        elif status == 429 or status >= 500:
            self.trouble = f"the index at {origin.authority} failed with status {status}"
        elif status == 403:
            self._remark(f"The index at {origin.authority} refused a request, with status 403.")

    def _remark(self, remark: str) -> None:
        if remark not in self.remarks and len(self.remarks) < _MOST_REMARKS:
            self.remarks.append(remark)


def _head(status: int, headers: dict[str, str]) -> bytes:
    lines = [f"HTTP/1.1 {status} -", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "Connection: close", "", ""]).encode()


async def _with_plain_links(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """So that each comes back this way, and is checked in its turn."""
    held = b""
    async for piece in pieces:
        plain = (held + piece).replace(_SECURE, _PLAIN)
        yield plain[: -len(_SECURE)]
        held = plain[-len(_SECURE) :]
    yield held
