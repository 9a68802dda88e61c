"""The wizard's step in which a report's values are pointed at."""

from playwright.sync_api import expect

from tests.harness.drafts import Draft


def open_with(tab, server, samples):
    draft = Draft.start(server).answer(report={})
    draft.files.upload({f"samples/{name}": text.encode() for name, text in samples.items()})
    tab.open(server)
    tab.page.goto(f"{server.url}/#/library/wizard/{draft.shown['id']}")
    steps = tab.page.get_by_role("navigation", name="Steps")
    steps.get_by_role("button", name="Samples and figures").click()


def read_in(tab, sample):
    table = tab.page.get_by_role("table", name="What was read")
    return table.get_by_role("row", name=sample).get_by_role("cell")


def test_values_of_one_label_are_told_apart_and_a_slip_is_undone(tab, server):
    page, filler = tab.page, "Nothing else of note happened.\n\n" * 50
    text = "{}The shop took {} orders on the web, and we refunded {} orders by hand.\n\n{}: 7\n"
    first, second = text.format(filler, 41, 3, "Staff"), text.format("", 52, 6, "On duty")
    open_with(tab, server, {"a.txt": first, "b.txt": second})
    page.get_by_label("Find in this sample").fill("THE SHOP")
    expect(page.get_by_text("Nothing else of note")).to_have_count(0)
    tab.press("Orders: 41")
    tab.button("Orders: 3").press("Enter")
    expect(read_in(tab, "b.txt")).to_have_text(["52", "6"])

    tab.press("Orders: 41")
    expect(read_in(tab, "b.txt")).to_have_text(["6"])
    tab.press("Undo")
    expect(tab.button("2 totals")).to_be_visible()

    tab.press("Or choose from a list")
    tab.press("Staff 7")
    tab.press("1 of 2 samples read")
    expect(tab.button("Point at it: Staff in b.txt")).to_be_focused()
    page.keyboard.press("Enter")
    tab.press("Orders: 52")
    expect(page.get_by_text("That is Orders.")).to_be_visible()
    tab.press("Cancel")
    page.get_by_role("region", name="Values").get_by_role("button", name="Staff").click()
    page.get_by_label("Its label in the files").fill("Staff\n\nOn duty:")
    page.get_by_role("region", name="Values").get_by_label("Name").fill("People")
    expect(read_in(tab, "b.txt")).to_have_text(["52", "6", "7"])
    expect(page.get_by_role("group", name="total 3").get_by_label("Name")).to_have_value("People")


def test_a_column_is_taken_by_any_of_its_cells_and_unclear_dates_are_asked_about(tab, server):
    rows = "".join(f"0{n}/02/2026,{'NS'[n % 2]},{n}0.25\n" for n in range(1, 10))
    open_with(tab, server, {"orders.csv": f"Date,Region,Amount\n{rows}"})
    tab.press("Column Date")
    tab.press("Amount: 20.25")
    expect(read_in(tab, "orders.csv")).to_contain_text(["Day or month first?", "9 rows in all"])
    tab.press("4 March")
    expect(read_in(tab, "orders.csv").first).to_contain_text("2 January 2026")
    tab.page.get_by_role("radio", name="03/04 is 3 April").check()
    expect(read_in(tab, "orders.csv").first).to_contain_text("1 February 2026")

    tab.press("Start afresh")
    tab.press("Clear")
    expect(tab.page.get_by_text("Drop two or three samples here")).to_be_visible()
    expect(tab.page.get_by_role("region", name="Totals")).to_be_hidden()
