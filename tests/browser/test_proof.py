import json

from playwright.sync_api import expect

from tests.harness.dabhand import skill_md

TOOL = "runtime_type: function\nentry: working_days\narguments: {start: string, end: string}"
TEST = {
    "name": "A week in November",
    "arguments": {"start": "2026-11-02", "end": "2026-11-06"},
    "checks": [{"type": "output", "equals": 4}],
    "from_trial": True,
}


def test_a_failing_test_blocks_publishing_until_its_new_result_is_accepted(tab, server):
    page, fault = tab.page, "The result was 4, and is now 5."
    text = skill_md("days", "Counts the working days between two dates.", TOOL)
    server.write_skill({"SKILL.md": text, "evals/evals.json": json.dumps([TEST])})
    tab.open(server)
    page.goto(f"{server.url}/#/library/days")
    tab.press("Publish…")
    expect(tab.dialog).to_contain_text("Call the server's function working_days")
    tab.press("Run the tests and publish")
    expect(tab.dialog.get_by_role("list", name="Tests that failed")).to_contain_text(fault)
    tab.press("Publish it anyway")
    expect(tab.button("Publish with this reason")).to_be_disabled()
    tab.check_looks()

    tab.press("The new result is right")
    tab.press("Run the tests and publish")
    expect(page.get_by_text("Tests: 1 passed.")).to_be_visible()
    tab.follow("Tests")
    expect(page.get_by_role("list", name="Task tests")).to_contain_text("Passed")
    page.get_by_label("Add a request").fill("Bake a cake")
    tab.press("Should not start it")
    expect(page.get_by_role("list", name="Request tests")).to_contain_text("Bake a cake")
    page.get_by_label("Allow its tests what it asks for").check()
    tab.press("Run and compare")
    expect(page.get_by_text("2 passed")).to_be_visible()
    expect(page.get_by_role("row", name="This version")).to_contain_text("100% (1 of 1)")
    expect(page.get_by_role("row", name="No skill")).to_contain_text("Not run")
    tab.check_looks()

    page.goto(f"{server.url}/#/")
    tab.send("/days in November")
    tab.follow("Open the skill")
    expect(tab.button("Run it from a form")).to_be_visible()
