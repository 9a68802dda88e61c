import pytest

from dabhand.authoring.editing.details import FrontMatter, front_matter_of, with_front_matter
from dabhand.skills.front_matter import read_skill
from dabhand.skills.front_matter.packing import packed
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.standard import faults as faults_by_the_standard
from tests.harness.dabhand import skill_md
from tests.harness.library import edits, save
from tests.harness.mcp_server import add_server, forget_servers, serving

EDITING = "/library/editing"

COMMENTED = """---
# Ask Finance before changing this.
name: rates
description: >
  Gives a rate.
license: MIT  # as the rest

# What it takes.
arguments:
  # The ISO code.
  base: {type: string, description: A code.}
  into:
    default: USD
metadata:
    title: Rates
    owner: finance
---
Body: with a colon.

---
"""


def faults(server, key, files=None):
    body = {"files": edits(files or {})}
    found = [server.post(f"{EDITING}/skills/{key}/{kind}", **body) for kind in ("faults", "syntax")]
    return [(one["file"], one["line"], one["message"]) for some in found for one in some]


def changed(text, **fields):
    return with_front_matter(text, FrontMatter.model_validate(fields))


@pytest.fixture
def desk(server):
    with serving() as address:
        add_server(server, "desk", url=address)
        yield
        forget_servers(server)


@pytest.mark.usefixtures("desk")
def test_each_of_the_seven_starters_has_no_fault_and_runs_as_a_draft(server):
    text = {"text": 'one "two" $(three) four'}
    trials = {
        "prompt": ({"message": "It broke."}, "instructions", "customer:\n\nIt broke.\n"),
        "python": (text, "data", {"words": 4}),
        "node": (text, "data", {"words": 4}),
        "shell": (text, "data", {"words": 4}),
        "wasm": (text, "data", text),
        "function": ({"start": "2027-03-01", "end": "2027-03-14"}, "data", 10),
        "mcp": ({"a": 2, "b": 3}, "text", "5"),
    }
    for runtime, (arguments, part, expected) in trials.items():
        starting = {"name": f"My {runtime}", "runtime_type": runtime, "tool": "desk__add"}
        name = server.post(f"{EDITING}/starters", **starting)
        skill = server.get(f"/library/skills/{name}")
        assert (name, skill["runtime_type"], skill["state"]) == (f"my-{runtime}", runtime, "draft")
        assert faults(server, name) == skill["warnings"] == []

        chat = server.post(f"/library/skills/{name}/test-chats", allow=True)["id"]
        ways = server.get(f"{EDITING}/skills/{name}/ways-in", conversation=chat)
        assert ways["tool"]["arguments"]["properties"].keys() == arguments.keys()
        run = server.post(f"{EDITING}/calls", conversation=chat, tool=name, arguments=arguments)
        result = server.ended(run["run"])["outputs"]["result"][part]
        assert expected in result if runtime == "prompt" else result == expected
    assert not [tool for tool in server.get("/tools") if tool["name"].startswith("my-")]


def test_the_workflow_starter_has_no_fault_and_runs_though_its_name_begins_with_a_digit(server):
    name = server.post(f"{EDITING}/starters", name="2nd note", runtime_type="workflow")
    assert faults(server, name) == []
    chat = server.conversation(server.post(f"/library/skills/{name}/test-chats")["id"])
    assert chat.run(name, name="Ann")["files"] == {"Welcome.md": b"Welcome to the team, Ann!"}


@pytest.mark.parametrize(
    ("starting", "said"),
    [
        ({"name": "Hello World", "runtime_type": "prompt"}, "already a skill called hello-world"),
        ({"name": "?!", "runtime_type": "prompt"}, "letters or digits"),
        ({"name": "wrapper", "runtime_type": "mcp", "tool": "run_python"}, "Choose the MCP"),
    ],
)
def test_a_skill_that_cannot_be_started_says_why(server, starting, said):
    assert said in server.http.post(f"{EDITING}/starters", json=starting).json()["error"]


