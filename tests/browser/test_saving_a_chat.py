from playwright.sync_api import expect

from tests.harness import plays
from tests.harness.samples import TIDY, word_text


def test_a_chat_is_saved_run_on_another_month_with_no_model_and_compared(tab, agent, model):
    model.script = plays.monthly_report()
    tab.open(agent)
    tab.attach_folder(TIDY)
    tab.send("Make the monthly report for November")
    expect(tab.reply).to_contain_text("6,224 tickets")

    model.reset()
    tab.press("Save as workflow")
    expect(tab.dialog.get_by_label("Name")).to_have_value("Customer service report")
    expect(tab.dialog).to_contain_text("Checked and totalled 5 weeks")
    tab.press("2 steps were dropped")
    expect(tab.dialog).to_contain_text("Only a model needs that.")
    tab.check_looks()
    tab.press("Save and check")
    expect(tab.dialog).to_contain_text("with no model, and gave the same", timeout=120_000)
    expect(tab.dialog).to_contain_text("Read the drive’s files")
    tab.press("Run the tests and publish")
    tab.dialog.get_by_label("Month", exact=True).select_option("October", timeout=120_000)
    tab.press("Run it")

    expect(tab.reply).to_contain_text("5,161 tickets")
    expect(tab.page.get_by_role("link", name="Timeline of this run")).to_have_count(2)
    october, november = (run["id"] for run in agent.get("/history")[:2])
    assert "All weeks | 5,161" in word_text(*agent.ended(october)["files"].values())
    assert model.requests == []

    tab.page.get_by_role("link", name="Timeline of this run").last.click()
    tab.press("Compare…")
    tab.dialog.locator(f"a[href*='{november}']").click()
    changed = tab.page.get_by_role("table", name="Figures that changed")
    expect(changed.get_by_role("row").filter(has_text="6,224").first).to_contain_text("5,161")
    expect(tab.page.get_by_text("Where they part")).to_be_visible()
