"""Fetching an address that a model, a skill or a search gave. Each redirect is checked too."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import httpx2

from dabhand.errors import BadInput, DabhandError, Forbidden
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.hosts import is_declared, plain_host
from dabhand.sandbox.pinned import send_to
from dabhand.web import requests
from dabhand.web.requests import Passing, Reply
from dabhand.wording import listed, visible

_MOST_MB = 25
_MOST_REDIRECTS = 8
_PORTS = {"http": 80, "https": 443}


class Fetcher:
    def __init__(self, hosts: Sequence[str], addresses: Addresses) -> None:
        self.hosts = hosts
        self._addresses = addresses

    async def get(self, url: httpx2.URL, *, was_found: bool = False) -> Reply:
        """With no hosts set, what a search found may be on any public one."""
        hosts = self.hosts or ["*"] * was_found
        try:
            async with asyncio.timeout(requests.SECONDS), requests.network() as network:
                for _ in range(_MOST_REDIRECTS + 1):
                    response = await _send(await self._places(url, hosts), url, network)
                    if not response.has_redirect_location:
                        return await requests.received(url, response, _MOST_MB)
                    await response.aclose()
                    url = web_address(response.headers["location"], url)
        except TimeoutError:
            raise Passing(f"{url.host} took over {requests.SECONDS} seconds.") from None
        raise DabhandError(f"{url.host} redirects without end.")

    async def _places(self, url: httpx2.URL, hosts: Sequence[str]) -> list[str]:
        host, port = plain_host(url.raw_host.decode()), url.port or _PORTS[url.scheme]
        # Before any look-up, since a name can carry data out.
        if not is_declared(host, port, hosts):
            allowed = listed(hosts) or "what web_search found"
            raise Forbidden(
                f"{url.netloc.decode()} may not be read, only {allowed}. "
                "The operator can add it to DABHAND_WEB_HOSTS."
            )
        literal = [one for one in hosts if _is_literal(one.partition(":")[0])]
        if is_declared(host, port, literal):
            return [host]  # The operator wrote it, and no one else can change where it leads.
        return await self._addresses.resolve(host)


def web_address(link: str, base: httpx2.URL | None = None) -> httpx2.URL:
    """`base` is the address that redirects to it."""
    with suppress(httpx2.InvalidURL, ValueError):
        url = base.join(link.strip()) if base else httpx2.URL(link.strip())
        if url.userinfo:
            raise BadInput(f"An address of {url.host} holds a name or password, so it is not used.")
        is_on_a_host = url.host and plain_host(url.raw_host.decode())
        if url.scheme in _PORTS and is_on_a_host and 0 <= (url.port or 0) < 2**16:
            return url.copy_with(fragment=None)
    what = f"{base.host} redirects to something that" if base else f"'{visible(link, 80)}'"
    raise BadInput(f"{what} is not a web address, which begins with https:// or http://.")


async def _send(
    places: Sequence[str], url: httpx2.URL, network: httpx2.AsyncHTTPTransport
) -> httpx2.Response:
    request = requests.request_for(url)
    try:
        response = await send_to(places, request, network)
    except DabhandError as error:
        raise Passing(str(error)) from None
    requests.count_heads(request, response)
    return response


def _is_literal(host: str) -> bool:
    with suppress(ValueError):
        return host.lower() == "localhost" or bool(ip_address(host))
    return False
