import threading

import pytest
from playwright.sync_api import expect

from tests.harness.model import Refuse, Say, call, in_turn


@pytest.fixture
def go_on():
    """Holds the model in mid-run until it is set."""
    event = threading.Event()
    yield event
    event.set()


def test_a_reload_in_mid_run_loses_nothing(tab, agent, model, go_on):
    model.script = in_turn(
        call("run_python", code="print(6 * 7)"), Say("First half. Other half.", halfway=go_on.wait)
    )
    tab.open(agent)
    tab.send("Work it out")
    expect(tab.reply).to_contain_text("First half.")

    tab.page.reload()
    expect(tab.reply).to_contain_text("First half.")
    expect(tab.button("Stop")).to_be_visible()
    go_on.set()
    expect(tab.reply).to_have_text("Ran codeFirst half. Other half.")
    tab.press("Ran code")
    expect(tab.reply.locator("pre")).to_have_text(["print(6 * 7)", "42"])


def test_stop_ends_a_run_and_the_conversation_goes_on(tab, agent, model):
    model.script = in_turn(call("run_python", code="import signal; signal.pause()"))
    tab.open(agent)
    tab.send("Take your time")
    expect(tab.reply).to_contain_text("Running code")
    tab.press("Stop")
    expect(tab.reply).to_contain_text("Stopped.")

    model.script = lambda request: Say("Still here.")
    tab.send("Hello?")
    expect(tab.reply).to_have_text("Still here.")


def test_a_failed_run_says_why_and_can_be_run_again(tab, agent, model):
    model.script = lambda request: Refuse(401)
    tab.open(agent)
    tab.send("Hello")
    expect(tab.alert).to_contain_text("refused the key")

    model.script = lambda request: Say("Hello to you.")
    tab.press("Run again")
    expect(tab.reply).to_have_text("Hello to you.")


def test_markdown_has_tables_but_no_html_and_no_images(tab, agent, model):
    table = "| Week | Tickets |\n|---|---|\n| One | 12 |"
    model.script = lambda request: Say(f"{table}\n\n<b>bold</b> ![a chart]({model.origin}/c.png)")
    tab.open(agent)
    tab.send("Show a table")

    expect(tab.reply).to_contain_text("<b>bold</b> a chart")
    expect(tab.reply.get_by_role("cell")).to_have_text(["One", "12"])
    expect(tab.reply.locator("b, img")).to_have_count(0)
