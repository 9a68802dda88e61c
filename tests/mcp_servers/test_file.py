import json

import pytest

from tests.harness.dabhand import eventually
from tests.harness.mcp_server import settled
from tests.mcp_servers.test_stdio import is_running
from tests.mcp_servers.unruly import UNRULY


def save(server, text, encoding="utf-8"):
    (server.home / "mcp.json").write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_is_read_as_people_save_it(server, address, encoding):
    text = f"""{{
      // From another client
      "theme": "dark",
      "mcpServers": {{
        "café": {{"type": "http", "url": "{address}", "autoApprove": [], "env": null}},
        "off": {{"command": "no-such-mcp", "disabled": true}},
      }}
    }}"""
    save(server, text.replace("\n", "\r\n"), encoding)
    assert {name: one["state"] for name, one in settled(server).items()} == {
        "café": "ready",
        "off": "disabled",
    }


def test_a_fault_is_told_with_its_line_and_stops_no_other_server(server, address):
    servers = {"good": {"url": address}, "bad": {"command": "x", "args": "-y"}}
    save(server, json.dumps({"mcpServers": servers}, indent=1))
    assert list(settled(server)) == ["good"]
    [problem] = server.get("/mcp-servers")["problems"]
    assert "mcp.json, line 6: 'bad' is left out. args:" in problem

    save(server, '{\n"mcpServers": {\n"good" {')
    [problem] = server.get("/mcp-servers")["problems"]
    assert "mcp.json, line 3: This is not valid JSON" in problem
    assert settled(server)["good"]["state"] == "ready"


def test_the_page_cannot_change_its_servers_and_one_that_is_taken_out_stops(server, chat):
    save(server, json.dumps({"mcpServers": {"filed": UNRULY}}))
    pids = chat.tool("filed__pids")["data"]
    assert server.http.put("/mcp-servers/filed", json=UNRULY).status_code == 409
    assert server.http.delete("/mcp-servers/filed").status_code == 409
    save(server, "{}")
    eventually(lambda: not any(map(is_running, pids)), 10)
