import re

from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.harness import library
from tests.harness.dabhand import skill_md

SCRIPT = "scripts/main.py"
ON_THE_DRIVE = "/drive/files/Tried tools/note.txt"
PICTURE = bytes(range(256))


def region(tab, name):
    return tab.page.get_by_role("region", name=name, exact=True)


def code(tab, path):
    return tab.page.get_by_role("textbox", name=path)


def text_of(server, key, path):
    return server.get(f"/library/skills/{key}/file", path=path)["text"]


def save(tab, number):
    tab.page.keyboard.press("Control+s")
    expect(tab.page.get_by_text(f"Version {number} is saved")).to_be_visible()


def publish(tab):
    tab.press("Publish…")
    tab.dialog.get_by_role("button", name=re.compile("publish$", re.IGNORECASE)).click()
    expect(tab.dialog).to_be_hidden()


def test_a_skill_is_written_tried_merged_published_and_rolled_back(tab, server, tmp_path):
    page, problems = tab.page, region(tab, "Problems")
    tab.open(server)
    tab.follow("Library")
    tab.follow("Write one in the editor")
    page.get_by_label("Name", exact=True).fill("Count words")
    page.get_by_role("radio", name="Python").check()
    tab.press("Open the editor")

    expect(page.get_by_label("Description")).to_have_value(re.compile("^Counts the words"))
    expect(page.get_by_role("switch", checked=True)).to_have_count(0)
    page.get_by_role("switch", name="Connect to websites").click()
    page.get_by_label("Website", exact=True).fill("https://words.example/count?x=1")
    tab.check_looks()
    tab.press(SCRIPT)
    original = text_of(server, "count-words", SCRIPT)
    tab.rewrite(code(tab, SCRIPT), original.replace(".split()", ".split("))
    expect(problems).to_contain_text("scripts/main.py, line 5: Syntax error")
    page.reload()
    expect(code(tab, SCRIPT)).to_contain_text(re.compile(r"split\(finish"))
    problems.get_by_role("button").click()
    page.keyboard.type('",")')
    expect(problems).to_have_text("No problems")

    (tmp_path / "logo.png").write_bytes(PICTURE)
    tab.drop(tmp_path / "logo.png")
    expect(page.get_by_text("This file cannot be edited here")).to_be_visible()
    save(tab, 2)
    tab.press("Rename this file")
    tab.dialog.get_by_label("Name").fill("assets/logo.png")
    tab.press("Rename")
    tab.press("Test")
    tab.press("Allow for this test")
    expect(tab.button("Allow for this test")).to_be_hidden()
    page.get_by_label("Text (optional)").fill("a b,c")
    tab.press("Run")
    expect(region(tab, "Result")).to_contain_text("Words: 2")
    tab.check_looks()
    tab.press("Keep as a test")
    expect(page.get_by_text("Version 4 is saved")).to_be_visible()
    expect(region(tab, "Result")).to_contain_text("Words: 2")
    tab.press("Close the test")
    publish(tab)
    expect(page.get_by_text("Version 5 is published")).to_be_visible()
    skill = server.get("/library/skills/count-words")
    assert skill["imported"]["grants"]["capabilities"]["network"] == ["words.example"]
    logo = "/library/editing/skills/count-words/bytes?path=assets/logo.png"
    assert server.http.get(logo).content == PICTURE

    published = text_of(server, "count-words", SCRIPT)
    tab.press(SCRIPT)
    tab.rewrite(code(tab, SCRIPT), published.replace("Counted the", "Added up the") + "\n# Mine.\n")
    theirs = published.replace("It gets", "Theirs gets").replace("Counted the", "Tallied the")
    library.save(server, "count-words", {SCRIPT: theirs, "notes.md": "Their notes."})
    tab.allow_refusal(409)
    page.get_by_label("What changed").fill("Reworded the step")
    tab.press("Save")
    expect(region(tab, "What they changed")).to_contain_text("Their notes.")
    expect(tab.button("Combine and save")).to_be_disabled()
    tab.dialog.get_by_label("Keep mine").check()
    tab.check_looks()
    tab.press("Combine and save")
    expect(page.get_by_text("Version 7 is saved")).to_be_visible()
    merged = theirs.replace("Tallied", "Added up") + "\n# Mine.\n"
    assert text_of(server, "count-words", SCRIPT) == merged
    assert text_of(server, "count-words", "notes.md") == "Their notes."
    expect(code(tab, SCRIPT)).to_contain_text("Theirs gets")

    tab.follow("Back to the skill")
    expect(page.get_by_text("Version 5 stays in use")).to_be_visible()
    tab.follow("Versions")
    expect(tab.card("Version 7")).to_contain_text("Reworded the stepSaved by the owner")
    page.get_by_label("From").select_option("5")
    expect(region(tab, "Changes").get_by_role("insertion")).to_contain_text(["Their notes."])
    tab.check_looks()
    tab.card("Version 5").get_by_role("button", name="Roll back").click()
    tab.dialog.get_by_role("button", name="Roll back").click()
    expect(tab.card("Version 8")).to_contain_text("In useRolled back to version 5")
    assert text_of(server, "count-words", SCRIPT) == published
    tab.follow("About")
    tab.press("Run it from a form")
    tab.press("Run")
    expect(region(tab, "Result")).to_contain_text("Used Count words, version")


