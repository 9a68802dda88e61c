"""One request to an endpoint. A redirect never carries its headers to another origin."""

from collections.abc import Mapping
from contextlib import aclosing
from typing import Any

import httpx2

from dabhand.errors import DabhandError
from dabhand.runs import usage
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.pinned import send_to
from dabhand.web.requests import Reply, count_heads, network, received

_MOST_MB = 1
_MOST_REDIRECTS = 5
_SAME_AGAIN = (307, 308)
_HEADERS = {
    "User-Agent": "Dabhand",
    "Accept": "application/json, */*;q=0.8",
    "Accept-Encoding": "gzip",
}


async def exchange(
    method: str, url: httpx2.URL, own: Mapping[str, str], body: Any, addresses: Addresses | None
) -> Reply:
    """With no `addresses`, any may be reached."""
    headers, host = httpx2.Headers(_HEADERS), url.raw_host.decode()
    headers.update(own)
    found = await addresses.resolve(host) if addresses else [host]
    timeout = {"timeout": {"connect": 10}}
    async with network() as transport:
        for _ in range(_MOST_REDIRECTS):
            request = httpx2.Request(method, url, headers=headers, json=body, extensions=timeout)
            async with aclosing(await send_to(found, request, transport)) as response:
                count_heads(request, response)
                usage.count(sent=len(request.content))
                if not response.has_redirect_location:
                    return await received(url, response, _MOST_MB)
            url = _next(url, response.headers["location"])
            if response.status_code == httpx2.codes.SEE_OTHER:
                method, body = "GET", None
            elif method != "GET" and response.status_code not in _SAME_AGAIN:
                raise DabhandError(f"{host} says that the endpoint has moved. Check its address.")
    raise DabhandError(f"{host} redirects without end. Check the address.")


def _next(url: httpx2.URL, location: str) -> httpx2.URL:
    try:
        if ((target := url.join(location)).scheme, target.netloc) == (url.scheme, url.netloc):
            return target
    except (httpx2.InvalidURL, ValueError):
        pass
    raise DabhandError(
        f"{url.host} redirects to another site, which is not followed. Give that address instead."
    )
