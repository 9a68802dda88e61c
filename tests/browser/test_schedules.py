import pytest
from playwright.sync_api import expect

from tests.harness.drive import Drive
from tests.harness.schedules import add_workflow, tidied

COUNTING = """input: month (month) ask "Month"
input: folder (folder, optional) ask "Folder of claims"
output: files (integer) from chosen.count
step choose { tool: choose_files  args: { folder: folder }  output: chosen }"""


@pytest.fixture
def server(server):
    yield from tidied(server)


def test_a_finished_run_is_scheduled_and_its_result_is_told(tab, server, chat):
    page = tab.page
    add_workflow(server, COUNTING)
    Drive(server).put({"Claims/a.txt": b"a"})
    chat.run("flow", month="2026-11", folder="drive/Claims")
    tab.open(server)
    page.goto(f"{page.url.partition('#')[0]}#/c/{chat.id}")

    tab.follow("Run on a schedule")
    expect(page.get_by_label("Month", exact=True)).to_have_value("last month")
    expect(page.get_by_label("Folder of claims")).to_have_value("drive/Claims")
    page.get_by_label("On", exact=True).select_option("last")
    outlook = page.get_by_role("region", name="When it will run")
    expect(outlook).to_contain_text("Every month on the last day at 09:00 (Asia/Tokyo)")
    expect(outlook.get_by_role("listitem")).to_contain_text(["Month: "] * 3)
    page.get_by_label("Name").fill("Claims count")
    page.get_by_label("Drive folder for the results").fill("Claims/Counts")
    tab.allow_refusal(422)
    tab.press("Save the schedule")
    expect(tab.alert).to_contain_text("read by the next run")
    tab.check_looks()
    page.get_by_label("Drive folder for the results").fill("Counts")
    tab.press("Save the schedule")

    card = tab.card("Claims count")
    tab.press("Pause")
    expect(card).to_contain_text("Paused")
    tab.follow("Edit")
    page.get_by_label("How often").select_option("weekday")
    tab.press("Save the schedule")
    expect(card).to_contain_text("PausedEvery weekday at 09:00")

    tab.press("Run now")
    expect(card.get_by_role("link", name="Done")).to_be_visible()
    tab.press("Notices 1 new")
    expect(tab.dialog).to_contain_text("Claims count is done")
    tab.check_looks()
    tab.dialog.get_by_role("button", name="Claims count.json").click()
    expect(page.get_by_text('"files": 1')).to_be_visible()
    expect(tab.button("Notices")).to_be_visible()
