"""Reading a page, or a document, that is at a web address. It is parsed in a sandbox."""

import asyncio

from pydantic import BaseModel
from sqlalchemy import select

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow
from dabhand.web.charsets import text_of
from dabhand.web.downloads import name_of
from dabhand.web.fetching import Fetcher, web_address
from dabhand.web.search import WebSearch

MOST_CHARACTERS = 100_000

_JOB = "reading.formats.web_page:read_page"


class Page(BaseModel):
    title: str
    text: str
    is_cut: bool


class Pages:
    def __init__(
        self, fetcher: Fetcher, readers: Readers, blobs: Blobs, database: Database
    ) -> None:
        self.hosts = fetcher.hosts
        self._fetcher = fetcher
        self._readers = readers
        self._blobs = blobs
        self._db = database

    @threaded
    def found(self, run: RunContext) -> set[str]:
        """What this conversation's searches gave. A model cannot have put anything in those."""
        searches = select(CallRow.result).filter_by(
            conversation=run.conversation, tool=WebSearch.name
        )
        with self._db.read(run.caller.workspace) as session:
            return {url for result in session.scalars(searches) if result for url in result["urls"]}

    async def read(self, run: RunContext, url: str, was_found: bool) -> Page:
        reply = await self._fetcher.get(web_address(url), was_found=was_found)
        if reply.problem:
            raise reply.problem
        text = await asyncio.to_thread(text_of, reply)
        content = reply.body if text is None else text.encode(errors="replace")
        is_html = text is not None and "html" in (reply.content_type or text[:500].lower())
        request = {"name": name_of(reply), "is_html": is_html, "most": MOST_CHARACTERS}
        with self._blobs.passing([content]) as blob:
            file = File(name_of(reply), blob, "web")
            page = (await self._readers.run(run.conversation, _JOB, file, Page, **request)).result
        if not page.text:
            raise DabhandError("It has no text, or needs a browser to show any.")
        return page
