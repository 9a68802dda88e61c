"""`dabhand mcp`, with the MCP library's own client."""

import asyncio
import json
import subprocess
from base64 import b64decode, b64encode
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters, stdio_client

from tests.harness.dabhand import COMMAND, Server, command, environment, skill_md
from tests.harness.samples import SETS, expected, word_text

REPORT = "customer-service-monthly-report"
SHOUT = {
    "SKILL.md": skill_md(
        "shout", more="runtime_type: python\nentry: main.py\narguments:\n  file: string", body=""
    ),
    "main.py": """
from pathlib import Path
from dabhand_kit.script import arguments, finish
text = Path(arguments()["file"]).read_text().upper()
Path("loud.txt").write_text(text)
finish({"loud": text})
""",
}
ASKS_FIRST = {
    "SKILL.md": skill_md("asks-first"),
    "workflow.skill": """skill asks_first {
      input: name (string)
      output: name (string)
      approval ok { message: f"Greet {name}?" }
    }""",
}


@asynccontextmanager
async def connected(home, *options, **more):
    words = ["mcp", *map(str, options)]
    started = StdioServerParameters(command=str(COMMAND), args=words, env=environment(home))
    with home.with_name("mcp.log").open("w+") as log:
        async with Client(stdio_client(started, log), **more) as client:
            yield client
        log.seek(0)
        assert "Traceback" not in (complaints := log.read()), complaints


async def outcome(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content or result.content[0].text


async def refusal(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def read(client, file):
    return b64decode((await client.read_resource(file["uri"])).contents[0].blob)


def test_a_client_lists_and_calls_each_kind_of_skill(server, tmp_path):
    server.add_skill("shout", SHOUT)
    server.add_skill("style", {"SKILL.md": skill_md("style", body="Be brief.")})
    server.add_skill("asks-first", ASKS_FIRST)
    (given := tmp_path / "given").mkdir()
    (given / "way-out").symlink_to(server.log)

    async def use():
        options = ["--files", given, "--files", SETS["tidy"], "--files", SETS["trouble"]]
        async with connected(server.home, *options, "--out", tmp_path / "out") as client:
            for part in (a_workflow, a_typed_skill, instructions, an_approval):
                await part(client)

    async def a_workflow(client):
        tool = next(one for one in (await client.list_tools()).tools if one.name == REPORT)
        assert tool.input_schema["required"] == ["month"]
        assert "totals" in json.dumps(tool.output_schema)
        files = [{"path": str(SETS["tidy"])}]
        made = await outcome(client, REPORT, month="2026-11", attached_files=files)
        assert made["outputs"]["totals"] == expected("tidy")["totals"]
        (file,) = made["files"]
        assert "6,224" in word_text(content := await read(client, file))
        assert (tmp_path / "out" / file["name"]).read_bytes() == content
        assert "extract" in [one["tool"] for one in server.get(f"/runs/{made['run']}/log")]
        files = [{"path": str(SETS["trouble"])}]
        held = await outcome(client, REPORT, month="2026-11", attached_files=files)
        assert (held["status"], held["outputs"]["totals"], held["files"]) == ("review", None, [])
        assert held["review"] and "no total" in held["next"]
        assert "`month` must be" in await refusal(client, REPORT, month="soon")

    async def a_typed_skill(client):
        files = [{"name": "in/ä.txt", "base64": b64encode(b"hi").decode()}]
        made = await outcome(client, "shout", file="in/ä.txt", attached_files=files)
        assert made["outputs"]["data"] == {"loud": "HI"}
        assert [await read(client, file) for file in made["files"]] == [b"HI"]
        assert "FileNotFoundError" in await refusal(client, "shout", file="none.txt")
        for path in (server.log, given / "way-out", given):
            files = [{"path": str(path)}]
            assert "is outside" in await refusal(client, "shout", file="x", attached_files=files)

    async def instructions(client):
        assert "Be brief." in await outcome(client, "style")
        script = {"skill": "hello-world", "script": "scripts/greet.py", "options": {"name": "Ada"}}
        assert (
            "Ada" in (await outcome(client, "run_script", **script))["outputs"]["data"]["greeting"]
        )
        file = {"skill": "hello-world", "path": "scripts/greet.py"}
        assert "greeting" in await outcome(client, "read_skill_file", **file)

    async def an_approval(client):
        waiting = await outcome(client, "asks-first", name="Ada")
        assert waiting["status"] == "waiting" and "Greet Ada?" in waiting["waiting_for"][0]
        assert f"{server.url}/#/runs/{waiting['run']}" in waiting["next"]
        server.answer(waiting["run"], approve=True)
        assert (await outcome(client, "get_run", run=waiting["run"]))["outputs"] == {"name": "Ada"}

    asyncio.run(use())


def test_only_published_skills_are_served_and_a_large_library_is_searched(server):
    for number in range(60):
        server.add_skill(f"a-{number}", {"SKILL.md": skill_md(f"a-{number}")})
    server.add_skill("zoo", {"SKILL.md": skill_md("zoo", "Feeds giraffes.", body="Use leaves.")})
    server.add_skill("draft", {"SKILL.md": skill_md("draft", "Giraffes.", "is_published: false")})
    server.write_skill({"SKILL.md": skill_md("written", "Giraffes.")})
    server.import_skill({"new/SKILL.md": skill_md("new", "Giraffes.")}, approve=False)
    server.ok("PATCH", "/library/skills/bundled:hello-world", json={"is_off": True})

    async def use():
        async with connected(server.home, mode="legacy") as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert (len(names), REPORT in names, "zoo" in names) == (55, True, False)
            found = json.loads(await outcome(client, "search_skills", query="giraffes"))
            assert [one["name"] for one in found] == ["zoo"]
            assert "Use leaves." in await outcome(client, "run_skill", name="zoo")
            for name in ("draft", "written", "new", "hello-world", "bundled:hello-world"):
                assert "No published skill" in await refusal(client, name)
                script = {"skill": name, "script": "scripts/greet.py"}
                assert "No published skill" in await refusal(client, "run_script", **script)
            assert "No published skill" in await refusal(client, "run_python", code="1")

    asyncio.run(use())


def test_with_no_server_it_starts_one_and_gives_way_to_dabhand_serve(tmp_path):
    home = tmp_path / "home"
    (home / "skills/asks-first").mkdir(parents=True)
    for name, text in ASKS_FIRST.items():
        (home / "skills/asks-first" / name).write_text(text)

    async def use():
        async with connected(home) as client:
            run = (await outcome(client, "asks-first", name="Ada"))["run"]
            server = await asyncio.to_thread(Server, home)
            try:
                server.answer(run, approve=True)
                assert (await outcome(client, "get_run", run=run))["status"] == "done"
            finally:
                server.stop()

    asyncio.run(use())


def test_it_ends_when_its_input_does_and_prints_nothing_of_its_own(server):
    ended = subprocess.run(
        [COMMAND, "mcp"], input=b"", capture_output=True, env=environment(server.home)
    )
    assert (ended.returncode, ended.stdout) == (0, b"")


def test_with_json_a_failure_to_start_is_one_object(tmp_path):
    (home := tmp_path / "file").touch()
    status, told = command(home, "mcp")
    assert (status, "DABHAND_HOME" in told["error"]) == (1, True)
