import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.harness.dabhand import skill_md
from tests.harness.mcp_server import add_server, forget_servers, serving
from tests.harness.model import Say, in_turn
from tests.mcp_servers.unruly import UNRULY

POSTMAN = """runtime_type: shell
entry: send.sh
capabilities:
  drive: {read: [letters]}
  secrets: [POST_KEY]"""


@pytest.fixture(scope="module")
def address():
    with serving() as url:
        yield url


@pytest.fixture
def agent(agent):
    yield agent
    forget_servers(agent)
    for name in agent.get("/secrets"):
        agent.ok("DELETE", f"/secrets/{name}")


def test_a_server_is_added_mended_searched_and_removed(tab, agent, address):
    tab.allow_refusal(422)
    tab.open(agent)
    tab.follow("Tools")
    tab.follow("MCP servers")
    tab.press("Add a server")
    tab.dialog.get_by_label("Name", exact=True).fill("desk")
    tab.dialog.get_by_label("Address", exact=True).fill("desk")
    tab.press("Add a header")
    tab.dialog.get_by_label("Header name").fill("X-Key")
    tab.dialog.get_by_label("Header value").fill("${DESK_KEY}")
    tab.press("Save and connect")
    expect(tab.alert).to_contain_text("must be written like")
    tab.dialog.get_by_label("Address", exact=True).fill(address)
    tab.press("Save and connect")
    expect(tab.card("desk")).to_contain_text("It needs the secret DESK_KEY")

    tab.follow("Secrets")
    tab.press("Add a secret")
    tab.dialog.get_by_label("Name").fill("DESK_KEY")
    tab.dialog.get_by_label("Value").fill("k-123456")
    tab.press("Save")
    expect(tab.card("DESK_KEY")).to_be_visible()
    tab.follow("MCP servers")
    expect(tab.card("desk")).to_contain_text("Connected7 tools")

    tab.press("Edit")
    expect(tab.dialog.get_by_label("Header value")).to_be_empty()
    tab.press("Save and connect")
    expect(tab.dialog).to_be_hidden()
    assert agent.conversation().tool("desk__header", name="x-key")["text"] == "*" * 8

    tab.follow("All tools")
    tab.page.get_by_label("Search tools").fill("WEATHER desk")
    found = tab.page.get_by_role("main").get_by_role("listitem")
    expect(found).to_have_text(["Get forecastTell tomorrow's weather in a city."])
    found.get_by_role("button").click()
    expect(found).to_contain_text(["CityText.", "Send its arguments to the MCP server desk"])

    tab.follow("MCP servers")
    tab.press("Remove desk")
    tab.press("Remove")
    expect(tab.page.get_by_text("No MCP servers yet")).to_be_visible()


def test_a_program_is_added_and_turned_off_and_a_broken_file_is_shown(tab, agent):
    (agent.home / "mcp.json").write_text("{\n[")
    tab.open(agent)
    tab.page.goto(f"{agent.url}/#/tools/servers")
    expect(tab.alert).to_contain_text("mcp.json, line 2")
    tab.press("Add a server")
    tab.dialog.get_by_label("A program here").check()
    expect(tab.dialog).to_contain_text("outside the sandbox")
    tab.dialog.get_by_label("Name", exact=True).fill("Own / notes")
    tab.dialog.get_by_label("Command").fill(shlex.join([UNRULY["command"], *UNRULY["args"]]))
    tab.press("Save and connect")
    expect(tab.card("Own / notes")).to_contain_text("Connected")
    tab.press("Turn off")
    expect(tab.card("Own / notes")).to_contain_text("Turned off")
    assert not [tool for tool in agent.get("/tools") if tool["origin"]["kind"] == "mcp"]


