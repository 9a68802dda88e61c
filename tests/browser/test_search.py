import re

from playwright.sync_api import expect

from tests.harness.model import Say, call, in_turn
from tests.harness.search import DriveFolder, word_file

SAID = "Mrs Okafor waited three weeks for her reimbursement."


def test_a_citation_opens_its_passage_until_the_file_goes(tab, agent, model):
    filler = [f"Call {number} was about opening hours, and was soon over." for number in range(80)]
    folder = DriveFolder(agent, "Cited").put({"Calls.docx": word_file(*filler, SAID, *filler)})

    def answer(request):
        link = re.match(r"\[.*?\)", request.results[0])[0]
        return Say(f"One waited three weeks. {link} Or so says [Made up.pdf](cite:madeup).")

    model.script = in_turn(call("search_documents", query="reimbursement", folder="Cited"), answer)
    tab.open(agent)
    tab.send("What did customers say about reimbursement?")
    citation = tab.reply.get_by_role("button", name="Calls.docx, paragraph")
    expect(citation).to_be_visible()
    tab.page.reload()
    expect(tab.reply).to_contain_text("Or so says Made up.pdf.")
    expect(tab.button("Made up.pdf")).to_have_count(0)
    tab.check_looks()
    citation.click()
    preview = tab.page.get_by_role("complementary", name="Preview").frame_locator("iframe")
    expect(preview.locator("mark", has_text=SAID)).to_be_in_viewport()

    folder.remove()
    citation.click()
    expect(tab.dialog).to_contain_text("Calls.docx has been deleted since this answer")
    expect(tab.dialog).to_contain_text(SAID)
    tab.check_looks()


def test_the_drive_is_searched_by_words_when_the_model_cannot_be_had(tab, start_server, model):
    # The scripted model's server stands in for a hub that has no such model.
    server = start_server(embedding_model="acme/none", extra={"HF_ENDPOINT": model.origin})
    files = {"Calls.txt": f"Monday was quiet.\n{SAID}", "Broken.pdf": "%PDF-1.4"}
    DriveFolder(server, "Support").put(files)
    tab.open(server)
    tab.follow("Drive")
    expect(tab.page.get_by_text("acme/none could not be downloaded")).to_be_visible()
    assert "Downloading the embedding model acme/none" in server.log.read_text()
    tab.press("Search could not read 1 file")
    expect(tab.page.get_by_text("Support/Broken.pdf is cut short or damaged")).to_be_visible()

    box = tab.page.get_by_label("Search the drive")
    box.fill("xqzzy")
    expect(tab.page.get_by_text("Nothing matches “xqzzy”")).to_be_visible()
    box.fill("reimbursements")
    hit = tab.page.get_by_role("list", name="Passages").get_by_role("button")
    expect(hit).to_contain_text(SAID)
    tab.check_looks()
    hit.click()
    expect(tab.page.get_by_text(SAID)).to_have_count(2)
