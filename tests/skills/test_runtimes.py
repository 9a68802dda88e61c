"""Those that run outside a sandbox. The conformance suite has the others."""

import pytest

from tests.harness.dabhand import skill_md, step_titles
from tests.harness.mcp_server import add_server, forget_servers, serving
from tests.harness.model import Say, call, in_turn

WORKING_DAYS = """runtime_type: function
entry: working_days
arguments:
  start: string
  end: string
  holidays: {type: list, default: [2026-12-25, 2026-12-26]}"""


def test_a_prompt_gets_its_arguments_as_plain_text(server, chat):
    body = "Write to {{ name }} in ${SKILL_DIR}, {{tone}}. Keep {{f17}} and {% raw %}."
    declared = "arguments:\n  name: string\n  tone: {default: kindly}\n  copies: integer"
    server.add_skill("letter", {"SKILL.md": skill_md("letter", more=declared, body=body)})
    awkward = "{{tone}} ${SKILL_DIR} \\1 {{7*7}}"
    assert chat.tool("letter", name=awkward, copies=2.0)["instructions"] == (
        f"Write to {awkward} in /skills/letter, kindly. Keep {{{{f17}}}} and {{% raw %}}."
        "\n\n## Arguments\n- copies: 2"
    )


def test_a_model_and_a_workflow_call_a_skill_like_any_tool(agent, model):
    workflow = """skill days {
      output: days (integer) from counted.data
      step count {
        tool: count-days  args: { start: "2026-12-01", end: "2026-12-31" }  output: counted
      }
    }"""
    instructions = skill_md("count-days", "Counts working days.", WORKING_DAYS, body="")
    agent.add_skill("count-days", {"SKILL.md": instructions, "workflow.skill": workflow})
    agent.approve("count-days")
    assert agent.conversation().run("count-days")["outputs"] == {"days": 22}

    model.script = in_turn(call("count-days", start="2026-12-19", end="2026-12-22"), Say("Two."))
    run = agent.conversation().ask("How many working days?")
    assert model.requests[-1].results == [{"data": 2}]
    assert model.requests[-1].text.count("Counts working days.") == 1
    assert step_titles(run["events"]) == ["Used the skill “Count days”"]


@pytest.mark.parametrize(
    ("entry", "end", "words"),
    [
        ("working_days", "2026-11-01", "comes before the start"),
        ("working_days", "soon", "end: Input should be a valid date"),
        ("os:system", "2026-12-31", "no function 'os:system'"),
    ],
)
def test_a_function_is_only_named_and_says_what_it_cannot_do(server, chat, entry, end, words):
    declared = WORKING_DAYS.replace("working_days", entry)
    server.add_skill("days", {"SKILL.md": skill_md("days", words.replace(":", ""), declared)})
    assert chat.try_tool("days", start="2026-12-01", end=end).status_code == 403
    server.approve("days")
    assert words in chat.try_tool("days", start="2026-12-01", end=end).json()["error"]


def test_an_operator_installs_a_function_and_its_crash_logs_no_secret(start_server, tmp_path):
    (package := tmp_path / "ours-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: ours\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[dabhand.functions]\nshout = ours:shout\n")
    (tmp_path / "ours.py").write_text(
        "async def shout(word: str):\n    return {'hi': 'HI', 'ho': 'HO'}[word]"
    )
    server = start_server(extra={"PYTHONPATH": str(tmp_path)})
    declared = "runtime_type: function\nentry: shout\narguments: {word: string}"
    server.add_skill("shout", {"SKILL.md": skill_md("shout", more=declared)})
    server.approve("shout")
    server.store_secret("KEY", "hunter2")

    chat = server.conversation()
    assert chat.tool("shout", word="hi") == {"data": "HI"}
    assert "The function shout failed" in chat.try_tool("shout", word="hunter2").json()["error"]
    assert "KeyError: '*******'" in server.log.read_text()


def test_a_built_in_function_converts_times(server, chat):
    arguments = "{time: string, from_zone: string, to_zone: {default: Europe/Paris}}"
    declared = f"runtime_type: function\nentry: convert_time\narguments: {arguments}"
    server.add_skill("paris", {"SKILL.md": skill_md("paris", more=declared)})
    server.approve("paris")
    converted = chat.tool("paris", time="2026-07-01T09:00", from_zone="America/New_York")
    assert converted["data"] == "2026-07-01T15:00:00+02:00"


def test_a_skill_stands_for_one_tool_of_an_mcp_server(server, chat, request):
    request.addfinalizer(lambda: forget_servers(server))
    plain = "runtime_type: mcp\nentry: sums/add"
    own = f"{plain}\narguments:\n  a: integer\n  b: {{type: integer, default: 1}}"
    for name, declared in (("plus", plain), ("next", own)):
        server.add_skill(name, {"SKILL.md": skill_md(name, more=declared)})
        assert chat.try_tool(name, a=1, b=2).status_code == 403
        server.approve(name)
    assert "no MCP server 'sums'" in chat.try_tool("next", a=1).json()["error"]

    with serving() as url:
        add_server(server, "sums", url=url)
        assert chat.tool("plus", a=20, b=22)["text"] == "42"
        assert chat.tool("next", a=41)["text"] == "42"
        assert "'b' is a required property" in chat.try_tool("plus", a=1).json()["error"]
        listed = next(tool for tool in server.get("/tools") if tool["name"] == "plus")
        assert listed["arguments"]["required"] == ["a", "b"]
