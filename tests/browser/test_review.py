from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE
from tests.harness.plays import SKILL
from tests.harness.samples import SETS, word_text

IN_PROSE = b"Week ending: 22 November 2026\nWe took in 1,045 this time, and passed 23 on.\n"


def test_trouble_is_settled_on_the_screen(tab, server, tmp_path):
    chat = server.conversation().upload(SETS["trouble"])
    chat.run(SKILL, month="2026-11")
    tab.open(server)
    tab.page.goto(f"{tab.page.url.partition('#')[0]}#/c/{chat.id}")
    card = tab.reply.get_by_role("region", name="Needs your review")
    expect(card.get_by_role("listitem")).to_contain_text(["b.docx", "c.docx", "d.docx", "e.docx"])
    expect(tab.page.get_by_role("link", name="Download")).to_have_count(0)
    reason = tab.dialog.get_by_role("heading", level=3)
    source = tab.dialog.get_by_role("region", name="Source")

    tab.press("Review 4 cases")
    expect(tab.dialog).to_contain_text("Tickets 2,216 · Escalations 164")
    for nth, tickets in enumerate(("1,117", "1,099")):
        expect(source.locator("iframe").nth(nth).content_frame.get_by_text(tickets)).to_be_visible()
    tab.check_looks()
    tab.page.set_viewport_size(PHONE)
    tab.page.keyboard.press("Escape")
    tab.press("Review 4 cases")
    expect(source.frame_locator("iframe").first.locator("[data-cited=value]")).to_be_in_viewport()
    expect(reason).to_be_in_viewport()
    tab.page.set_viewport_size(DESKTOP)
    tab.press("Add together")
    expect(reason).to_contain_text("c.docx")
    tab.press("Undo: Added 'b other.docx' and 'b.docx' together.")
    expect(reason).to_be_focused()
    tab.page.keyboard.press("ArrowLeft")
    tab.press("Use this one: b.docx")

    tab.allow_refusal(422)
    for typed in ("forty", "40"):
        tab.dialog.get_by_role("textbox", name="Escalations").fill(typed)
        tab.page.keyboard.press("Enter")
        expect(tab.dialog).to_contain_text("is not a number" if typed == "forty" else "3 of 4")

    (tmp_path / "notes.txt").write_bytes(IN_PROSE)
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Replace")
    chooser.value.set_files(tmp_path / "notes.txt")
    expect(reason).to_contain_text("e.docx")
    tab.press("Leave out")

    # The work goes on by itself, and the new file has its figures in a sentence.
    tab.press("Review 1 case")
    expect(source).to_contain_text("Choose the value for Tickets")
    expect(tab.button("1,045")).to_be_visible()
    tab.check_looks()
    tab.press("1,045")
    expect(tab.dialog.get_by_role("textbox", name="Tickets")).to_have_value("1,045")
    expect(source.locator("[aria-busy=false]")).to_contain_text("Choose the value for Escalations")
    tab.press("23")

    report = word_text(tab.download())
    assert "All weeks | 5,129 | 222" in report
    assert "leave out the week ending 29 November 2026" in report
    assert "A person chose 'b.docx' in place of 'b other.docx'." in report
    assert "A person accepted 1,045 as tickets in 'notes.txt'." in report

    tab.press("Decisions")
    expect(tab.dialog.get_by_role("listitem")).to_have_count(5)
    tab.check_looks()
    tab.press("Undo: Left out 'e.docx'.")
    expect(tab.dialog.get_by_role("listitem")).to_have_count(4)
