"""One tool of an MCP server, as the gate sees it."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles
from dabhand.mcp_servers.content import read_content
from dabhand.mcp_servers.link import Link
from dabhand.mcp_servers.listing import Listed, outline
from dabhand.mcp_servers.names import prefix
from dabhand.runs.usage import count
from dabhand.storage.blobs import Blobs
from dabhand.tools.call import Call
from dabhand.tools.schema_tool import Given, SchemaTool
from dabhand.tools.tool import Origin, Result
from dabhand.wording import shortened


class McpResult(Result):
    text: str
    data: Any
    """Its structured content, or else its text if that is JSON."""
    files: list[str]
    """Its images, sounds and binary resources, and any long text, saved in the conversation."""
    is_error: bool

    @property
    def failure(self) -> str | None:
        if not self.is_error:
            return None
        return shortened(self.text, 2000) or "The tool failed, and did not say why."

    def for_model(self) -> dict[str, Any]:
        told: dict[str, Any] = {"error": self.failure} if self.is_error else {"text": self.text}
        if self.data is not None and not self._text_repeats_data():
            told["data"] = self.data
        return told | {"files": self.files} if self.files else told

    def _text_repeats_data(self) -> bool:
        readings = [self.text]
        with suppress(ValueError, RecursionError):
            readings.append(json.loads(self.text))
        return any(self.data in (reading, {"result": reading}) for reading in readings)


class McpTool(SchemaTool[McpResult]):
    grant = Grant.USE_TOOLS
    most_seconds = 300
    result = McpResult

    def __init__(
        self, name: str, listed: Listed, link: Link, files: ConversationFiles, blobs: Blobs
    ) -> None:
        super().__init__(name, listed.description, listed.arguments)
        self.own_name = listed.name
        self._server = link.definition.name
        self.origin = Origin(kind="mcp", name=self._server)
        self.permissions = (f"mcp:{self._server}",)
        self._link = link
        self._files = files
        self._blobs = blobs

    def checked_schema(self) -> dict[str, Any]:
        return outline(self.schema)

    async def run(self, call: Call, arguments: Given) -> McpResult:
        await call.going_outside()
        given = await self._link.call(self.own_name, arguments.model_dump())
        if self._link.definition.entry.url:
            count(sent=len(arguments.model_dump_json()), received=len(json.dumps(given)))
        content = await asyncio.to_thread(read_content, given, self._link.mask)
        folder = f"mcp/{prefix(self._server).removesuffix('__')}"
        written = {
            f"{folder}/{name}": await asyncio.to_thread(self._blobs.put, file)
            for name, file in content.files.items()
        }
        if written:
            await self._files.change(call.run.caller, call.run.conversation, "made", written)
        return McpResult(
            text=content.text, data=content.data, files=list(written), is_error=given["isError"]
        )

    def doing(self, arguments: Given) -> str:
        return f"Using {self._in_words}"

    def done(self, arguments: Given, result: McpResult) -> str:
        return f"Used {self._in_words}{', which failed' if result.is_error else ''}"

    @property
    def _in_words(self) -> str:
        return f"“{shortened(self.own_name.replace('_', ' '), 60)}” from {self._server}"
