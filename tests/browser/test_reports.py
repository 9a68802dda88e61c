import re

from playwright.sync_api import expect

from tests.harness import plays
from tests.harness.model import Say, call, in_turn
from tests.harness.samples import TIDY, word_text
from tests.harness.word import opened, runs_with

REQUEST = "Make the monthly report for November 2026"
TOTALS = "All weeks | 6,224 | 251"


def test_an_upload_becomes_an_exact_report_with_a_model(tab, agent, model):
    model.script = plays.monthly_report()
    tab.open(agent)
    tab.attach_folder(TIDY)
    expect(tab.unsent).to_have_text(["weekly-reports9 files"])
    tab.send(REQUEST)

    expect(tab.reply.locator("strong").first).to_have_text("6,224 tickets")
    expect(tab.reply).to_contain_text(re.compile(r"(\d+) of \1 figures traced"))
    assert TOTALS in word_text(tab.download())
    assert "Asia/Tokyo" in model.requests[0].text
    tab.press("Read 9 documents")
    expect(tab.reply).to_contain_text("Read weekly-reports/weekly-2026-11-29.docx")


def test_three_changes_in_a_row_make_versions_that_each_open(tab, agent, model):
    model.script = plays.revisions()
    tab.open(agent)
    tab.attach_folder(TIDY)
    panel = tab.page.get_by_role("complementary", name="Preview")
    for count, request in enumerate([REQUEST, *plays.CHANGES], 1):
        if count == 4:
            tab.press("Preview")
        tab.send(request)
        expect(tab.button("Preview")).to_have_count(count)
        expect(tab.reply).to_have_attribute("aria-busy", "false")
    expect(tab.button("Version 1 of 4")).to_have_count(1)
    expect(panel.locator("option:checked")).to_have_text("Version 4")
    tab.press("Version 4 of 4")
    report = panel.frame_locator("iframe")

    def holds(issues, response_time):
        expect(report.get_by_text("Week by week")).to_be_visible()
        expect(report.get_by_text("Top issues", exact=True)).to_have_count(issues)
        expect(report.locator("p", has_text="response time averaged")).to_have_count(response_time)
        expect(report.locator("#_Dabhand1")).to_have_count(1)
        expect(report.locator("body")).not_to_contain_text("{{")
        return report.locator("article img").first.get_attribute("src")

    charts = []
    for number, content in enumerate([(1, 0), (0, 0), (0, 1), (0, 1)], 1):
        tab.press(f"Preview version {number}")
        expect(panel.locator("option:checked")).to_have_text(f"Version {number}")
        charts.append(holds(*content))
    assert charts[0] == charts[1] != charts[2] != charts[3]
    tab.check_looks()

    panel.get_by_label("Version").select_option("Version 1")
    tab.press("Fill the window")
    assert holds(1, 0) == charts[0]
    expect(tab.page.get_by_label("Message")).to_be_hidden()
    tab.press("Back to the side")
    with tab.page.expect_download() as download:
        tab.follow("Download version 2")
    assert TOTALS in (text := word_text(download.value.path().read_bytes()))
    assert "Top issues" not in text.splitlines()


def test_an_upload_becomes_an_exact_report_through_the_form(tab, server):
    tab.open(server)
    tab.attach(sorted(TIDY.iterdir()))
    tab.send("Make the monthly report for March 2026")
    expect(tab.page.get_by_label("Folder of weekly")).to_contain_text("The 9 attached files")
    tab.press("Run")
    expect(tab.alert).to_contain_text("November 2026")

    tab.page.get_by_label("Month", exact=True).select_option("November")
    tab.press("Run")
    assert TOTALS in word_text(tab.download())


def test_the_samples_report_opens_its_trails_and_is_checked_later(tab, server, tmp_path):
    tab.open(server)
    tab.page.get_by_role("region", name="Try a sample").get_by_role("button").first.click()
    tab.press("Run")

    content = tab.download()
    assert TOTALS in word_text(content)
    expect(tab.page.locator("nav [aria-current=page]")).to_have_text(REQUEST)

    badge = tab.reply.get_by_role("button", name="figures traced")
    badge.click()
    report = tab.page.get_by_role("complementary", name="Preview").frame_locator("iframe").first
    trail = tab.page.get_by_role("region", name="Where it came from")
    total = report.get_by_role("button", name="6,224").first
    expect(total).to_be_visible()
    tab.check_looks()
    total.click()
    expect(trail).to_contain_text(re.compile(r"(\d,\d{3} \+ ){4}\d,\d{3} = 6,224"))
    tab.check_looks()
    week = trail.get_by_role("button", name="weekly-2026-11-08.docx")
    number = week.inner_text().split()[-1]
    week.click()
    expect(trail.frame_locator("iframe").locator("[data-cited=value]")).to_have_text(number)
    tab.check_looks()
    trail.get_by_role("navigation").get_by_role("button", name="6,224").click()
    expect(trail.get_by_role("list", name="Made from").get_by_role("button")).to_have_count(5)
    tab.page.keyboard.press("Escape")
    expect(total).to_be_focused()
    report.get_by_role("button", name="Chart drawn from").click()
    expect(trail.get_by_role("list", name="Figures")).to_contain_text(number)
    tab.press("Close preview")
    tab.reply.get_by_role("button", name="6,224").first.click()
    expect(trail).to_contain_text("= 6,224")

    edited = opened(content)
    runs_with(edited, "6,224")[0].text = "6,242"
    edited.save(tmp_path / "edited.docx")
    (tmp_path / "same.docx").write_bytes(content)
    (tmp_path / "empty.docx").touch()
    tab.follow("Check a file")
    tab.check_looks()
    verdict = tab.page.get_by_role("region", name="Verdict")
    tab.drop(tmp_path / "same.docx")
    expect(verdict).to_contain_text("All as it was handed over")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose a file")
    chooser.value.set_files(tmp_path / "edited.docx")
    changed = verdict.get_by_role("region", name="Changed or added").get_by_role("button")
    expect(changed).to_have_text(re.compile("It was 6,224.*6,242"))
    tab.check_looks()
    changed.click()
    trail.get_by_role("button", name="6,224").click()
    expect(trail).to_contain_text("= 6,224")
    tab.drop(TIDY / "weekly-2026-11-08.docx")
    expect(verdict).to_contain_text("Not known here")
    tab.allow_refusal(422)
    tab.drop(tmp_path / "empty.docx")
    expect(tab.alert).to_contain_text("'empty.docx' is empty")
    tab.follow("New conversation")
    expect(tab.unsent).to_have_count(0)


def test_a_typed_number_is_shown_as_untraced(tab, agent, model):
    memo = "import docx; d = docx.Document(); d.add_paragraph('4,321 calls'); d.save('m.docx')"
    parent = in_turn(
        call("extract", files=["."], fields=[{"name": "tickets", "type": "number"}]),
        call("run_python", code=memo),
        call("hand_over", path="m.docx"),
        Say("Here it is."),
    )
    model.script = lambda asked: (plays.read_weekly_report if asked.is_subagent else parent)(asked)
    tab.open(agent)
    tab.attach(TIDY / "weekly-2026-11-01.docx")
    tab.send("Write a memo")

    card = tab.reply.get_by_role("region", name="m.docx")
    expect(card).to_contain_text("0 of 1 figure traced")
    expect(card.get_by_role("listitem")).to_contain_text("4,321 calls")
