from playwright.sync_api import expect

from tests.harness.model import Refuse, Say, call, in_turn


def test_a_reload_in_mid_run_loses_nothing(tab, agent, model, hold):
    model.script = in_turn(
        call("run_python", code="print(6 * 7)"), Say("First half. Other half.", halfway=hold.wait)
    )
    tab.open(agent)
    tab.send("Work it out")
    expect(tab.reply).to_contain_text("First half.")

    tab.page.reload()
    expect(tab.reply).to_contain_text("First half.")
    expect(tab.button("Stop")).to_be_visible()
    hold.set()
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
    words = f"Regards,\nAnn\n\n<b>bold</b> ![a chart]({model.origin}/c.png)"
    model.script = lambda request: Say(f"{table}\n\n{words}")
    tab.open(agent)
    tab.send("Show a table")

    expect(tab.reply).to_contain_text("<b>bold</b> a chart")
    expect(tab.reply.get_by_role("cell")).to_have_text(["One", "12"])
    expect(tab.reply.locator("b, img")).to_have_count(0)
    assert "Regards,\nAnn" in tab.reply.inner_text()


def test_a_step_is_rejected_edited_and_approved_and_a_question_is_answered(tab, agent, model):
    agent.ok("PUT", "/drive/files/On the page/a.txt", content=b"old")
    model.script = in_turn(
        call("ask_user", question="Which **folder**?", choices=["On the page", "Another"]),
        call("ask_user", question="What for?"),
        call("delete_from_drive", paths=["drive/On the page"]),
        call("move_on_drive", path="drive/On the page/a.txt", to="drive/On the page/b.txt"),
        call("delete_from_drive", paths=["drive/On the page"]),
        lambda request: Say(" / ".join(map(str, request.results[:3]))),
    )
    approval = tab.page.get_by_role("form", name="Needs your approval")
    tab.open(agent)
    tab.send("Tidy up")
    tab.press("On the page")
    expect(tab.reply).to_contain_text("Type your answer below")
    tab.page.get_by_label("Message").fill("The audit")
    tab.press("Send")

    expect(approval).to_contain_text("Delete the drive's folder “On the page”, with 1 file in it")
    tab.page.get_by_label("Message").fill("Yes, please")
    tab.press("Send")
    expect(tab.alert).to_contain_text("press Approve")
    tab.page.reload()
    tab.press("Reject…")
    approval.get_by_role("textbox").fill("Rename it first")
    tab.press("Reject")

    expect(tab.reply).to_contain_text("Moved a.txt")
    approval.get_by_role("button", name="Edit").click()
    approval.get_by_label("Paths").fill("")
    tab.allow_refusal(422)
    tab.press("Approve with changes")
    expect(tab.alert).to_contain_text("at least 1 item")
    tab.check_looks()
    approval.get_by_label("Paths").fill("drive/On the page/b.txt")
    tab.press("Approve with changes")
    expect(approval).to_contain_text("Delete “On the page/b.txt”")
    tab.press("Approve")

    expect(tab.reply).to_contain_text(
        "answered: On the page / The user answered: The audit / Error"
    )
    expect(tab.reply).to_contain_text("rejected: Deleting On the page from the drive. You said")
    expect(tab.reply).to_contain_text("“Rename it first”")
    expect(tab.reply).to_contain_text("Moved b.txt to the bin")
    expect(approval).to_have_count(0)
