import socket
import unicodedata
from urllib.parse import quote

import pytest

from tests.harness.dabhand import TOKEN
from tests.harness.drive import Drive, refusal, unzipped


@pytest.fixture
def drive(server):
    return Drive(server)


def test_a_folder_can_be_empty_and_stays_when_its_last_file_goes(drive, chat):
    drive.make_folder("Kept/Empty")
    drive.put({"Kept/Old/a.txt": b"a", "Kept/Older/b.txt": b"b"})
    drive.move({"Kept/Old/a.txt": "Kept/a.txt"})
    drive.delete("Kept/Older/b.txt")
    assert drive.tree("Kept") == ["Empty/", "Old/", "Older/", "a.txt"]

    listed = chat.tool("list_files", folder="drive/Kept")
    assert (listed["count"], "Empty/ (0 files)" in listed["tree"]) == (1, True)
    assert drive.http.put("/drive/folders/Kept/Empty").status_code == 409


def test_names_in_any_script_survive_a_move_and_a_zip(drive):
    folder, name = "Names/تقارير 100%_", 'été "1" <b>#? 日本 🎉.txt'
    drive.put({unicodedata.normalize("NFD", f"Names/In/{name}"): b"one", "Names/In2/x": b""})
    drive.make_folder("Names/In/Пусто")
    drive.move({"Names/In": folder})

    download = drive.try_get(f"{folder}/{name}")
    assert download.content == b"one"
    assert download.headers["content-disposition"].endswith(quote(name))
    inside = "تقارير 100%_/"
    assert unzipped(drive.get(folder)) == {
        inside: b"",
        f"{inside}Пусто/": b"",
        inside + name: b"one",
    }
    several = drive.http.post("/drive/zip", json={"paths": [f"{folder}/{name}", "Names/In2/x"]})
    assert unzipped(several.content) == {inside + name: b"one", "In2/x": b""}


def test_a_taken_name_is_refused_replaced_or_numbered_and_nothing_is_lost(drive):
    drive.put({"Taken/a.txt": b"first"})
    assert drive.put({"Taken/a.txt": b"first"}) == "Taken/a.txt"
    assert refusal(drive.try_put("Taken/a.txt", b"second"))[0] == 409
    for _ in range(2):
        assert drive.put({"Taken/a.txt": b"second"}, if_taken="keep_both") == "Taken/a (2).txt"
    assert drive.bin("Taken") == []

    drive.put({"Taken/a.txt": b"third"}, if_taken="replace")
    assert [(one["path"], one["reason"]) for one in drive.bin("Taken")] == [
        ("Taken/a.txt", "replaced")
    ]
    assert drive.restore("Taken/a.txt") == "Taken/a (3).txt"
    held = {name: drive.get(f"Taken/{name}") for name in drive.tree("Taken")}
    assert held == {"a.txt": b"third", "a (2).txt": b"second", "a (3).txt": b"first"}
    assert drive.bin("Taken") == []


def test_a_folder_moved_onto_its_namesake_joins_it(drive):
    drive.put({"Join/A/x/same.txt": b"new", "Join/A/x/y/own.txt": b"", "Join/A/v1.0/z": b""})
    drive.put({"Join/B/x/same.txt": b"old", "Join/B/x/stays.txt": b"", "Join/B/v1.0/z": b""})
    assert drive.try_move({"Join/A/x": "Join/B/x"}).status_code == 409
    assert drive.move({"Join/A/v1.0": "Join/B/v1.0"}, if_taken="keep_both") == ["Join/B/v1.0 (2)"]
    drive.move({"Join/A/x": "Join/B/x"}, if_taken="replace")

    assert drive.tree("Join/A") == []
    assert drive.tree("Join/B/x") == ["same.txt", "stays.txt", "y/", "y/own.txt"]
    assert drive.get("Join/B/x/same.txt") == b"new"
    assert drive.get(drive.restore("Join/B/x/same.txt")) == b"old"


@pytest.mark.parametrize(
    ("moves", "status", "reason"),
    [
        ({"Bad/f": "Bad/f/inner"}, 422, "inside itself"),
        ({"Bad/f/b.txt": "Bad/f"}, 422, "replace what holds it"),
        ({"Bad/a.txt": "Bad/f"}, 422, "both a file and a folder"),
        ({"Bad/f": "Bad/a.txt"}, 422, "both a file and a folder"),
        ({"Bad/f": "Bad/a.txt/f"}, 422, "both a file and a folder"),
        ({"Bad/a.txt": "Bad/n", "Bad/f": "Bad/n"}, 422, "same name"),
        ({"Bad/a.txt": "Bad/n", "Bad/f": "Bad/n/f"}, 422, "inside another"),
        ({"Bad/a.txt": "Bad/f/a.txt", "Bad/f": "Bad/g"}, 422, "inside another"),
        ({"Bad/a.txt": "Bad/c.txt", "Bad/none": "Bad/d"}, 404, "no 'Bad/none'"),
        ({"Bad/a.txt": "Bad/.a"}, 422, "hidden"),
        ({"Bad/a.txt": "../a"}, 422, "outside"),
        ({"Bad/a.txt": ""}, 422, "needs a name"),
    ],
)
def test_an_impossible_move_says_why_and_moves_nothing(drive, moves, status, reason):
    drive.put({"Bad/a.txt": b"a", "Bad/f/b.txt": b"b"})
    got, error = refusal(drive.try_move(moves, if_taken="replace"))
    assert (got, reason in error) == (status, True), error
    assert drive.tree("Bad") == ["a.txt", "f/", "f/b.txt"]


def test_the_bin_gives_a_folder_back_whole_or_deletes_it_for_good(drive, server, chat):
    drive.put({"Binned/f/a.txt": b"a", "Binned/f/g/b.txt": b"bb", "Binned/c.txt": b"c"})
    drive.make_folder("Binned/f/empty")
    before = drive.tree("Binned")
    chat.tool("read_file", path="drive/Binned/f/a.txt")
    drive.delete("Binned/f", "Binned/f/a.txt")
    assert [(one["files"], one["size"]) for one in drive.bin("Binned")] == [(2, 3)]
    assert chat.try_tool("read_file", path="drive/Binned/f/a.txt").status_code == 404
    assert chat.tool("list_files", folder="drive/Binned")["count"] == 1
    drive.restore("Binned/f")
    assert drive.tree("Binned") == before

    for path in ("Binned/c.txt", "Binned/f/a.txt", "Binned/f/g"):
        drive.delete(path)
    last, middle, first = drive.bin("Binned")
    server.ok("DELETE", f"/drive/bin/{first['id']}")
    assert server.http.post(f"/drive/bin/{first['id']}/restore").status_code == 404
    server.ok("DELETE", "/drive/bin", params={"until": middle["at"]})
    assert drive.bin("Binned") == [last]
    server.ok("DELETE", "/drive/bin")
    assert server.get("/drive/bin") == []


def test_an_upload_that_is_cut_off_leaves_nothing(drive, server):
    port = int(server.url.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(
            "PUT /api/drive/files/Cut/half.txt HTTP/1.1\r\nHost: x\r\n"
            f"Authorization: Bearer {TOKEN}\r\nContent-Length: 1000\r\n\r\nhalf".encode()
        )
    drive.put({"Cut/whole.txt": b"whole"})
    assert drive.tree("Cut") == ["whole.txt"]
