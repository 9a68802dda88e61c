"""Keeping what was fetched as a file of the conversation."""

import asyncio
import re
from mimetypes import guess_extension
from pathlib import PurePosixPath
from urllib.parse import unquote

from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import clean_path
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blobs
from dabhand.web.requests import Reply

_FOLDER = ".web"
"""Its dot keeps it out of listings, so that a step meets a download only by being given it."""
_OFFERED_NAME = re.compile(r"""filename\*?=\s*(?:utf-8''|")?([^";]+)""", re.IGNORECASE)
_SCRIPTS = ("", ".php", ".asp", ".aspx", ".jsp", ".cgi")


class Downloads:
    def __init__(self, files: ConversationFiles, blobs: Blobs) -> None:
        self._files = files
        self._blobs = blobs

    async def keep(self, run: RunContext, host: str, name: str, content: bytes) -> str:
        """The path follows from the content, so calls that overlap never replace each other's."""
        blob = await asyncio.to_thread(self._blobs.put, content)
        path = clean_path(f"{_FOLDER}/{host}/{blob.sha256[:8]}/{name}")
        await self._files.change(run.caller, run.conversation, "web", {path: blob})
        return path


def name_of(reply: Reply) -> str:
    offered = _OFFERED_NAME.findall(reply.headers.get("content-disposition", ""))
    given = PurePosixPath(unquote(offered[-1]) if offered else reply.url.path)
    stem, ending = given.stem, given.suffix
    if ending.lower() in _SCRIPTS or not re.fullmatch(r"\.[A-Za-z]\w{0,5}", ending):
        stem, ending = given.name, guess_extension(reply.content_type) or ""
    return (re.sub(r"[^\w ().-]+", "_", stem).strip(". ")[:50] or "download") + ending