def test_unsaved_faults_are_told_by_file_and_line(server):
    server.write_skill({"SKILL.md": skill_md("rates")})
    more = "runtime_type: python\nentry: scripts/mian.py\ncapabilities:\n  secrets: [RATES_KEY]"
    files = {
        "SKILL.md": skill_md("rates", more=more),
        "workflow.skill": "skill rates {\n  step one {\n    tool: run_pyton\n  }\n}",
        "evals/evals.json": '{"evals": [\n{"prompt": "Go",\n "inputs": 5}]}',
        "references/fields.json": '[\n{"name": }]',
        "scripts/main.py": "open('ran', 'w')\nif True\n    pass\n",
        "scripts/a.js": "import fs from 'fs';\n\nconst = 1;\n",
        "scripts/b.js": "import fs from 'fs';\nawait fs.promises.stat('.');\n",
        "scripts/c.sh": "echo one\r\nfi\r\n",
        "scripts/d.wat": "(module\n  (fnuc))",
    }
    found = {(file, line): message for file, line, message in faults(server, "rates", files)}
    assert found.keys() == {
        *[("SKILL.md", 5), ("SKILL.md", 7), ("workflow.skill", 3), ("evals/evals.json", 3)],
        *[("references/fields.json", 2), ("scripts/main.py", 2), ("scripts/a.js", 3)],
        *[("scripts/c.sh", 2), ("scripts/d.wat", 2)],
    }
    assert "scripts/main.py" in found["SKILL.md", 5]
    assert "RATES_KEY is not stored" in found["SKILL.md", 7]
    assert len(server.get("/library/skills/rates")["imported"]["versions"]) == 1

    for more, line, said in [
        ("arguments:\n  city: town", 5, "city"),
        ("arguments: {town: string}", 6, "no argument `city`"),
        ("runtime_type: function\nentry: workdays\narguments: {}", 5, "working_days"),
        ("runtime_type: mcp\nentry: desk/add", 5, "No connected MCP server"),
    ]:
        instructions = skill_md("rates", more=more, body="In {{city}}.")
        [(_, at, message)] = faults(server, "rates", {"SKILL.md": instructions})
        assert (at, said in message) == (line, True), message


def test_a_file_that_is_typed_in_keeps_its_line_ends_and_encoding(server):
    def saved(name, price):
        rows = f"Item;Price\r\n{name};{price}\r\n"
        ways = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        return {f"{encoding}.csv": rows.encode(encoding) for encoding in ways}

    def stored(path):
        return server.http.get(f"{EDITING}/skills/rates/bytes", params={"path": path}).content

    instructions = skill_md("rates").replace("\n", "\r\n").encode("utf-8-sig")
    server.write_skill({"SKILL.md": instructions, **saved("Café", 3)})
    expected = saved("Crème", 4)
    save(server, "rates", dict.fromkeys(expected, "Item;Price\nCrème;4\n"))
    assert {path: stored(path) for path in expected} == expected
    assert stored("SKILL.md") == instructions

    save(server, "rates", {"cp1252.csv": "Item;Price\n茶;5\n", "SKILL.md": skill_md("rates")})
    assert stored("SKILL.md") == skill_md("rates").encode()
    assert stored("cp1252.csv") == "Item;Price\r\n茶;5\r\n".encode()


def test_a_large_file_is_saved_and_one_change_to_a_long_one_is_shown(server):
    rows = "".join(f"row {number}\n" for number in range(1, 9001))
    server.write_skill({"SKILL.md": skill_md("rates"), "rows.txt": rows})
    files = {"rows.txt": rows.replace("row 8000", "new"), "film.bin": bytes(7_000_000)}
    assert save(server, "rates", files)["files"][1]["size"] == 7_000_000
    diff = server.get("/library/skills/rates/changes", since=1)["files"][1]["diff"]
    assert diff[:1] + diff[3:6] == ["@@ -7997,7 +7997,7 @@", " row 7999", "-row 8000", "+new"]


def test_no_bundled_skill_has_a_fault(server):
    keys = [one["key"] for one in server.get("/library/skills") if one["source"] == "bundled"]
    assert keys
    assert not [f for key in keys for f in server.post(f"{EDITING}/skills/{key}/faults", files={})]


def test_the_form_changes_only_the_lines_that_it_must():
    form = front_matter_of(COMMENTED)
    assert changed(COMMENTED, **form.model_dump()) == COMMENTED

    rows = [form.arguments[0].model_dump(), {"name": "into", "default": "GBP"}, {"name": " "}]
    capabilities = {"network": ["*.example.com", ""], "drive": {"read": []}}
    assert changed(COMMENTED, title="Rates: new", arguments=rows, capabilities=capabilities) == (
        COMMENTED.replace("default: USD", "default: GBP")
        .replace("title: Rates", "title: 'Rates: new'")
        .replace("finance\n", "finance\ncapabilities:\n  network:\n  - '*.example.com'\n")
    )
    assert "# What it takes.\n  # The ISO code.\nmetadata:" in changed(COMMENTED, arguments=[])


REMARKED = """---
name: rates  # Payroll calls it.
description: |  # Keep it short.
  Gives a rate.
  # Not a comment
title: "Rates #1"  # From the intranet.
triggers:
  # The usual one.
  - exchange rate  # Most ask so.
  - 'rate #2'
# Seldom used.
  - forex
x-team: {owner: finance}  # Theirs.
arguments:
  base:  # ISO.
    required: true
    # Only these.
    enum: [EUR, GBP]  # For now.
  days: array
capabilities:
# Agreed with IT.
  network: [rates.example]  # Ticket 12.
---
Go.
"""