def test_two_tabs_each_keep_their_own_work_and_both_are_saved(tab, server):
    server.write_skill({"SKILL.md": skill_md("rates", more="x-team: finance  # Ours.")})
    tab.allow_refusal(409)
    tab.open(server)
    other = Tab(tab.page.context.new_page())
    typing = [(tab, "Description", "Gives a rate."), (other, "Title", "Our rates")]
    for one, label, typed in typing:
        one.page.goto(f"{server.url}/#/library/rates/edit")
        expect(one.page.get_by_text("Version 1 is saved")).to_be_visible()
        one.page.get_by_label(label).fill(typed)
        expect(one.page.get_by_text("Not saved yet")).to_be_visible()
    tab.follow("Back to the skill")
    tab.follow("Edit")
    other.page.reload()
    for one, label, typed in typing:
        expect(one.page.get_by_label(label)).to_have_value(typed)

    save(other, 2)
    tab.press("Save")
    tab.press("Combine and save")
    expect(tab.page.get_by_text("Version 3 is saved")).to_be_visible()
    both = skill_md("rates", "Gives a rate.", "x-team: finance  # Ours.\ntitle: Our rates")
    assert text_of(server, "rates", "SKILL.md") == both


def test_a_bundled_skill_is_copied_used_found_and_switched_off(tab, server):
    page = tab.page
    server.write_skill({"SKILL.md": skill_md("welcome-pack", "Will greet each new colleague.")})
    tab.open(server)
    tab.follow("Library")
    page.get_by_label("Search skills").fill("greet")
    found = region(tab, "Best matches").get_by_role("listitem")
    expect(found).to_contain_text(["Hello world", "Welcome pack"])
    page.get_by_label("State").select_option("draft")
    expect(found).to_have_count(1)
    page.get_by_label("State").select_option("")
    tab.card("hello-world").click()
    tab.follow("Edit")
    expect(page.get_by_text("Saving makes a copy of your own")).to_be_visible()
    page.get_by_label("Title").fill("Hi")
    tab.press("Test")
    expect(page.get_by_text("Version 1 is saved")).to_be_visible()
    expect(page.get_by_label("Message")).to_be_focused()
    page.get_by_label("Title").fill("Our hello")
    with page.expect_response(re.compile("ways-in")):
        save(tab, 2)
    expect(page.get_by_label("Message")).to_be_visible()
    expect(page.get_by_label("Title")).to_be_focused()
    page.get_by_label("Who should be greeted?").fill("team")
    tab.press("Run")
    expect(tab.reply).to_contain_text("team")
    expect(page.get_by_role("link", name="Our hello, version 2")).to_be_visible()
    publish(tab)

    server.conversation().run("hello-world")
    tab.follow("Library")
    page.reload()
    copy = region(tab, "Made here").get_by_role("listitem", name="hello-world")
    bundled = region(tab, "Included").get_by_role("listitem", name="hello-world")
    expect(copy).to_contain_text("Used 1 time, 1 successful")
    expect(bundled).to_contain_text("is used in its place: Our hello")
    tab.press("Pin Our hello")
    expect(tab.button("Pin Our hello")).to_have_attribute("aria-pressed", "true")
    tab.check_looks()
    copy.get_by_role("switch").click()
    expect(bundled).not_to_contain_text("in its place")
    page.get_by_role("switch", name="Use skills").click()
    expect(page.get_by_text("Dabhand uses none of them")).to_be_visible()
    assert server.get("/skills") == []


def test_a_tool_is_tried_from_the_catalogue_with_its_approval(tab, server, tmp_path):
    (tmp_path / "note.txt").write_text("Kept.")
    server.ok("PUT", ON_THE_DRIVE, content="Old.")
    tab.open(server)
    tab.follow("Library")
    tab.follow("Tools catalogue")
    tab.page.get_by_role("button", name=re.compile("^Save to drive")).click()
    expect(tab.page.get_by_text("You are asked before it replaces")).to_be_visible()
    tab.press("Try this tool")
    expect(tab.button("Run")).to_be_visible()
    tab.drop(tmp_path / "note.txt")
    form = tab.page.get_by_role("form", name="Try the tool")
    expect(form).to_contain_text("note.txt")
    expect(form.get_by_label("Path", exact=True)).to_have_value("note.txt")
    form.get_by_label("To", exact=True).fill("drive/Tried tools")
    tab.press("Run")
    expect(tab.button("Approve")).to_be_visible()
    tab.check_looks()
    assert server.http.get(ON_THE_DRIVE).text == "Old."
    tab.press("Approve")
    expect(region(tab, "Result")).to_contain_text("Path: drive/Tried tools/note.txt")
    assert server.http.get(ON_THE_DRIVE).text == "Kept."
