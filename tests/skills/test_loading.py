import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import BrokenSkill
from tests.harness.dabhand import skill_md

BUNDLED = [
    "csv-analyzer",
    "customer-service-monthly-report",
    "docx",
    "hello-world",
    "invoice-spend",
    "pdf",
    "pdf-processing",
    "pptx",
    "skill-creator",
    "xlsx",
]


def names(server, **query):
    return [skill["name"] for skill in server.get("/skills", **query)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_skill_reads_the_same_however_it_was_saved(encoding, line_end):
    more = "version: 1.10\nauthor: Zoë\ntriggers: pay day, wages\nreferences: [references/a.md]"
    text = skill_md("payroll", "Café wages", more, "Step one\n---\nStep two")
    skill = read_skill(text.replace("\n", line_end).encode(encoding), "folder")
    assert (skill.name, skill.description, skill.version, skill.author) == (
        "payroll",
        "Café wages",
        "1.10",
        "Zoë",
    )
    assert (skill.triggers, skill.references) == (("pay day", "wages"), ("references/a.md",))
    assert skill.body == "Step one\n---\nStep two"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"\n :-[]{}\"'*&!|>#?x\t\0", "name", "description", "steps", "metadata"])
    )
)
def test_any_front_matter_is_a_skill_or_a_problem_with_a_line(pieces):
    text = f"---\n{''.join(pieces)}\n---\n"
    try:
        assert read_skill(text.encode(), "folder").description
    except BrokenSkill as error:
        assert 1 <= error.line <= text.count("\n")


def test_a_broken_skill_is_reported_with_file_and_line_and_the_rest_load(server):
    server.add_skill("good", {"Skill.MD": skill_md("good")})
    server.add_skill("team/nested", {"skill.md": skill_md("Nested Skill")})
    server.add_skill("bad", {"SKILL.md": "---\nname: bad\ntitle: Bad\ndescription:\n---\n"})
    server.add_skill("bare", {"SKILL.md": "Just words."})
    server.add_skill(
        "flawed", {"SKILL.md": skill_md("flawed"), "workflow.skill": "skill x {\n step\n}"}
    )

    assert set(names(server)) == {*BUNDLED, "good", "nested-skill", "flawed"}
    problems = server.get("/status")["skill_problems"]
    assert [(p["file"].removeprefix(f"{server.skills}/"), p["line"]) for p in problems] == [
        ("bad/SKILL.md", 4),
        ("bare/SKILL.md", 1),
        ("flawed/workflow.skill", 2),
    ]
    assert "line 4" in server.conversation().try_tool("activate_skill", name="bad").json()["error"]


def test_activation_gives_instructions_steps_and_file_names_but_no_file(server, chat):
    more = "steps:\n  - Read ${SKILL_DIR}/references/rules.md\n  - {name: Check, action: count}"
    files = {
        "SKILL.md": skill_md("steps", more=more, body=""),
        "references/rules.md": "Rule {{ 7 * 7 }}",
    }
    server.add_skill("steps", files)
    (server.skills / "steps/outside").symlink_to(server.home / "secret-key")

    activated = chat.tool("activate_skill", name="steps")
    assert activated["instructions"] == (
        "## Steps\n1. Read /skills/steps/references/rules.md\n2. name: Check; action: count"
    )
    assert activated["files"] == ["references/rules.md"]
    read = chat.tool("read_skill_file", skill="steps", path="/skills/steps/references/rules.md")
    assert read["text"] == "Rule {{ 7 * 7 }}"
    for path in ("outside", "../../secret-key"):
        assert chat.try_tool("read_skill_file", skill="steps", path=path).status_code == 404


def test_a_script_gets_its_arguments_as_text_and_an_edit_needs_no_restart(server, chat):
    server.add_skill(
        "echo", {"SKILL.md": skill_md("echo"), "scripts/a.sh": 'printf "%s|" "$@" "$SKILL_DIR"'}
    )
    options = {"name": "$(id); -x", "skip": None, "flag": True, "each": [1, 2]}
    ran = chat.tool(
        "run_script", skill="echo", script="scripts/a.sh", args=["a b"], options=options
    )
    assert ran["stdout"] == "a b|--name=$(id); -x|--flag|--each=1|--each=2|/skills/echo|"

    server.add_skill("echo", {"scripts/a.sh": "echo edited"})
    assert chat.tool("run_script", skill="echo", script="scripts/a.sh")["stdout"] == "edited\n"


def test_skills_are_listed_best_first(server):
    assert names(server) == BUNDLED
    assert names(server, q="monthly report on tickets", limit=1) == [
        "customer-service-monthly-report"
    ]
    assert names(server, q="summarize my csv")[0] == "csv-analyzer"
