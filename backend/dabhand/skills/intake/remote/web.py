"""The requests of one import: to checked addresses only, and bounded in bytes and time."""

import asyncio
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import IO

import httpx2

from dabhand.errors import BadInput, DabhandError, Forbidden
from dabhand.sandbox.addresses import Addresses, PrivateAddress
from dabhand.sandbox.pinned import send_to
from dabhand.skills.intake.limits import MOST_SECONDS, Meter
from dabhand.skills.intake.remote.address import Address

_MOST_REDIRECTS = 8
_TIMEOUT = {"connect": 10, "read": 60, "write": 60, "pool": 10}
# Some hosts speak git only to a client whose name begins so.
_HEADERS = {"User-Agent": "git/dabhand", "Accept-Encoding": "identity", "Connection": "close"}
_certificates = cache(httpx2.create_ssl_context)


class NothingThere(BadInput):
    """The host answered, and another way of asking may still work."""


@dataclass(frozen=True)
class Reply:
    url: str
    """After any redirects."""
    content_type: str


class Web:
    def __init__(self, address: Address, addresses: Addresses, is_admin: bool) -> None:
        self._named = _url(address.link or address.repository)
        self._login = address.login
        self._addresses = addresses
        self._is_admin = is_admin
        self._resolved: dict[str, list[str]] = {}
        self._deadline = asyncio.get_running_loop().time() + MOST_SECONDS

    async def download(
        self,
        link: str,
        file: IO[bytes],
        meter: Meter,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Reply:
        url, network = _url(link), httpx2.AsyncHTTPTransport(verify=_certificates())
        try:
            async with asyncio.timeout_at(self._deadline), network:
                for _ in range(_MOST_REDIRECTS):
                    request = self._request(url, headers or {}, body)
                    response = await send_to(await self._resolve(url), request, network)
                    if not response.has_redirect_location:
                        await _save(response, url.host, file, meter)
                        return Reply(str(url), response.headers.get("content-type", ""))
                    await response.aclose()
                    url = _next(url, response.headers["location"])
        except TimeoutError:
            minutes = MOST_SECONDS // 60
            raise BadInput(f"{url.host} took over {minutes} minutes. Try again later.") from None
        except httpx2.TransportError:
            raise DabhandError(f"{url.host} broke off the download. Try again.") from None
        raise NothingThere(f"{url.host} redirects without end. Check the address.")

    def _request(
        self, url: httpx2.URL, headers: Mapping[str, str], body: bytes | None
    ) -> httpx2.Request:
        headers = {**_HEADERS, **headers}
        if self._login and (url.scheme, url.netloc) == (self._named.scheme, self._named.netloc):
            headers["Authorization"] = f"Basic {b64encode(':'.join(self._login).encode()).decode()}"
        method = "GET" if body is None else "POST"
        timeout = {"timeout": _TIMEOUT}
        return httpx2.Request(method, url, headers=headers, content=body, extensions=timeout)

    async def _resolve(self, url: httpx2.URL) -> list[str]:
        """Once for each host, so that a public name cannot turn private between two requests."""
        if (host := url.raw_host.decode()) not in self._resolved:
            try:
                self._resolved[host] = await self._addresses.resolve(host)
            except PrivateAddress:
                if url.host != self._named.host:
                    raise Forbidden(
                        f"{self._named.host} sends Dabhand on to {host}, which is at a private "
                        "address. That was not followed."
                    ) from None
                if not self._is_admin:
                    raise
                self._resolved[host] = [host]
        return self._resolved[host]


async def _save(response: httpx2.Response, host: str, file: IO[bytes], meter: Meter) -> None:
    status = response.status_code
    if status == 429 or status >= 500:
        raise BadInput(f"{host} is busy or out of order ({status}). Try again later.")
    if status != 200:
        raise NothingThere(
            f"{host} has nothing at that address, or keeps it private ({status}). Check the "
            "address. If it is private, download it and import the file."
        )
    if (stated := response.headers.get("content-length", "")).isdecimal():
        meter.require(int(stated))
    # Raw, since what is compressed is unpacked later, within the limits.
    async for chunk in response.aiter_raw():
        meter.add(len(chunk))
        file.write(chunk)


def _next(url: httpx2.URL, location: str) -> httpx2.URL:
    target = _url(location, url)
    if target.scheme not in ("https", url.scheme):
        raise BadInput(
            f"{url.host} redirects to an address that is not https. It was not followed."
        )
    return target


def _url(link: str, base: httpx2.URL | None = None) -> httpx2.URL:
    try:
        url = base.join(link) if base else httpx2.URL(link)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(userinfo=b"", fragment=None)
    except (httpx2.InvalidURL, ValueError):
        pass
    raise BadInput("The address, or one that it redirects to, is not a web address. Check it.")
