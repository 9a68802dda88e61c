import pytest

from tests.harness.drive import Drive, refusal
from tests.harness.samples import weekly_report, word_text


@pytest.fixture
def drive(server):
    return Drive(server)


def waiting(chat, tool, **arguments):
    response = chat.try_tool(tool, **arguments)
    assert response.status_code == 202, response.text
    return response.json()["run"]


@pytest.mark.parametrize(
    ("path", "to", "saved", "inside"),
    [
        ("out/a.csv", "To1", "To1/a.csv", ["a.csv"]),
        ("out/a.csv", "drive/To2/v1.2", "To2/v1.2/a.csv", ["v1.2/", "v1.2/a.csv"]),
        ("out/a.csv", "To3/b.csv", "To3/b.csv", ["b.csv"]),
        ("out/a.csv", "To4/acme.com/", "To4/acme.com/a.csv", ["acme.com/", "acme.com/a.csv"]),
        ("out", "To5", "To5/out", ["out/", "out/a.csv"]),
        ("out", "To6/out", "To6/out", ["out/", "out/a.csv"]),
        (".", "To7", "To7", ["out/", "out/a.csv"]),
    ],
)
def test_saving_takes_a_folder_or_a_whole_name(drive, chat, path, to, saved, inside):
    chat.upload({"out/a.csv": b"1"})
    for _ in range(2):
        result = chat.tool("save_to_drive", path=path, to=to)
        assert result == {"path": f"drive/{saved}", "count": 1, "replaced": []}
    assert drive.tree(saved.partition("/")[0]) == inside


def test_replacing_waits_for_a_yes_to_that_very_file(drive, server, chat):
    drive.put({"Asked/a.txt": b"old"})
    chat.upload({"a.txt": b"mine"})
    kept = chat.tool("save_to_drive", path="a.txt", to="Asked", if_taken="keep_both")
    assert kept["path"] == "drive/Asked/a (2).txt"

    run = waiting(chat, "save_to_drive", path="a.txt", to="Asked")
    first = drive.server.question(run)
    assert first["consequences"][0].startswith("Replace “Asked/a.txt” on the drive (3 bytes, last")
    drive.put({"Asked/a.txt": b"a colleague's"}, if_taken="replace")
    drive.approve(run, first)
    second = drive.server.question(run)
    assert "(13 bytes" in second["consequences"][0]
    assert drive.get("Asked/a.txt") == b"a colleague's"

    drive.approve(run, second)
    assert server.ended(run)["outputs"]["result"]["replaced"] == ["drive/Asked/a.txt"]
    assert drive.get("Asked/a.txt") == b"mine"
    assert drive.get(drive.restore("Asked/a.txt")) == b"a colleague's"


def test_a_yes_does_not_cover_a_folder_whose_files_have_changed_names(drive, server, chat):
    drive.put({"Alike/f/a.txt": b"a"})
    run = waiting(chat, "delete_from_drive", paths=["drive/Alike/f"])
    question = drive.server.question(run)
    drive.move({"Alike/f/a.txt": "Alike/f/b.txt"})
    drive.approve(run, question)
    assert "the drive changed after the user was asked" in server.ended(run)["error"]
    assert drive.tree("Alike") == ["f/", "f/b.txt"]


def test_moving_needs_no_approval_but_deleting_does(drive, server, chat):
    drive.put({"Tidy/a.txt": b"a", "Tidy/f/b.txt": b"b"})
    moves = [
        ("drive/Tidy/a.txt", "c.txt", "drive/Tidy/c.txt"),
        ("Tidy/c.txt", "Tidy/Done", "drive/Tidy/Done/c.txt"),
        ("Tidy/f", "Tidy/g", "drive/Tidy/g"),
        ("Tidy/g", "Tidy/Done", "drive/Tidy/Done/g"),
    ]
    for path, to, now_at in moves:
        assert chat.tool("move_on_drive", path=path, to=to) == {"path": now_at, "replaced": []}
    assert "whole drive" in refusal(chat.try_tool("delete_from_drive", paths=["drive/"]))[1]
    assert chat.try_tool("delete_from_drive", paths=["Tidy/none"]).status_code == 404

    run = waiting(chat, "delete_from_drive", paths=["drive/Tidy/Done"])
    question = drive.server.question(run)
    assert "Delete the drive's folder “Tidy/Done”, with 2 files" in question["consequences"][0]
    assert "Done/" in drive.tree("Tidy")
    drive.approve(run, question)
    assert server.ended(run)["outputs"]["result"] == {"in_bin": ["drive/Tidy/Done"]}
    assert drive.tree("Tidy") == []


def test_a_saved_report_is_the_one_that_is_downloaded(drive, server, chat):
    chat.upload({"week.txt": weekly_report("8 November 2026", 1204, 7)})
    fields = [{"name": "tickets", "type": "number"}]
    chat.tool("extract", files=["week.txt"], fields=fields)
    chat.python("import docx; d = docx.Document(); d.add_paragraph('All {{f1}}'); d.save('r.docx')")
    delivery = chat.tool("hand_over", path="r.docx")["file"]["id"]
    downloaded = server.http.get(f"/deliveries/{delivery}").content
    assert "All 1,204" in word_text(downloaded)

    last_folder = server.get("/drive")["last_folder"]
    chat.tool("save_to_drive", path="r.docx", to="Filled/tool")
    server.post(f"/drive/deliveries/{delivery}", folder="Filled/button")
    assert drive.get("Filled/tool/r.docx") == drive.get("Filled/button/r.docx") == downloaded
    assert server.get("/drive")["last_folder"] == last_folder
