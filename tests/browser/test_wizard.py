"""From a few samples to a published report skill, and back from a mistake, by the page alone."""

import re

import docx
import pytest
from playwright.sync_api import expect

from tests.harness.depots import QUESTION, REQUEST, TITLE, play, returns
from tests.harness.samples import word_text
from tests.harness.word import opened

pytestmark = pytest.mark.timeout(600)

ALL_TRACED = re.compile(r"^([1-9]\d*) of \1 figures traced")
LONG = 90_000
"""For a whole run, on a busy machine."""


@pytest.fixture
def samples(tmp_path):
    weeks = [
        ("Leeds", "8 March", "Parcels delivered", "1,200", "31"),
        ("York", "15 March", "Drops completed", "1,337", "35"),
    ]
    return returns(tmp_path / "samples", weeks)


@pytest.fixture
def new_files(tmp_path):
    weeks = [
        ("Hull", "5 April", "Drops completed", "2,010", "12"),
        ("Hull", "12 April", "Parcels delivered", "1,905", "47"),
        ("Derby", "12 April", "Parcels delivered", "988", "9"),
    ]
    return returns(tmp_path / "new", weeks)


@pytest.fixture
def letterhead(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Northern Parcels"
    document.save(tmp_path / "letterhead.docx")
    return tmp_path / "letterhead.docx"


def open_wizard(tab, server):
    tab.open(server)
    tab.page.get_by_role("link", name="Library").click()
    tab.follow("Make a skill")


def go_on_to(tab, step):
    tab.press(f"Next: {step}")


def go_to(tab, step):
    tab.page.get_by_role("navigation", name="Steps").get_by_role("button", name=step).click()


def choose(tab, button, files):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(button)
    chooser.value.set_files(files)


def expect_report(tab, *figures):
    expect(tab.reply.get_by_role("button", name=ALL_TRACED)).to_be_visible(timeout=LONG)
    expect(tab.reply).to_have_attribute("aria-busy", "false")
    expect(tab.reply.locator("strong")).to_have_text(figures)


def keep_the_trial_and_publish(tab):
    expect_report(tab, "2,537", "66")
    tab.press("Keep as a test")
    expect(tab.page.get_by_text("Kept as a test")).to_be_visible()
    go_on_to(tab, "Publish")
    tab.press("Run the tests and publish")
    expect(tab.page.get_by_role("heading", name=f"{TITLE} is published")).to_be_visible(
        timeout=LONG
    )


def ask_about(tab, files):
    tab.follow("New conversation")
    tab.attach(files)
    expect(tab.unsent).to_have_count(len(files))
    tab.send(REQUEST)


def expect_the_new_files_report(tab):
    expect_report(tab, "4,903", "68")
    report = tab.download()
    assert "Hull | 3,915 | 79.8% | 59\nDerby | 988 | 20.2% | 9" in word_text(report)
    return opened(report)


def reopen_at_the_first_total(tab):
    tab.page.get_by_role("link", name=TITLE).click()
    tab.press("Open in the wizard")
    go_to(tab, "Samples and figures")
    return tab.page.get_by_role("group", name="total 1").get_by_label("How")


def break_it_be_blocked_and_roll_back(tab):
    page = tab.page
    reopen_at_the_first_total(tab).select_option("the highest of")
    go_to(tab, "Publish")
    tab.press("Run the tests and publish")
    failed = page.get_by_role("list", name="Tests that failed")
    expect(failed).to_contain_text("2,537", timeout=LONG)
    expect(tab.alert).to_contain_text("It was not published")

    tab.follow("its history")
    versions = page.get_by_role("list", name="Versions").get_by_role("listitem")
    expect(versions.first).to_contain_text("Draft")
    versions.filter(has_text="In use").get_by_role("button", name="Roll back").click()
    tab.dialog.get_by_role("button", name="Roll back").click()
    expect(versions.first).to_contain_text("In use")


def test_a_report_skill_is_made_published_broken_and_rolled_back_with_no_model(
    tab, server, samples, letterhead, new_files
):
    page = tab.page
    open_wizard(tab, server)
    page.get_by_role("button", name="A blank page").click()
    page.get_by_label("Name", exact=True).fill(TITLE)
    page.get_by_label("What it does").fill("Totals the parcels in our depots’ weekly returns.")
    page.get_by_role("radio", name="A report from documents").check()
    go_on_to(tab, "How people ask")
    page.get_by_label("Request 1", exact=True).fill(REQUEST)
    go_on_to(tab, "Samples and figures")

    choose(tab, "Add samples", samples)
    tab.press("Depot: Leeds")
    tab.press("Week ending: 8 March 2026")
    tab.press("Parcels delivered: 1,200")
    tab.press("Parcels late: 31")
    tab.press("Point at it: Parcels delivered in York, 15 March.docx")
    tab.press("Drops completed: 1,337")
    expect(page.get_by_role("table", name="What was read")).to_contain_text("1,337")
    tab.check_looks()
    go_on_to(tab, "The result")
    choose(tab, "Choose a Word file", letterhead)
    expect(tab.button("Remove letterhead.docx")).to_be_visible()
    go_on_to(tab, "Try it")
    tab.press("Run")
    expect(tab.page.get_by_label("Message")).to_have_value("")
    keep_the_trial_and_publish(tab)

    ask_about(tab, new_files)
    tab.press("Run")
    report = expect_the_new_files_report(tab)
    assert report.sections[0].header.paragraphs[0].text == "Northern Parcels"
    assert len(report.inline_shapes) == 2
    tab.reply.get_by_role("button", name="4,903").click()
    trail = page.get_by_role("region", name="Where it came from")
    expect(trail).to_contain_text("= 4,903")
    expect(trail.get_by_role("button", name="Hull, 5 April.docx")).to_contain_text("2,010")
    page.keyboard.press("Escape")

    break_it_be_blocked_and_roll_back(tab)
    ask_about(tab, new_files)
    tab.press("Run")
    expect_the_new_files_report(tab)
    expect(reopen_at_the_first_total(tab)).to_have_value("sum")


def test_the_same_is_done_with_a_model_that_interviews_drafts_reads_and_picks_the_skill(
    tab, agent, model, samples, new_files
):
    page, model.script = tab.page, play
    open_wizard(tab, agent)
    page.get_by_label("What job should Dabhand learn?").fill("Tell me how our depots are doing")
    tab.press("Start")
    expect(page.get_by_label(QUESTION)).to_be_visible()
    tab.press("Yes")
    tab.press("Update the draft")
    expect(page.get_by_role("region", name="The draft so far")).to_contain_text(TITLE)

    go_to(tab, "Samples and figures")
    choose(tab, "Add samples", samples)
    expect(tab.button("Remove York, 15 March.docx")).to_be_visible()
    tab.press("Suggest the figures")
    expect(page.get_by_role("table", name="What was read")).to_contain_text("1,337")
    go_to(tab, "Try it")
    expect(page.get_by_label("Message")).to_have_value(REQUEST)
    expect(tab.unsent).to_have_count(len(samples))
    tab.press("Send")
    keep_the_trial_and_publish(tab)

    ask_about(tab, new_files)
    expect_the_new_files_report(tab)
    assert any(one.is_subagent and "2,010" in one.text for one in model.requests)
    assert "A drop counts as a parcel." in model.requests[-1].results[0]

    break_it_be_blocked_and_roll_back(tab)
    ask_about(tab, new_files)
    expect_the_new_files_report(tab)
    expect(reopen_at_the_first_total(tab)).to_have_value("sum")
