from playwright.sync_api import expect

from tests.harness.dabhand import eventually


def test_a_column_of_the_monthly_report_is_renamed_with_no_editor(tab, server):
    page = tab.page
    tab.open(server)
    page.goto(f"{server.url}/#/library/customer-service-monthly-report")
    tab.press("Customise")

    page.get_by_label("Tickets", exact=True).fill("Calls")
    expect(page.get_by_label("Tickets a week")).to_have_value("Calls a week")
    page.get_by_role("checkbox", name="Top issues").uncheck()
    page.get_by_role("radio", name="Bar").check()
    tab.press("Add one")
    page.keyboard.type("Backlog")
    page.get_by_label("Kind of further figures 1").select_option("Latest")
    page.get_by_role("button", name="Escalations ·").click()
    page.get_by_label("Names for Escalations").fill("handed over")
    tab.check_looks()

    def saved():
        draft = server.get(f"/library/wizard/drafts/{page.url.rpartition('wizard/')[2]}")
        groups = draft["blueprint"]["customisation"]["groups"]
        values = {one["key"]: one["value"] for g in groups for one in g["settings"] if one["value"]}
        return "escalations" in values and values

    assert eventually(saved) == {
        "tickets": "Calls",
        "sections": [
            *("Key figures", "Summary", "Trend", "Week by week"),
            *("Change from the month before", "Notes"),
        ],
        "chart": "Bar",
        "further": ["Backlog: Latest"],
        "escalations": ["handed over"],
    }