@pytest.mark.parametrize(
    ("fields", "old", "new"),
    [
        ({"name": "prices"}, "name: rates", "name: prices"),
        ({"description": "New."}, "|  # Keep it short.\n  Gives a rate.\n  # Not a comment",
         "New.  # Keep it short."),
        ({"title": ""}, 'title: "Rates #1"  #', "#"),
        ({"triggers": ["exchange rate", "rate #3", "forex"]}, "#2", "#3"),
        ({"triggers": ["rate #2", "forex"]}, "- exchange rate  #", "#"),
        ({"triggers": ["exchange rate", "rate #2", "forex", "fx"]}, "forex", "forex\n  - fx"),
        ({"capabilities": {"network": ["b.example"]}}, " [rates.example]  # Ticket 12.",
         "  # Ticket 12.\n  - b.example"),
        ({"arguments": [{"name": "base", "enum": ["EUR"]}, {"name": "days", "type": "list"}]},
         " [EUR, GBP]  # For now.", "  # For now.\n    - EUR"),
        ({"arguments": [{"name": "of", "enum": ["EUR", "GBP"]}, {"name": "days", "type": "list"}]},
         "base:", "of:"),
    ],
)  # fmt: skip
def test_the_form_keeps_comments_wherever_they_stand(fields, old, new):
    assert changed(REMARKED, **fields) == REMARKED.replace(old, new)


def test_comments_and_unknown_keys_outlast_a_layout_that_cannot_be_kept():
    text = "---\n# Ours.\n{name: rates, # Short.\n description: A, x: y}\n---\nGo."
    keys = "name: rates\ndescription: A\nx: y\ntitle: B"
    assert changed(text, title="B") == f"---\n# Ours.\n# Short.\n{keys}\n---\n\nGo.\n"


@pytest.mark.parametrize("typed", ["no", "a: b # c", "one\n---\ntwo", "“x” {{y}} [z]", "é😀 'q\""])
@pytest.mark.parametrize(
    "text",
    [
        COMMENTED,
        "---\n{name: rates, description: Flow.}\n---\nBody",
        "---\n  name: rates\n  description: Use when: late\n---\nBody",
        "```\n---\nName: rates\nDescription: Fenced.\n---\n```\nBody",
    ],
)
def test_what_is_typed_in_the_form_is_what_the_skill_says(text, typed):
    before = read_skill(text.encode(), "rates")
    after = read_skill(changed(text, description=typed, triggers=[typed]).encode(), "rates")
    assert (after.description, after.triggers) == (typed, (typed,))
    assert (after.name, after.body, after.declared) == (before.name, before.body, before.declared)


def test_a_skill_in_the_standards_form_stays_in_it():
    keys = {"name": "rates", "description": "Rates.", "triggers": ["old"], "version": "1.0"}
    rows = [{"name": "days", "type": "list", "items": "integer", "default": "[1, 2]"}]
    text = changed(skill_text(packed(keys), "Go."), triggers=["new"], arguments=rows).encode()
    skill = read_skill(text, "rates")
    assert faults_by_the_standard(text, "rates") == []
    assert (skill.triggers, skill.version) == (("new",), "1.0")
    assert skill.declared.arguments["days"].as_schema()["default"] == [1, 2]


def test_keys_that_the_form_cannot_hold_are_left_alone():
    text = skill_md("rates", more="arguments: [a, b]\ncapabilities: {gpu: yes}")
    form = front_matter_of(text)
    assert (form.arguments, form.capabilities) == (None, None)
    assert changed(text, description="New.") == text.replace("Does a thing.", "New.")


def test_a_form_that_would_make_the_instructions_too_long_is_refused(server):
    body = {"text": skill_md("rates", body="a" * 999_900), "form": {"title": "b" * 100}}
    assert "over 1 MB" in server.http.post(f"{EDITING}/front-matter", json=body).json()["error"]


def test_a_workflows_faults_have_a_column_and_its_warnings_are_advice(server):
    server.write_skill({"SKILL.md": skill_md("rates")})
    source = """skill another_heading {
  step one { skill: rates }
  step two { tool: web_search args: { query: "rates" } }
}"""
    files = edits({"workflow.skill": source})
    error, warning = server.post(f"{EDITING}/skills/rates/faults", files=files)
    assert (error["line"], error["column"], "rates → rates" in error["message"]) == (2, 21, True)
    assert (warning["is_advice"], "DABHAND_SEARXNG_URL" in warning["suggestion"]) == (True, True)
