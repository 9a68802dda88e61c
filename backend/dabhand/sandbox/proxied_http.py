"""The little of HTTP that the proxy must read: the heads of a request and of its answer.

Each plain request gets a connection of its own, so that the next is checked too, and goes to its
own host.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from dabhand.sandbox.hosts import plain_host
from dabhand.sandbox.tunnels import Tunnel

_MOST_HEAD_BYTES = 65_536
_INTERIM = re.compile(rb"HTTP/1\.[01] 1")
_REQUEST_LINE = re.compile(r"([A-Z]+) ([!-~]+) (HTTP/1\.[01])")
_NOT_PASSED_ON = ("host:", "connection:", "keep-alive:", "proxy-")


@dataclass(frozen=True)
class Request:
    host: str
    port: int
    is_connect: bool
    opening: bytes
    """What the host is sent first."""


async def request_from(client: Tunnel) -> Request | None:
    received = b""
    while b"\r\n\r\n" not in received:
        if len(received) > _MOST_HEAD_BYTES or not (piece := await client.read()):
            return None
        received += piece
    head, _, rest = received.partition(b"\r\n\r\n")
    with suppress(ValueError):
        return _parse(head.decode("latin-1").split("\r\n"), rest)
    return None


def _parse(lines: list[str], rest: bytes) -> Request:
    if not (asked := _REQUEST_LINE.fullmatch(lines[0])):
        raise ValueError
    method, target, version = asked.groups()
    url = urlsplit(f"https://{target}" if method == "CONNECT" else target)
    if not url.hostname or len(url.hostname) > 253:
        raise ValueError
    host = plain_host(url.hostname)
    if method == "CONNECT":
        return Request(host, url.port or 443, True, rest)
    if url.scheme != "http":
        raise ValueError
    path = (url.path or "/") + (f"?{url.query}" if url.query else "")
    ours = [f"{method} {path} {version}", f"Host: {url.netloc.rpartition('@')[2]}"]
    return Request(host, url.port or 80, False, _closing(ours, lines[1:]) + rest)


async def answer_heads(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """Any such as `100 Continue`, then the answer's own. Not every server says that it closes."""
    with suppress(EOFError, asyncio.LimitOverrunError):
        while _INTERIM.match(head := await reader.readuntil(b"\r\n\r\n")):
            yield head
        status, *headers = head[:-4].decode("latin-1").split("\r\n")
        yield _closing([status], headers)


def _closing(first_lines: list[str], headers: list[str]) -> bytes:
    kept = [line for line in headers if not line.lower().startswith(_NOT_PASSED_ON)]
    return "\r\n".join([*first_lines, *kept, "Connection: close", "", ""]).encode("latin-1")
