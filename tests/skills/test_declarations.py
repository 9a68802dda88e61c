import pytest

from tests.harness.dabhand import skill_md


def tools(server):
    return {tool["name"]: tool for tool in server.get("/tools")}


def test_typed_arguments_put_a_skill_in_the_catalogue(server):
    declared = """runtime_type: Python
entry: go.py
triggers: [forecast]
arguments:
  city: {type: string, description: Where.}
  days: {type: integer, default: 3, enum: [1, 3]}
  hours: {type: list, items: number, required: no}"""
    server.add_skill("weather", {"SKILL.md": skill_md("weather", "Tells the weather.", declared)})
    server.add_skill("plain", {"SKILL.md": skill_md("plain")})

    assert "plain" not in tools(server)
    weather = tools(server)["weather"]
    assert "stdout" in weather.pop("result")["properties"]
    assert weather == {
        "off": None,
        "permissions": ["code", "filesystem:read", "filesystem:write"],
        "name": "weather",
        "description": "Tells the weather. Triggers: forecast.",
        "origin": {"kind": "skill", "name": "weather", "runtime_type": "python"},
        "arguments": {
            "type": "object",
            "properties": {
                "city": {"type": "string", "description": "Where."},
                "days": {"type": "integer", "enum": [1, 3], "default": 3},
                "hours": {"type": "array", "items": {"type": "number"}},
            },
            "required": ["city"],
            "additionalProperties": False,
        },
    }
    assert "`entry`, go.py, is not there" in server.get("/status")["skill_problems"][0]["message"]
    chat = server.conversation()
    for arguments, word in (({}, "city"), ({"city": "a", "days": 2}, "days"), ({"x": 1}, "'x'")):
        refused = chat.try_tool("weather", **arguments)
        assert (refused.status_code, word in refused.json()["error"]) == (422, True)
    assert "has no file 'go.py'" in chat.try_tool("weather", city="a", hours=None).json()["error"]


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ("runtime_type: ruby", "'python', 'node'"),
        ("runtime_type: node", "needs an `entry`"),
        ("runtime_type: mcp\nentry: add", "SERVER/TOOL"),
        ("arguments: {n: {type: integer, default: many}}", "'many' is not of the type integer"),
        ("arguments: {n: decimal}", "arguments.n.type"),
        ("capabilities: {network: [https://example.com/api]}", "with no path"),
        ("capabilities: {network: true}", "list those that it needs"),
        ("capabilites: {network: [a.test]}", "should be `capabilities`"),
        ("runtime: python\nentry: go.py", "should be `runtime_type`"),
        ("secrets: [KEY]\nruntime_type: prompt", "should be `capabilities: secrets`"),
        ("runtime_type: function\nentry: working_days", "needs `arguments`"),
        ("capabilities: {drive: [Support]}", "write it like {read: [Reports]}"),
        ("arguments: {first-name: string}", "letters, digits and underscores"),
        ("capabilities: {netwrok: [example.com]}", "netwrok"),
        ("capabilities: {drive: {read: [../other]}}", "leads outside"),
        ("capabilities: {secrets: [model-key]}", "cannot name a secret"),
        ("sandbox: {memory_mb: lots}", "sandbox.memory_mb"),
    ],
)
def test_a_faulty_declaration_is_named_and_grants_nothing(server, declared, words):
    server.add_skill("faulty", {"SKILL.md": skill_md("faulty", more=declared)})
    (problem,) = server.get("/status")["skill_problems"]
    assert (problem["line"], words in problem["message"]) == (4, True), problem
    assert "faulty" in [skill["name"] for skill in server.get("/skills")]
    assert ("faulty" in tools(server), server.get("/approvals")) == (False, [])


def test_other_agents_uses_of_the_same_keys_are_no_fault(server):
    theirs = "capabilities: [search, write]\narguments: [issue]\nsandbox: true\nruntime: node"
    server.add_skill("theirs", {"SKILL.md": skill_md("theirs", more=theirs)})
    assert (server.get("/status")["skill_problems"], "theirs" in tools(server)) == ([], False)


def test_a_tools_name_is_one_that_providers_take_and_hides_no_other(server):
    for name in ("météo", "天気", "extract"):
        server.add_skill(name, {"SKILL.md": skill_md(name, more="arguments: {}")})
    names = [name for name, tool in tools(server).items() if tool["origin"]["kind"] == "skill"]
    assert len(names) == 3
    assert all(name.isascii() and name != "extract" for name in names)


def test_a_script_runs_with_nothing_where_nothing_sound_is_asked_for(server, chat):
    def run(declared):
        server.add_skill("odd", {"SKILL.md": skill_md("odd", more=declared), "go.sh": "echo ran"})
        return chat.tool("run_script", skill="odd", script="go.sh")

    assert run("capabilities: {network: false, secrets: none}")["stderr"] == ""
    assert "SKILL.md has a fault on line 4" in run("capabilities: {secret: [KEY]}")["stderr"]


def test_a_fault_is_placed_on_its_own_line(server):
    declared = "arguments:\n  first: string\n  second:\n    description: Fine.\n    type: decimal"
    server.add_skill("deep", {"SKILL.md": skill_md("deep", more=declared)})
    assert [problem["line"] for problem in server.get("/status")["skill_problems"]] == [8]


def test_a_drive_folder_that_holds_nothing_is_warned_of(server, chat):
    declared = "capabilities: {drive: {read: nowhere}}\nruntime_type: shell\nentry: .\\run"
    files = {"SKILL.md": skill_md("reader", more=declared), "run": "set -e\r\nls drive/nowhere\r\n"}
    server.add_skill("reader", files)
    server.approve("reader")
    result = chat.tool("reader")
    assert (result["exit_code"], "no files in 'drive/nowhere'" in result["stderr"]) == (0, True)
