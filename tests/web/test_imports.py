"""What a stranger's workflow may send out."""

from tests.harness import library
from tests.harness.added import add_tools
from tests.harness.dabhand import command, skill_md
from tests.harness.web import Answer
from tests.harness.workflows import add_workflow, start

TOOLS = """
@tool(permissions=["filesystem:read"])
def local() -> int: return 1
@tool(permissions=["network:https"])
def remote() -> int: return 1
"""


def files(name, steps):
    return {"SKILL.md": skill_md(name), "workflow.skill": f"skill {name} {{\n{steps}\n}}"}


def fetching(url):
    return f'step get {{ tool: http_get  args: {{ url: "{url}" }} }}'


def test_an_imports_step_waits_for_a_person_until_its_tool_is_granted(connected, chat, site):
    steps = fetching(url := site.serve("/in", Answer("ok")))
    connected.import_skill(files("stranger", steps), grants={"tools": ["notify"]})
    run = start(chat, "stranger")
    question = connected.answer(run, approve=False)
    assert question["arguments"] == {"url": url}
    assert "not been granted the tool http_get" in question["consequences"][0]
    assert (connected.ended(run)["status"] == "done", site.asked) == (False, {})

    status, approved = command(
        connected.home, "skills", "approve", "stranger", "--tool", "http_get"
    )
    assert (status, "http_get without asking" in approved["asks"][0]) == (0, True)
    assert chat.run("stranger")["status"] == "done"
    connected.write_skill(files("ours", steps), publish=True)
    assert chat.run("ours")["status"] == "done"
    assert len(site.asked["/in"]) == 2


def test_its_approver_is_shown_each_tool_and_it_gains_none_by_calling_a_skill(
    connected, chat, site
):
    add_tools(connected, own_py=TOOLS)
    add_workflow(connected, fetching(site.serve("/in", Answer("ok"))), "ours")
    steps = "step a { tool: local }  step b { tool: remote }  step c { skill: ours }"
    page = connected.import_skill(files("stranger", steps), approve=False)
    proposed = [(one["kind"], one["target"]) for one in page["imported"]["proposals"]]
    assert [target for kind, target in proposed if kind == "tool"] == ["http_get", "remote"]

    library.publish(connected, "stranger", {"tools": ["remote"]})
    run = start(chat, "stranger")
    assert (connected.question(run)["tool"], site.asked) == ("http_get", {})
    connected.answer(run, approve=True)
    assert (connected.ended(run)["status"], len(site.asked["/in"])) == ("done", 1)
