"""Speaking MCP on standard input and output."""

import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from mimetypes import guess_type
from typing import Any, TypeVar

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from dabhand.cli.mcp.bridge import Bridge
from dabhand.errors import DabhandError
from dabhand.serving.schemas import ServedOutcome

T = TypeVar("T")
Context = ServerRequestContext[Any]

_INSTRUCTIONS = (
    "Dabhand holds this team's procedures, called skills. Each tool named after a skill runs it or "
    "gives its instructions, and `search_skills` finds the rest. Give a skill its files in "
    "`attached_files`, or name a folder of the team's drive as drive/FOLDER. If a result has "
    "`next`, do as that says."
)


async def serve(bridge: Bridge, wait: float) -> None:
    """Until the client goes."""

    async def list_tools(*_: object) -> types.ListToolsResult:
        tools = await _or_protocol_error(bridge.tools)
        return types.ListToolsResult(
            tools=[types.Tool(**tool.model_dump(exclude_none=True)) for tool in tools]
        )

    async def call_tool(
        context: Context, asked: types.CallToolRequestParams
    ) -> types.CallToolResult:
        until = time.monotonic() + wait
        try:
            reply = await _in_thread(bridge.call, asked.name, asked.arguments or {})
            if reply.run is None:
                return types.CallToolResult(content=[types.TextContent(text=reply.text or "")])
            return _as_result(await _follow(context, bridge, reply.run, until))
        except (DabhandError, OSError) as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)

    async def list_resources(*_: object) -> types.ListResourcesResult:
        """A file is known only from the result that links to it."""
        return types.ListResourcesResult(resources=[])

    async def read_resource(
        _: Context, asked: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        blob = b64encode(await _or_protocol_error(bridge.file, asked.uri)).decode()
        return types.ReadResourceResult(
            contents=[types.BlobResourceContents(uri=asked.uri, blob=blob)]
        )

    server = Server(
        "dabhand",
        version=version("dabhand"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _follow(context: Context, bridge: Bridge, run: str, until: float) -> ServedOutcome:
    """To its end, to a wait for a person, or until the client might give up."""
    began = time.monotonic()
    try:
        while True:
            outcome, now = await _in_thread(bridge.outcome, run), time.monotonic()
            if outcome.status not in ("queued", "running") or now > until:
                return outcome
            await context.session.report_progress(round(now - began, 3))
            await anyio.sleep(min(max((now - began) / 5, 0.05), 1))
    except anyio.get_cancelled_exc_class():
        with anyio.move_on_after(5, shield=True), suppress(DabhandError):
            await _in_thread(bridge.stop, run)
        raise


def _as_result(outcome: ServedOutcome) -> types.CallToolResult:
    links = [
        types.ResourceLink(
            name=file.name, uri=file.uri, size=file.size, mime_type=guess_type(file.name)[0]
        )
        for file in outcome.files
    ]
    return types.CallToolResult(
        content=[types.TextContent(text=outcome.model_dump_json()), *links],
        structured_content=outcome.model_dump(mode="json"),
        is_error=outcome.status in ("failed", "cancelled"),
    )


async def _in_thread(blocking: Callable[..., T], *arguments: object) -> T:
    return await anyio.to_thread.run_sync(blocking, *arguments, abandon_on_cancel=True)


async def _or_protocol_error(blocking: Callable[..., T], *arguments: object) -> T:
    try:
        return await _in_thread(blocking, *arguments)
    except DabhandError as error:
        raise MCPError(types.INTERNAL_ERROR, str(error)) from None
