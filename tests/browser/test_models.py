import io

from PIL import Image
from playwright.sync_api import expect

from tests.harness.model import KEY, Refuse, Say

PASTE = """(box, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def pick(tab, name):
    tab.page.get_by_role("button", name="Model: ").click()
    tab.page.get_by_role("menuitemradio", name=name).click()
    expect(tab.button(f"Model: {name}")).to_be_visible()


def test_models_are_connected_picked_shown_a_picture_and_stood_in_for(tab, start_server, model):
    tab.open(start_server())
    tab.page.get_by_role("button", name="Use a local model").click()
    tab.dialog.get_by_label("Address").fill(model.origin)
    tab.dialog.get_by_label("Key").fill(KEY)
    tab.dialog.get_by_label("Model", exact=True).fill("large")
    tab.dialog.get_by_label("Context size").fill("65536")
    tab.check_looks()
    tab.press("Save")

    tab.press("Model: large")
    tab.page.get_by_role("menuitem", name="Model settings").click()
    tab.press("Add a model")
    tab.dialog.get_by_label("Ollama").check()
    tab.dialog.get_by_label("Model", exact=True).fill("small")
    tab.press("Save")
    tab.dialog.get_by_label("Fallback").select_option("small")
    tab.check_looks()
    tab.press("Close")

    model.script = lambda request: Say(f"{request.model} sees {len(request.pictures)}.")
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    tab.page.get_by_label("Message").evaluate(PASTE, list(picture.getvalue()))
    expect(tab.button("Save to drive")).to_be_visible()
    tab.page.get_by_label("Message").press("Enter")
    expect(tab.reply).to_have_text("large sees 1.")
    assert model.requests[-1].body["options"] == {"num_ctx": 65536}

    tab.follow("New conversation")
    pick(tab, "small")
    tab.send("Who?")
    expect(tab.reply).to_have_text("small sees 0.")
    tab.follow("Have a look at this.")
    tab.press("Model: large")
    tab.check_looks()
    tab.page.keyboard.press("Escape")

    model.script = lambda request: Refuse(429, retry_after="19")
    tab.send("Again")
    expect(tab.reply).to_contain_text("large is busy. Trying again in 19 seconds")
    tab.press("Stop")
    expect(tab.reply).not_to_contain_text("is busy")

    long_wait = Refuse(429, retry_after="3600")
    model.script = lambda request: long_wait if request.model == "large" else Say("Here.")
    tab.send("Once more")
    expect(tab.reply).to_contain_text("The fallback model, small, stood in for large.")
    tab.check_looks()
