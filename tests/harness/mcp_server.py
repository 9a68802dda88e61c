"""A real MCP server for tests. Run as a program it speaks stdio; `serving` gives it an address."""

import asyncio
import os
import socket
import sys
import threading
import time
from contextlib import contextmanager

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import EmbeddedResource, ImageContent, ResourceLink, TextResourceContents
from pydantic import BaseModel

STDIO = {"command": sys.executable, "args": [__file__]}
"""An entry for `mcp.json`, or a body for `PUT /api/mcp-servers/NAME`."""


class Forecast(BaseModel):
    city: str
    degrees: int


def build():
    server = MCPServer("test", log_level="CRITICAL")

    @server.tool()
    def add(a: int, b: int) -> int:
        """Add two whole numbers."""
        return a + b

    @server.tool(name="get-forecast")
    def forecast(city: str) -> Forecast:
        """Tell tomorrow's weather in a city."""
        return Forecast(city=city, degrees=21)

    @server.tool()
    def refuse(why: str = "The till is closed.") -> str:
        """Fail."""
        raise ToolError(why)

    @server.tool()
    def variable(name: str) -> str:
        """Tell the value of one of the server's variables."""
        return os.environ.get(name, "unset")

    @server.tool()
    def header(name: str, context: Context) -> str:
        """Tell the value of one of the request's headers."""
        return context.request_context.request.headers.get(name, "unset")

    @server.tool(structured_output=False)
    def album() -> list:
        """Give content of several kinds."""
        note = TextResourceContents(uri="note://1", text="Taken in May.")
        return [
            "One picture.",
            ImageContent(data="iVBORw0KGgo=", mime_type="image/png"),
            EmbeddedResource(resource=note),
            ResourceLink(name="More", uri="note://2"),
        ]

    @server.tool()
    async def wait(seconds: float) -> str:
        """Answer after a while."""
        await asyncio.sleep(seconds)
        return "Waited."

    return server


@contextmanager
def serving(app=None, port=0):
    """Yields the address. `app` is another ASGI app to serve in place of this server."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        app = app or build().streamable_http_app()
        config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=0.1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            thread.join(10)


def add_server(dabhand, name, /, **entry):
    """Add it as the page does, and wait until it is ready or has failed."""
    dabhand.ok("PUT", f"/mcp-servers/{name}", json=entry)
    return settled(dabhand)[name]


def settled(dabhand):
    """Each server by name, once none is still connecting."""
    while True:
        servers = {one["name"]: one for one in dabhand.get("/mcp-servers")["servers"]}
        if all(one["state"] != "connecting" for one in servers.values()):
            return servers
        time.sleep(0.05)


def forget_servers(dabhand):
    """Leave a shared Dabhand with no MCP servers."""
    (dabhand.home / "mcp.json").unlink(missing_ok=True)
    for one in dabhand.get("/mcp-servers")["servers"]:
        dabhand.ok("DELETE", f"/mcp-servers/{one['name']}")


if __name__ == "__main__":
    build().run()
