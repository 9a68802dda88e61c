from playwright.sync_api import expect

from tests.harness.drive import Drive, unzipped


def rows(tab):
    return tab.page.get_by_role("list", name="Files and folders").get_by_role("listitem")


def act_on(tab, name, action):
    tab.press(f"Actions for {name}")
    tab.page.get_by_role("menuitem", name=action, exact=True).click()


def give_name(tab, name):
    """It is typed over what the dialog has selected."""
    expect(tab.page.get_by_label("Name", exact=True)).to_be_focused()
    tab.page.keyboard.type(name)
    tab.page.keyboard.press("Enter")


def choose(tab, button, files):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(button)
    chooser.value.set_files(files)


def note(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_files_are_uploaded_arranged_downloaded_and_restored(tab, server, tmp_path):
    tab.allow_refusal(409)
    drive, page = Drive(server), tab.page
    tab.open(server)
    tab.follow("Drive")
    tab.press("New folder")
    give_name(tab, "Équipe #1 日本")
    tab.follow("Équipe #1 日本")
    page.reload()
    expect(page.get_by_text("This folder is empty")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("A file may be 100 MB at most.")

    (tmp_path / "Done/older").mkdir(parents=True)
    (tmp_path / "Done/older/b.txt").write_text("b")
    tab.drop(tmp_path / "Done")
    expect(tab.card("Done")).to_contain_text("1 file: older/b.txt")
    choose(tab, "Upload files", [note("a.txt", "first words"), note("<i>c.txt", "c")])
    expect(rows(tab)).to_have_count(3)
    choose(tab, "Upload files", [note("a.txt", "second words")])
    expect(tab.dialog).to_contain_text("The drive already has “a.txt”.")
    tab.press("Replace")
    expect(tab.card("a.txt")).to_contain_text("12 bytes")

    held = []
    page.route("**/slow.txt?*", lambda route: held.append(route))
    choose(tab, "Upload files", [note("slow.txt", "never")])
    expect(page.get_by_role("progressbar", name="Uploaded")).to_be_visible()
    page.get_by_label("Select a.txt").check()
    tab.check_looks()
    tab.press("Cancel")
    expect(page.get_by_text("Cancelled after 0 of 1 file.")).to_be_visible()

    act_on(tab, "<i>c.txt", "Rename")
    give_name(tab, "отчёт")
    expect(tab.card("отчёт.txt")).to_be_visible()
    page.get_by_label("Select отчёт.txt").check()
    with page.expect_download() as download:
        tab.press("Download as a zip")
    assert download.value.suggested_filename == "Équipe #1 日本.zip"
    assert unzipped(download.value.path().read_bytes()) == {
        "a.txt": b"second words",
        "отчёт.txt": b"c",
    }
    tab.card("a.txt").drag_to(tab.card("Done"))
    expect(rows(tab)).to_have_count(1)

    drive.put({"Équipe #1 日本/Done/older/a.txt": b"a namesake"})
    tab.follow("Done")
    act_on(tab, "a.txt", "Move")
    tab.press("older")
    tab.check_looks()
    tab.press("Move here")
    tab.press("Keep both")
    expect(tab.card("a.txt")).to_be_hidden()
    assert drive.get("Équipe #1 日本/Done/older/a (2).txt") == b"second words"

    act_on(tab, "older", "Move to the bin")
    expect(rows(tab)).to_have_count(1)
    tab.follow("Bin")
    expect(tab.card("older")).to_contain_text("Deleted in Équipe #1 日本/Done")
    tab.check_looks()
    tab.card("a.txt").first.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("Restored “Équipe #1 日本/a.txt”.")).to_be_visible()
    tab.press("Delete older for good")
    tab.press("Delete")
    expect(tab.card("older")).to_be_hidden()
    assert drive.tree("Équipe #1 日本") == ["Done/", "Done/отчёт.txt", "a.txt"]

    page.go_back()
    page.go_back()
    tab.press("a.txt")
    expect(page.get_by_text("first words")).to_be_visible()


def test_attached_folders_are_marked_watched_and_named_when_missing(tab, start_server, tmp_path):
    (archive := tmp_path / "Archive").mkdir()
    for number in range(1, 1201):
        (archive / f"scan {number}.png").touch()
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(1_000_001)
    server = start_server(drive_folders=f"{archive};Gone={tmp_path}/none:rw", upload_mb=1)
    page = tab.page
    tab.open(server)
    tab.follow("Drive")
    expect(page.get_by_text("The attached folder 'Gone' cannot be read.")).to_be_visible()
    expect(tab.card("Archive")).to_contain_text("Read-only")
    tab.drop(tmp_path / "big.csv")
    expect(tab.alert).to_contain_text("Not uploaded: “big.csv”. A file may be 1 MB at most.")
    tab.check_looks()

    tab.follow("Archive")
    expect(rows(tab)).to_have_count(100)
    expect(tab.button("Upload files")).to_be_hidden()
    page.get_by_label("Select all").check()
    expect(page.get_by_text("1,200 selected")).to_be_visible()
    expect(tab.button("Move to the bin")).to_be_disabled()
    page.get_by_label("Filter by name").fill("N 120")
    (archive / "scan 1201.png").touch()
    expect(rows(tab)).to_contain_text(["scan 120.png", "scan 1200.png", "scan 1201.png"])
