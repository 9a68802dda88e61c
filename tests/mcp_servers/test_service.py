"""The service alone, since no door yet lets anyone but the owner in."""

import asyncio
import socket
from dataclasses import replace

import pytest

from dabhand.accounts.caller import OWNER, Grant
from dabhand.errors import Forbidden, NotFound
from dabhand.mcp_servers.entry import Entry
from dabhand.mcp_servers.service import McpServers
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database, sqlite_url
from dabhand.storage.home import Home
from tests.mcp_servers.unruly import UNRULY

USER = replace(OWNER, grants=frozenset({Grant.USE_TOOLS}))
MEMBER = replace(OWNER, grants=frozenset({Grant.USE_TOOLS, Grant.ADD_TOOLS}))


@pytest.fixture
def within(tmp_path):
    """Runs a function of the service, on which the operator has listed these private hosts."""
    database = Database(sqlite_url(tmp_path / "test.db"))
    database.migrate()

    async def run(steps, hosts):
        secrets = Secrets(database, Home(tmp_path))
        servers = McpServers(tmp_path, database, secrets, Addresses(hosts), None, None)
        async with servers.running():
            await steps(servers)

    yield lambda steps, *hosts: asyncio.run(run(steps, hosts))
    database.engine.dispose()


def test_only_an_admin_adds_a_program_a_private_address_or_a_named_secret(within, address):
    async def steps(servers):
        listed = address.replace("127.0.0.1", "localhost")
        for caller, entry, told in [
            (USER, {"url": listed}, "tools.add"),
            (MEMBER, UNRULY, "tools.manage"),
            (MEMBER, {"url": address}, "private address"),
            (MEMBER, {"url": listed, "headers": {"A": "${KEY}"}}, "tools.manage"),
        ]:
            with pytest.raises(Forbidden, match=told):
                await servers.save(caller, "theirs", Entry(**entry))

        await servers.save(OWNER, "admins", Entry(url=address))
        assert (await servers.all(MEMBER)).servers[0].url is None
        with pytest.raises(Forbidden):
            await servers.save(MEMBER, "admins", Entry(url=listed))
        with pytest.raises(Forbidden):
            await servers.remove(MEMBER, "admins")
        assert (await servers.tool(USER, "admins", "add")).name == "admins__add"
        with pytest.raises(NotFound, match="Did you mean 'add'"):
            await servers.tool(USER, "admins", "adds")
        with pytest.raises(Forbidden):
            await servers.tool(replace(USER, grants=frozenset()), "admins", "add")

    within(steps, "localhost")


def test_a_members_address_is_checked_at_each_connection_and_no_proxy_is_used(
    within, address, monkeypatch
):
    leads_to, look_up = ["127.0.0.1"], socket.getaddrinfo

    def resolver(host, *rest, **more):
        return look_up(leads_to[0] if host == "localhost" else host, *rest, **more)

    async def steps(servers):
        entry = Entry(url=address.replace("127.0.0.1", "localhost"))
        await servers.save(MEMBER, "theirs", entry)
        assert await servers.problems(MEMBER) == []
        leads_to[0] = "127.0.0.2"
        assert "private address" in (await servers.check(MEMBER, "theirs")).problem

    with socket.socket() as no_proxy:
        no_proxy.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{no_proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setattr(socket, "getaddrinfo", resolver)
        within(steps, "127.0.0.1")


def test_after_a_restart_a_servers_tools_are_offered_before_it_answers(within, tmp_path):
    # It starts only once, so the second list cannot have come from it.
    once = f'[ -e {tmp_path}/ran ] && exec sleep 100; touch {tmp_path}/ran; exec "$@"'
    entry = Entry(command="sh", args=["-c", once, "-", UNRULY["command"], *UNRULY["args"]])

    async def add(servers):
        await servers.save(OWNER, "own", entry)
        assert await servers.problems(OWNER) == []

    async def look(servers):
        assert "own__echo" in [tool.name for tool in await servers.tools(OWNER)]
        assert (await servers.all(OWNER)).servers[0].state == "connecting"

    within(add)
    within(look)
