from playwright.sync_api import expect

from tests.harness.drive import Drive
from tests.harness.samples import SETS, TIDY, weekly_report, word_text


def test_dropped_files_and_folders_keep_their_paths_and_survive_a_reload(tab, server):
    tab.open(server)
    tab.page.get_by_label("Message").fill("Half a thought")
    tab.drop(SETS["mixed"], SETS["trouble"] / "a.docx")
    expect(tab.button("Save to drive")).to_be_visible()
    expect(tab.page.get_by_label("Message")).to_have_value("Half a thought")

    chat = server.conversation(tab.conversation)
    assert {"a.docx", "mixed/older/Report (1).docx", "mixed/export été.csv"} < set(chat.paths())
    assert not any("~$" in path for path in chat.paths())
    tab.page.reload()
    expect(tab.unsent).to_have_text([f"mixed{len(chat.paths()) - 1} files", "a.docx"])

    tab.press("Remove mixed")
    expect(tab.unsent).to_have_text(["a.docx"])
    assert chat.paths() == ["a.docx"]


def test_a_message_waits_for_its_uploads(tab, server):
    held = []
    tab.page.route("**/files/a.docx", lambda route: held.append(route))
    tab.open(server)
    tab.page.get_by_label("Message").fill("Read this")
    with tab.page.expect_request("**/files/a.docx"):
        tab.drop(SETS["trouble"] / "a.docx")
    expect(tab.button("Send")).to_be_disabled()

    held[0].continue_()
    tab.press("Send")
    expect(tab.page.get_by_role("list", name="Sent files")).to_have_text("a.docx")


def test_a_file_that_is_too_large_is_refused_by_name(tab, server, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(100_000_001)
    tab.open(server)
    tab.drop(tmp_path / "huge.csv", SETS["trouble"] / "a.docx")

    expect(tab.alert).to_contain_text("Not attached: “huge.csv”. A file may be 100 MB at most.")
    expect(tab.unsent).to_have_text(["a.docx"])


def test_a_file_named_like_html_stays_text(tab, server):
    name = "<img src=x onerror=alert(1)> #1 100%?.txt"
    tab.open(server)
    impossible = weekly_report("8 November 2026", tickets=10, escalations=20)
    tab.attach({"name": name, "mimeType": "text/plain", "buffer": impossible})
    expect(tab.unsent).to_have_text([name])
    tab.send("Make the monthly report for November 2026")
    tab.press("Run")

    expect(tab.reply.get_by_role("region", name="Needs your review")).to_contain_text(name)
    expect(tab.page.locator("main img")).to_have_count(0)


def test_what_is_saved_to_the_drive_serves_a_new_conversation(tab, start_server):
    tab.allow_refusal(409)
    server = start_server()
    earlier = server.conversation().upload({"weekly-reports/weekly-2026-11-29.docx": b"a draft"})
    server.post("/drive", conversation=earlier.id, paths=["weekly-reports"])
    tab.open(server)
    tab.attach_folder(TIDY)
    tab.press("Save to drive")
    tab.press("Save")
    expect(tab.alert).to_contain_text("already has a different weekly-2026-11-29.docx")
    tab.press("Replace")
    expect(tab.page.get_by_text("Saved 9 files to drive/weekly-reports.")).to_be_visible()

    tab.follow("Drive")
    expect(tab.page.get_by_role("main")).to_contain_text("weekly-2026-10-04.docx")
    tab.follow("New conversation")
    tab.send("Make the monthly report for November 2026")
    expect(tab.page.get_by_label("Folder of")).to_contain_text("last used: drive/weekly-reports")
    tab.press("Run")
    assert "All weeks | 6,224 | 251" in word_text(report := tab.download())

    tab.press("Save to drive")
    tab.dialog.get_by_label("Folder").fill("Reports/2026")
    tab.press("Save")
    expect(tab.page.get_by_text("Saved drive/Reports/2026/")).to_be_visible()
    assert [Drive(server).get(p) for p in server.drive() if p.startswith("Reports/")] == [report]
