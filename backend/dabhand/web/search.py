"""`web_search`."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from dabhand.accounts.caller import Grant
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.web.searxng import Listings, Searxng
from dabhand.wording import counted, listed, shortened

MOST_PAGES = 20

_LEAVES_SEARXNG = re.compile(r"(?<!\S)!!")
"""With this, SearXNG would answer by redirecting to another site."""


class Searching(Arguments):
    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
    max_results: int = Field(5, ge=1, le=MOST_PAGES)


class WebResult(BaseModel):
    title: str
    url: str
    snippet: str


class WebResults(Result):
    urls: list[str]
    results: list[WebResult]
    failed_engines: list[str]

    def for_model(self) -> dict[str, Any]:
        return self.model_dump(exclude={"urls", *["failed_engines"] * bool(self.results)})


class WebSearch(Tool[Searching, WebResults]):
    """Search the public web. It gives each page's title, address and a snippet, best first: read
    the pages with `content_extractor`. For the team's own files, use `search_documents`.

    The query leaves this machine, so put nothing private in it.
    """

    name = "web_search"
    grant = Grant.USE_TOOLS
    permissions = ("network:https", "network:http")
    is_independent = True
    needs_granting = True
    arguments = Searching
    result = WebResults

    def __init__(self, searxng: Searxng | None) -> None:
        self._searxng = searxng
        if searxng is None:
            self.off = "web_search is off until the operator sets DABHAND_SEARXNG_URL."

    async def run(self, call: Call, arguments: Searching) -> WebResults:
        assert self._searxng
        listings = await self._searxng.search(_LEAVES_SEARXNG.sub("", arguments.query))
        results = list(_results(listings))[: arguments.max_results]
        failed = [str(one[0]) for one in listings.unresponsive_engines if one and type(one) is list]
        if failed and not results:
            call.progress("engines", f"No answer came from {listed(failed)}.", "problem")
        return WebResults(urls=[one.url for one in results], results=results, failed_engines=failed)

    def doing(self, arguments: Searching) -> str:
        return f"Searching the web for “{shortened(arguments.query, 60)}”"

    def done(self, arguments: Searching, result: WebResults) -> str:
        found = counted(len(result.urls), "web page") if result.urls else "nothing on the web"
        return f"Found {found} about “{shortened(arguments.query, 60)}”"


def _results(listings: Listings) -> Iterator[WebResult]:
    seen = set()
    for one in listings.results:
        if one.url and one.url.lower().startswith(("https://", "http://")) and one.url not in seen:
            seen.add(one.url)
            title, snippet = shortened(one.title or one.url, 300), shortened(one.content or "", 600)
            yield WebResult(title=title, url=one.url, snippet=snippet)
