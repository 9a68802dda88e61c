from playwright.sync_api import expect

from tests.harness.plays import SKILL
from tests.harness.samples import TIDY
from tests.harness.workflows import add_workflow, script


def test_two_months_are_compared_and_one_is_replayed(tab, server, chat):
    page = tab.page
    chat.upload(TIDY)
    october, november = (chat.run(SKILL, month=month)["id"] for month in ("2026-10", "2026-11"))
    tab.open(server)
    page.goto(f"{server.url}/#/runs/{october}/{november}")

    parting = page.get_by_role("region", name="Where they part")
    expect(parting).to_contain_text("Step 4")
    expect(parting.get_by_role("row", name="Month")).to_contain_text("2026-102026-11")
    tickets = page.get_by_role("table", name="Figures that changed").get_by_role("row").nth(1)
    expect(tickets).to_have_text("Tickets Table 1, row 15,1616,224")
    tab.check_looks()
    tickets.get_by_role("button", name="6,224").click()
    expect(page.get_by_role("complementary").last).to_contain_text("Tickets, November 2026")

    page.goto(f"{server.url}/#/runs/{november}")
    tab.press("Replay")
    expect(page.get_by_role("main")).to_contain_text("The replay came out the same.")
    expect(page.get_by_role("main")).to_contain_text("Identical, byte for byte: 1 of 1 file.")


def test_the_list_marks_a_replay_that_came_out_differently(tab, server, chat):
    add_workflow(
        server, f"step toss {{ {script('toss')} }}", toss="import os; print(os.urandom(8))"
    )
    server.ended(server.post(f"/runs/{chat.run('flow')['id']}/replay")["run"])
    tab.open(server)
    tab.page.goto(f"{server.url}/#/runs")
    expect(tab.page.get_by_role("main").get_by_text("Came out differently")).to_have_count(1)
