"""One GET, and its answer's body: counted, and bounded even once it is unpacked."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import httpx2

from dabhand.errors import DabhandError, TooLarge
from dabhand.runs import usage

SECONDS = 30
"""For one address, with its redirects."""

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Dabhand)",
    "Accept": "text/html, application/json, */*;q=0.8",
    "Accept-Encoding": "gzip",
    "Accept-Language": "*",
    "Connection": "close",
}
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_certificates = cache(httpx2.create_ssl_context)


class Passing(DabhandError):
    """A failure that may be over by the next try."""


@dataclass(frozen=True)
class Reply:
    url: httpx2.URL
    """After any redirects."""
    status: int
    headers: httpx2.Headers
    body: bytes

    @property
    def content_type(self) -> str:
        stated: str = self.headers.get("content-type", "")
        return stated.partition(";")[0].strip().lower()

    @property
    def problem(self) -> DabhandError | None:
        if self.status < 300:
            return None
        kind = Passing if self.status in (408, 425, 429) or self.status >= 500 else DabhandError
        status = f"{self.status} {httpx2.codes.get_reason_phrase(self.status)}".strip()
        return kind(f"{self.url.host} answered {status}.")


def network() -> httpx2.AsyncHTTPTransport:
    """Unlike a client, it takes no proxy from the environment, and logs no address."""
    return httpx2.AsyncHTTPTransport(verify=_certificates())


def request_for(url: httpx2.URL, headers: Mapping[str, str] | None = None) -> httpx2.Request:
    # An address that never answers must leave time for the host's next one.
    timeout = {"timeout": {"connect": 10}}
    return httpx2.Request("GET", url, headers={**_HEADERS, **(headers or {})}, extensions=timeout)


def count_heads(request: httpx2.Request, response: httpx2.Response) -> None:
    def size(headers: httpx2.Headers) -> int:
        return sum(len(name) + len(value) + len(": \r\n") for name, value in headers.raw)

    sent = len(request.url.raw_path) + size(request.headers)
    usage.count(sent=sent, received=size(response.headers))


async def received(url: httpx2.URL, response: httpx2.Response, most_mb: int) -> Reply:
    most, body, packed = most_mb << 20, bytearray(), 0
    too_large = TooLarge(f"What {url.host} sends is over {most_mb} MB, which is the most.")
    if (stated := response.headers.get("content-length", "")).isdecimal() and int(stated) > most:
        raise too_large
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd", "compress"):
        raise DabhandError(f"{url.host} sends its answer packed as {encoding}, unasked.")
    is_packed = encoding in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB) if is_packed else None
    try:
        async for chunk in response.aiter_raw():
            usage.count(received=len(chunk))
            packed += len(chunk)
            body += unpacker.decompress(chunk, most + 1 - len(body)) if unpacker else chunk
            if max(packed, len(body)) > most:
                raise too_large
    except zlib.error:
        raise DabhandError(f"What {url.host} sends is damaged.") from None
    except httpx2.TransportError:
        raise Passing(f"{url.host} broke off its answer.") from None
    if unpacker and packed and not unpacker.eof:
        raise Passing(f"{url.host} broke off its answer.")
    return Reply(url, response.status_code, response.headers, bytes(body))
