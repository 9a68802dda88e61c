import json
import sqlite3
import threading
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.tab import PHONE, Tab
from tests.harness import office_files
from tests.harness.dabhand import eventually
from tests.harness.model import Say, call, in_turn

# Browsers have no clipboard object on plain http, except at localhost.
AS_ON_A_LAN = "delete Navigator.prototype.clipboard"
PASTE = """(box, types) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File(["picture"], "image.png", { type: "image/png" }));
  for (const type of types) clipboardData.setData(type, "cells");
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def choose(tab, within, choice):
    within.get_by_role("button", name="Conversation options").click()
    tab.page.get_by_role("menuitem", name=choice).click()


def test_editing_regenerating_and_copying(tab, agent, model, tmp_path):
    model.script = lambda request: Say(f"Answer **{len(model.requests)}**")
    page, box = tab.page, tab.page.get_by_label("Message")
    versions = page.get_by_role("group", name="Versions")
    page.add_init_script(AS_ON_A_LAN)
    tab.open(agent)
    (tmp_path / "notes.txt").write_text("Noted.")
    tab.attach(tmp_path / "notes.txt")
    tab.send("About the aardvark")
    expect(tab.reply).to_have_text("Answer 1")

    tab.press("Regenerate")
    expect(page.get_by_role("article")).to_have_text(["Answer 2"])
    expect(versions).to_have_text(["2/2"])
    tab.press("Copy")
    box.evaluate("box => { box.onpaste = e => window.html = e.clipboardData.getData('text/html') }")
    box.press("ControlOrMeta+v")
    assert "Answer <strong>2</strong>" in page.evaluate("html")
    expect(box).to_have_value("Answer **2**")

    tab.press("Edit")
    page.get_by_label("What you said").fill("About the zebra")
    tab.check_looks()
    tab.allow_refusal(503)
    page.route("**/edit", lambda route: route.fulfill(status=503), times=1)
    tab.press("Resend")
    tab.press("Dismiss")
    expect(page.get_by_label("What you said")).to_have_value("About the zebra")
    page.get_by_label("What you said").press("Enter")
    expect(page.get_by_role("article")).to_have_text(["Answer 3"])
    expect(page.get_by_role("list", name="Sent files")).to_have_text("notes.txt")

    tab.press("Previous version")
    expect(versions).to_have_text(["1/2", "2/2"])
    tab.press("Previous version")
    expect(tab.reply).to_have_text("Answer 1")
    expect(tab.button("Previous version").last).to_be_focused()
    page.reload()
    expect(versions).to_have_text(["1/2", "1/2"])
    expect(box).to_have_value("Answer **2**")

    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("ZEBRA")
    expect(page.locator("nav mark")).to_have_text("zebra")
    tab.check_looks()
    model.script = lambda request: Say("Long.\n\n" * 40)
    page.locator("nav mark").click()
    expect(tab.reply).to_have_text("Answer 3")
    # As on a slow machine, the reply's words and its end are drawn at once.
    page.route("**/events", lambda route: route.fulfill(response=route.fetch()), times=1)
    tab.send("Go on")
    expect(tab.button("Regenerate").nth(1)).to_be_in_viewport()
    page.locator("nav mark").click()
    expect(page.get_by_text("100 tokens in")).to_have_count(2)
    expect(page.get_by_role("main").get_by_text("About the zebra")).to_be_in_viewport()
    tab.press("notes.txt")
    expect(page.get_by_text("Noted.")).to_be_visible()


def test_a_long_list_with_signs_renaming_exporting_and_deleting(tab, agent, model):
    with closing(sqlite3.connect(agent.home / "dabhand.db")) as database, database:
        database.executemany(
            "INSERT INTO conversations (workspace, id, user, title, head, created_at, updated_at) "
            "VALUES ('default', ?1, ?2, ?1, '', '2020-03-01 12:00:00', '2020-03-01 12:00:00')",
            [(f"old-{number:04}", "owner") for number in range(3000)],
        )
    go_on = threading.Event()
    model.script = lambda request: Say("Half and half.", halfway=lambda: go_on.wait(60))
    page, nav = tab.page, tab.page.get_by_role("navigation")
    tab.open(agent)
    tab.send("Take all day")
    chat = agent.conversation(tab.conversation)
    row = nav.get_by_role("listitem").filter(has=page.locator(f"[href$='{chat.id}']"))
    expect(page).to_have_title("Working · Take all day · Dabhand")
    page.get_by_label("Message").fill("For later")

    tab.follow("New conversation")
    expect(page.get_by_label("Message")).to_have_value("")
    expect(row.get_by_role("img", name="Working")).to_be_visible()
    while not nav.get_by_role("link", name="old-0080").count():
        nav.get_by_role("listitem").last.scroll_into_view_if_needed()
    expect(nav.get_by_role("heading")).to_contain_text(["Today", "1 March 2020"])
    assert nav.get_by_role("link", name="old-").count() < 200

    choose(tab, row, "Rename")
    page.keyboard.type("報告 <b>été</b>")
    tab.check_looks()
    page.keyboard.press("Enter")
    expect(row.get_by_role("button")).to_be_focused()
    row.get_by_role("link").click()
    expect(page).to_have_title("Working · 報告 <b>été</b> · Dabhand")
    expect(page.get_by_label("Message")).to_have_value("For later")

    with page.expect_download() as download:
        choose(tab, page.get_by_role("main"), "Export as JSON")
    assert download.value.suggested_filename == "報告 b été b.json"
    assert json.loads(download.value.path().read_text())["messages"][0]["text"] == "Take all day"

    choose(tab, row, "Delete")
    tab.press("Keep it")
    choose(tab, row, "Delete")
    tab.press("Delete")
    expect(row).to_have_count(0)
    expect(page).to_have_title("Dabhand")
    assert agent.http.get(chat.path).status_code == 404
    go_on.set()


def test_pasting_picking_and_answering_on_a_phone(browser, agent, model):
    model.script = in_turn(call("ask_user", question="Which one?"), Say("Seen."))
    saver = agent.conversation().upload({"Größe 1.csv": b"a\n1"})
    agent.post("/drive", conversation=saver.id, paths=["Größe 1.csv"], folder="Picked")
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        tab = Tab(page := context.new_page())
        box, options = (
            page.get_by_label("Message"),
            page.get_by_role("listbox").get_by_role("option"),
        )
        tab.open(agent)
        box.evaluate(PASTE, ["text/plain", "text/html"])
        box.evaluate(PASTE, [])
        expect(tab.unsent).to_contain_text(["Pasted 20"])
        # It is shown while it is still on its way.
        [picture] = eventually(lambda: agent.conversation(tab.conversation).paths())

        box.press_sequentially("/")
        tab.check_looks()
        box.press_sequentially("HELLO")
        box.press("Enter")
        box.press_sequentially("Compare @")
        expect(options.first).to_contain_text(picture)
        box.press("Escape")
        expect(options).to_have_count(0)
        box.press_sequentially("picked")
        expect(options).to_have_text(["Picked drive", "Größe 1.csv drive/Picked"])
        box.press("ArrowDown")
        box.press("Tab")
        box.press_sequentially("with @past")
        options.first.tap()
        box.press_sequentially("for @nobody-here")
        expect(options).to_have_count(0)
        said = (
            f'/hello-world Compare @"drive/Picked/Größe 1.csv" with @"{picture}" for @nobody-here'
        )
        expect(box).to_have_value(said)

        box.fill("What is this?")
        tab.button("Send").tap()
        expect(page).to_have_title("Waiting for you · What is this? · Dabhand")
        expect(box).to_have_attribute("placeholder", "Your answer")
        expect(tab.reply).not_to_contain_text("Working…")
        expect(tab.button("Stop")).to_be_visible()
        tab.attach({"name": "left.png", "mimeType": "image/png", "buffer": office_files.picture()})
        expect(box).to_be_focused()
        box.fill("The left one")
        tab.button("Send").tap()
        expect(page.get_by_role("article")).to_contain_text(["Seen."])
        assert "The left one (attached: left.png)" in model.requests[-1].results[0]
        expect(tab.unsent).to_have_count(0)
        thumbnail = tab.button("left.png").locator("img")
        expect(thumbnail).to_have_js_property("naturalWidth", 120)
        page.reload()
        expect(page.get_by_role("article")).to_have_count(1)
        expect(box).to_have_value("")
        tab.press("Menu")
        tab.dialog.get_by_role("button", name="Conversation options").first.tap()
        expect(page.get_by_role("menuitem", name="Rename")).to_be_in_viewport()
        tab.check_looks()
        assert tab.errors() == []
