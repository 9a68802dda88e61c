from playwright.sync_api import expect

from tests.harness.dabhand import skill_md


def test_a_request_that_missed_its_skill_becomes_a_test_and_a_rewording(tab, server):
    instructions = skill_md("mileage", "Works out mileage claims.", "triggers: [mileage claim]")
    server.write_skill({"SKILL.md": instructions}, publish=True)
    page = tab.page
    tab.open(server)
    tab.send("What am I owed for driving to the depot?")
    tab.press("Which skill, and why")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("No skill was used.")
    dialog.get_by_label("Should it have been another skill?").fill("mileage")
    dialog.get_by_role("listitem", name="Mileage").last.get_by_role("button").wait_for()
    tab.check_looks()
    dialog.get_by_role("listitem", name="Mileage").last.get_by_role("button").click()

    expect(dialog.get_by_role("status")).to_have_text(
        "1 of 1 right with this wording, and 0 before."
    )
    tab.check_looks()
    phrases = dialog.get_by_label("How people ask for it")
    phrases.fill("mileage claim")
    expect(dialog.get_by_role("status")).to_contain_text("0 of 1 right")
    phrases.fill("mileage claim\nowed for driving")
    expect(dialog.get_by_role("status")).to_contain_text("1 of 1 right")
    tab.press("Use this wording")

    tab.follow("Triggers")
    expect(page.get_by_text("owed for driving", exact=True)).to_be_visible()
    tab.check_looks()
    assert server.get("/skills", q="mileage")[0]["triggers"] == ["mileage claim"]
