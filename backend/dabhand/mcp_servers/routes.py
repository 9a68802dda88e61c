from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.mcp_servers.entry import Entry
from dabhand.mcp_servers.schemas import McpServer, McpServerList
from dabhand.mcp_servers.service import McpServers


def routes(servers: McpServers) -> APIRouter:
    router = APIRouter(prefix="/mcp-servers", tags=["mcp-servers"])

    @router.get("")
    async def list_mcp_servers(caller: SignedIn) -> McpServerList:
        return await servers.all(caller)

    @router.put("/{name:path}")
    async def save_mcp_server(caller: SignedIn, name: str, body: Entry) -> McpServer:
        """Add or replace it. One that is slow to answer is still `connecting` in the reply."""
        return await servers.save(caller, name, body)

    @router.post("/{name:path}/check")
    async def check_mcp_server(caller: SignedIn, name: str) -> McpServer:
        return await servers.check(caller, name)

    @router.delete("/{name:path}", status_code=204)
    async def remove_mcp_server(caller: SignedIn, name: str) -> None:
        await servers.remove(caller, name)

    return router