def test_only_the_version_of_a_skill_that_was_shown_is_approved(tab, agent):
    tab.allow_refusal(409)
    agent.add_skill("postman", {"SKILL.md": skill_md("postman", more=POSTMAN), "send.sh": "true"})
    assert agent.conversation().try_tool("postman").status_code == 403
    tab.open(agent)
    tab.follow("Tools 1 to approve")
    card = tab.card("Postman")
    expect(card).to_contain_text("Read the files in the drive's folder “letters”")
    expect(tab.page.get_by_role("region", name="Recently refused")).to_contain_text(
        "The skill postman was not allowed to run without approval."
    )
    tab.press("Add this secret")
    tab.dialog.get_by_label("Value").fill("p-123456")
    tab.press("Save")
    expect(tab.button("Add this secret")).to_be_hidden()

    tab.press("Review")
    agent.add_skill("postman", {"more.sh": "true"})
    tab.press("Approve")
    expect(tab.alert).to_contain_text("has just changed")
    tab.press("Show the new version")
    tab.press("Its 3 files")
    expect(tab.dialog).to_contain_text("more.sh")
    tab.press("Approve")
    expect(card).to_contain_text("Approved")
    expect(tab.page.get_by_text("to approve")).to_have_count(0)

    tab.press("Withdraw approval")
    expect(card).to_contain_text("Waiting for approval")


def test_steps_of_the_shell_a_skill_and_an_mcp_tool_read_as_plain_words(tab, agent, model, address):
    add_server(agent, "desk", url=address)
    more = "runtime_type: shell\nentry: go.sh\narguments:\n  full_name: {type: string}"
    script = """echo '{"sent": true, "to": ["Ann", "Bo"]}'; mkdir drive; echo x > drive/log.txt"""
    agent.add_skill("caller", {"SKILL.md": skill_md("caller", more=more), "go.sh": script})
    calls = [
        ("run_shell", {"command": "echo $((6 * 7))"}),
        ("caller", {"full_name": "Ann"}),
        ("desk__get-forecast", {"city": "Oslo"}),
        ("desk__refuse", {}),
    ]
    model.script = in_turn(Say(calls=calls), *[Say("All done.")] * len(calls))
    tab.open(agent)
    tab.send("Go")
    expect(tab.reply).to_contain_text("All done.")
    for step in tab.reply.get_by_role("listitem").all():
        step.get_by_role("button").first.click()

    expect(tab.reply.locator("pre")).to_contain_text(
        [
            "echo $((6 * 7))",
            "42",
            "Full name: Ann",
            "Sent: yes To: • Ann • Bo",
            "City: Oslo",
            "City: Oslo Degrees: 21",
        ]
    )
    expect(tab.reply).to_contain_text("It was not allowed to change drive/log.txt.")
    expect(tab.reply.get_by_text("no drive write capability")).to_have_count(1)
    expect(tab.reply.get_by_role("img", name="Problem:")).to_have_count(1)
    expect(tab.reply).to_contain_text("The till is closed.")
    expect(tab.reply).not_to_contain_text("{")


def test_the_sandboxs_kind_and_pool_are_shown_and_kept_fresh(tab, start_server):
    server = start_server(sandbox_pool=1)
    # An image's build and a weak host cannot be had on demand, so these two are put in the reply.
    staged = {"progress": "Building the image: step 2 of 9", "caveats": ["Memory is only watched."]}

    def stage(route):
        status = server.get("/status")
        route.fulfill(json=status | {"sandbox": status["sandbox"] | staged})

    tab.page.route("**/api/status", stage)
    tab.open(server)
    banner = tab.page.get_by_role("main").get_by_text("step 2 of 9")
    expect(banner).to_be_visible()
    del staged["progress"]
    expect(banner).to_be_hidden()

    tab.page.get_by_role("button", name=re.compile(r"Sandbox Bubblewrap, \d of \d ready")).click()
    expect(tab.dialog).to_contain_text("Memory is only watched.")
    expect(tab.dialog).to_contain_text("512 MB of memory")
    staged["in_use"] = 77
    expect(tab.dialog).to_contain_text("77 of at most 8")
    tab.page.unroute_all(behavior="wait")
