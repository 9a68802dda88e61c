"""Asking the operator's SearXNG."""

import asyncio
from base64 import b64encode
from typing import Any

import httpx2
from pydantic import BaseModel, ValidationError

from dabhand.errors import DabhandError
from dabhand.web import requests
from dabhand.web.requests import Reply

_MOST_MB = 5
_CHECK = "Check DABHAND_SEARXNG_URL."


class Listing(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class Listings(BaseModel):
    results: list[Listing]
    unresponsive_engines: list[Any] = []
    """Each is a name and a reason."""


class Searxng:
    def __init__(self, address: str) -> None:
        """With or without `/search`. A query, such as `language=de`, goes with each search."""
        given = httpx2.URL(address)
        path = f"{given.path.rstrip('/').removesuffix('/search')}/search"
        self._url = given.copy_with(userinfo=b"", path=path, fragment=None)
        self._headers = {"Accept": "application/json"}
        if given.userinfo:
            login = b64encode(f"{given.username}:{given.password}".encode()).decode()
            self._headers["Authorization"] = f"Basic {login}"
        self.host = given.netloc.decode()

    async def search(self, query: str) -> Listings:
        reply = await self._ask(self._url.copy_merge_params({"q": query, "format": "json"}))
        if reply.status != 200:
            raise DabhandError(f"SearXNG at {self.host} answered {reply.status}. {_advice(reply)}")
        try:
            return Listings.model_validate_json(reply.body)
        except ValidationError:
            raise DabhandError(f"{self.host} does not answer as SearXNG does. {_CHECK}") from None

    async def _ask(self, url: httpx2.URL) -> Reply:
        request = requests.request_for(url, self._headers)
        try:
            async with asyncio.timeout(requests.SECONDS), requests.network() as network:
                response = await network.handle_async_request(request)
                requests.count_heads(request, response)
                return await requests.received(url, response, _MOST_MB)
        except TimeoutError:
            late = f"SearXNG at {self.host} took over {requests.SECONDS} seconds."
            raise DabhandError(f"{late} Try again.") from None
        except httpx2.TransportError:
            raise DabhandError(f"SearXNG at {self.host} could not be reached. {_CHECK}") from None


def _advice(reply: Reply) -> str:
    match reply.status:
        case 403:
            return (
                "Its JSON format is off: add `json` under `search: formats:` in its settings.yml."
            )
        case 429:
            return "Its limiter takes Dabhand for a bot: add this machine to its `pass_ip`."
        case 401:
            return "Put its name and password in DABHAND_SEARXNG_URL: https://NAME:PASSWORD@HOST."
    if "location" in reply.headers:
        return f"It redirects elsewhere, perhaps to https. {_CHECK}"
    return "Try again later." if reply.status >= 500 else _CHECK
