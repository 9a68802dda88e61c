import shutil

from playwright.sync_api import expect

from tests.harness.dabhand import TOKEN
from tests.harness.model import KEY, Say


def test_a_model_is_listed_tested_and_saved_after_a_wrong_key(tab, start_server, model):
    tab.allow_refusal(503)
    tab.open(start_server(sandbox_pool=0))
    choices = tab.page.get_by_role("region", name="Choose a model")
    choices.get_by_role("button", name="None for now").click()
    expect(choices).to_be_hidden()
    tab.send("What is the capital of France?")
    tab.press("Connect a model")

    tab.dialog.get_by_label("Local or other").check()
    expect(tab.dialog).to_contain_text("Keys in the environment, such as OPENAI_API_KEY, are not")
    tab.dialog.get_by_label("Address").fill(model.url)
    tab.dialog.get_by_label("Key").fill("wrong")
    tab.press("List models")
    expect(tab.alert).to_contain_text("refused the key")

    tab.dialog.get_by_label("Key").fill(KEY)
    tab.press("List models")
    tab.press("scripted-mini")
    tab.press("Test connection")
    expect(tab.dialog).to_contain_text("It works")
    assert [request.tools for request in model.requests] == [["confirm"]]
    tab.press("Save")
    expect(tab.dialog).to_be_hidden()

    model.script = lambda request: Say(f"Paris, says {request.body['model']}.")
    tab.send("And now?")
    expect(tab.reply).to_have_text("Paris, says scripted-mini.")


def test_a_model_from_the_settings_cannot_be_changed(tab, agent):
    tab.open(agent)
    tab.page.get_by_role("button", name="Model settings").click()

    expect(tab.dialog).to_contain_text("set by DABHAND_MODEL")
    expect(tab.dialog.locator("input")).to_have_count(0)


def test_with_no_sandbox_the_page_says_what_to_install(tab, start_server, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    tab.open(start_server(extra={"PATH": str(programs)}, sandbox_pool=0))
    expect(tab.alert).to_contain_text("Install bubblewrap")

    (programs / "bwrap").symlink_to(shutil.which("bwrap"))
    tab.press("Check again")
    expect(tab.alert).to_be_hidden()


def test_a_broken_skill_is_reported_with_its_file_and_line(tab, server):
    server.add_skill("broken", {"SKILL.md": "No front matter."})
    tab.open(server)
    tab.press("1 problem with skills")

    expect(tab.dialog).to_contain_text("broken/SKILL.md, line 1")


def test_without_the_link_the_token_signs_in(tab, server):
    tab.allow_refusal(401)
    tab.allow_refusal(403)
    tab.page.goto(server.url)
    tab.page.get_by_label("Token").fill("a guess")
    tab.press("Sign in")
    expect(tab.alert).to_contain_text("That is not this Dabhand's token")

    tab.page.get_by_label("Token").fill(TOKEN)
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_label("Message")).to_be_focused()


def test_on_a_phone_the_sidebar_is_a_menu(tab, server):
    tab.page.set_viewport_size({"width": 375, "height": 700})
    tab.open(server)
    tab.press("Menu")
    tab.follow("Drive")

    expect(tab.dialog).to_be_hidden()
    expect(tab.page.get_by_role("heading", name="Drive", exact=True)).to_be_visible()
