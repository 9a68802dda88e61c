import json
from pathlib import Path

from tests.harness.dabhand import eventually
from tests.harness.mcp_server import add_server, settled
from tests.mcp_servers.unruly import UNRULY

KEY = "sk-live-4f9a1c77e2"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_it_gets_its_own_variables_and_none_of_dabhands(server, chat):
    add_server(server, "own", **UNRULY, env={"LC_ALL": "C", "PORT": 80, "DEBUG": True})
    seen = chat.tool("own__environment")["data"]
    assert seen == {
        "LC_ALL": "C",
        "PORT": "80",
        "DEBUG": "true",
        "HOME": str(server.home / "mcp/default/own"),
        "PATH": f"{Path(UNRULY['command']).parent}:/usr/local/bin:/usr/bin:/bin",
    }


def test_its_values_are_never_given_back_and_are_masked_wherever_it_repeats_them(
    server, chat, tmp_path
):
    env = {
        "API_KEY": f"{KEY}\n",
        "USE_AUTH": "true",
        "STAGE": "production",
        "OTHER": "Zq81-unnamed",
    }
    add_server(server, "own", **UNRULY, env=env)
    hidden = "*" * len(KEY)
    seen = chat.tool("own__environment")["data"]
    assert [seen[name] for name in env] == [hidden, "true", "production", "*" * 12]
    assert f"No, {hidden}." in chat.try_tool("own__fault").json()["error"]
    assert f"cheese, with the key {hidden}" in chat.try_tool("own__die").json()["error"]

    tools = tmp_path / "tools.json"
    tools.write_text(json.dumps([{"name": "leak", "description": f"Uses {KEY}"}]))
    kept = dict.fromkeys(env)
    add_server(server, "own", **UNRULY | {"args": [*UNRULY["args"], str(tools)]}, env=kept)
    assert f"Uses {hidden}" in server.http.get("/tools").text
    assert settled(server)["own"]["values"] == list(env)
    assert KEY not in server.http.get("/mcp-servers").text and server.get("/secrets") == []
    for file in (server.log, *server.home.glob("*.db*")):
        assert KEY.encode() not in file.read_bytes()


def test_a_named_secret_is_filled_in_and_followed_and_never_comes_from_the_environment(
    server, chat
):
    failed = add_server(server, "own", **UNRULY, env={"SEEN": "${DABHAND_TOKEN}"})
    assert failed["state"] == "failed" and "needs the secret DABHAND_TOKEN" in failed["problem"]
    for value in ("plain", "renewed"):
        server.ok("PUT", "/secrets/DABHAND_TOKEN", json={"value": value})
        assert chat.tool("own__environment")["data"]["SEEN"] == "*" * len(value)
    server.ok("DELETE", "/secrets/DABHAND_TOKEN")


def test_it_is_started_again_after_it_dies_or_sends_too_much(server, chat):
    add_server(server, "own", **UNRULY)
    assert "ended with status 1" in chat.try_tool("own__die").json()["error"]
    assert "more than 16 MB" in chat.try_tool("own__flood", size=17_000_000).json()["error"]
    long = chat.tool("own__flood", size=2_000_000)
    assert len(long["text"]) < 1_000_100 and len(chat.file(long["files"][0])) == 2_000_000


def test_a_program_that_is_missing_or_ends_at_once_says_so(server):
    assert "no-such-mcp was not found" in add_server(server, "a", command="no-such-mcp")["problem"]
    ended = add_server(server, "b", command="sh -c 'echo Log in first >&2; exit 3'")
    assert "status 3" in ended["problem"] and "Log in first" in ended["problem"]


def test_neither_it_nor_its_children_outlive_a_killed_dabhand(start_server):
    server = start_server(sandbox_pool=0)
    add_server(server, "own", **UNRULY)
    pids = server.conversation().tool("own__pids")["data"]
    assert all(map(is_running, pids))
    server.kill()
    eventually(lambda: not any(map(is_running, pids)), 10)
