import json
import re
import time

from tests.harness.dabhand import eventually, skill_md, step_titles
from tests.harness.mcp_server import STDIO, add_server
from tests.harness.model import Say, call, in_turn
from tests.mcp_servers.unruly import NAMES, UNRULY

WORKFLOW = """skill outlook {
  output: degrees (integer) from found.data.degrees
  step ask { tool: town-hall__get-forecast args: { city: "Oslo" } output: found }
}"""


def catalogue(server):
    return {t["name"]: t for t in server.get("/tools") if t["origin"]["kind"] == "mcp"}


def offering(tmp_path, tools):
    (tmp_path / "tools.json").write_text(json.dumps(tools))
    return {**UNRULY, "args": [*UNRULY["args"], str(tmp_path / "tools.json")]}


def test_an_http_servers_tools_join_the_catalogue_and_give_each_kind_of_content(
    server, chat, address
):
    assert add_server(server, "desk", url=address)["state"] == "ready"
    entry = catalogue(server)["desk__add"]
    assert (entry["description"], entry["origin"]["name"]) == ("Add two whole numbers.", "desk")

    assert chat.tool("desk__get-forecast", city="Tromsø")["data"] == {
        "city": "Tromsø",
        "degrees": 21,
    }
    album = chat.tool("desk__album")
    assert album["text"] == "One picture.\n\nTaken in May.\n\nMore: note://2"
    [picture] = album["files"]
    assert picture.endswith(".png") and chat.file(picture).startswith(b"\x89PNG")
    refused = chat.tool("desk__refuse")
    assert refused["is_error"] and "The till is closed." in refused["text"]
    wrong = chat.try_tool("desk__add", a="one")
    assert wrong.status_code == 422 and "'b' is a required" in wrong.text

    server.ok("DELETE", "/mcp-servers/desk")
    assert catalogue(server) == {}


def test_a_workflow_waits_for_a_stdio_server_that_has_only_just_been_listed_in_the_file(
    server, chat
):
    server.add_skill("outlook", {"SKILL.md": skill_md("outlook"), "workflow.skill": WORKFLOW})
    (server.home / "mcp.json").write_text(json.dumps({"mcpServers": {"town-hall": STDIO}}))
    ended = chat.run("outlook")
    assert ended["outputs"] == {"degrees": 21}
    assert step_titles(ended["events"]) == ["Used “get-forecast” from town-hall"]

    failing = 'skill till { step ask { tool: town-hall__refuse args: { why: "Shut." } } }'
    server.add_skill("till", {"SKILL.md": skill_md("till"), "workflow.skill": failing})
    ended = chat.run("till")
    assert ended["status"] == "failed" and "Shut." in ended["error"]


def test_the_agent_uses_a_tool_without_waiting_for_a_server_that_never_answers(
    agent, model, address
):
    add_server(agent, "desk", url=address)
    silent = {"command": "sleep", "args": ["100"]}
    (agent.home / "mcp.json").write_text(json.dumps({"mcpServers": {"silent": silent}}))
    model.script = in_turn(call("desk__add", a=2, b=3), Say("Done."))
    assert agent.conversation().ask("Add them")["status"] == "done"
    assert model.requests[-1].results == [{"text": "5"}]
    states = {one["name"]: one["state"] for one in agent.get("/mcp-servers")["servers"]}
    assert states == {"desk": "ready", "silent": "connecting"}


def test_every_page_of_tools_is_read_and_a_change_is_noticed(server, chat):
    assert add_server(server, "old", **UNRULY)["tools"] == len(NAMES)
    chat.tool("old__grow")
    eventually(lambda: "old__grown" in catalogue(server), 10)


def test_any_name_is_made_fit_for_providers_and_still_reaches_its_own_tool(server, chat, tmp_path):
    names = ["a.b", "a_b", "a/b", "天气", "地图", "x" * 90 + "1", "x" * 90 + "2"]
    tools = [{"name": name, "description": name} for name in names]
    add_server(server, "Café / Nº 1", **offering(tmp_path, [*tools, {"title": "Nameless"}, 7]))
    found = catalogue(server)
    assert sorted(tool["description"] for tool in found.values()) == sorted(names)
    assert found["Cafe_No_1__a_b"]["description"] == "a_b"
    for name, tool in found.items():
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name)
        assert chat.tool(name)["text"] == f"{tool['description']} {{}}"
    alike = server.http.put("/mcp-servers/Cafe No 1", json=UNRULY)
    assert alike.status_code == 409 and "too like" in alike.text


def test_a_strangers_schemas_reach_the_model_in_a_form_that_providers_take(agent, model, tmp_path):
    node = {"type": "object", "properties": {"next": {"$ref": "#/definitions/node"}}}
    doubling = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 9} for n in range(30)}
    schemas = {
        "bare": True,
        "broken": {"properties": [], "required": "all", "type": 5},
        "either": {"oneOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": {}}}]},
        "huge": {"$defs": doubling, "properties": {"a": {"$ref": "#/$defs/d0"}}},
        "odd": {
            "definitions": {"node": node},
            "properties": {
                "chain": {"$ref": "#/definitions/node", "description": "Linked."},
                "lost": {"$ref": "#/nowhere"},
                "free": True,
                "list": {"type": ["array", "null"]},
                "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
                "word": {"type": "string", "pattern": "^(a+)+$"},
                "$filter": {"type": "string"},
            },
        },
    }
    tools = [{"name": name, "inputSchema": schema} for name, schema in schemas.items()]
    add_server(agent, "s", **offering(tmp_path, tools + [{"name": f"t{n}"} for n in range(150)]))
    model.script = in_turn(call("s__odd", word="a" * 60 + "!", lost=1), Say("Done."))
    began = time.monotonic()
    assert agent.conversation().ask("Go")["status"] == "done"
    assert time.monotonic() - began < 20 and "aaa!" in model.requests[-1].results[0]["text"]

    sent = {
        t["function"]["name"]: t["function"]["parameters"] for t in model.requests[0].body["tools"]
    }
    assert len(sent) == 128 and "run_python" in sent and "$ref" not in json.dumps(sent)
    assert sent["s__bare"] == sent["s__broken"] == {"type": "object", "properties": {}}
    assert sent["s__either"] == {"type": "object", "properties": {"a": {"type": "string"}, "b": {}}}
    assert "$filter" in sent["s__odd"]["description"]
    assert sent["s__odd"]["properties"] == {
        "chain": {
            "type": "object",
            "properties": {"next": {"type": "object"}},
            "description": "Linked.",
        },
        "lost": {},
        "free": {},
        "list": {"type": "array", "items": {}},
        "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
        "word": {"type": "string"},
    }
