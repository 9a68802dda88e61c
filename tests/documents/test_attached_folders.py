"""One server, with folders of this test's own attached and a small limit on uploads."""

import os
import shutil
import unicodedata

import pytest

from dabhand.documents.drive.attached.disk import Disk
from dabhand.documents.drive.attached.writing import writing
from dabhand.documents.drive.contents import Edit
from dabhand.documents.drive.refusals import Unavailable
from dabhand.storage.blobs import Blobs
from tests.harness.dabhand import Server, command, eventually, skill_md
from tests.harness.drive import Drive, refusal, unzipped


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    write(host, {"archive/2025/a.txt": "kept", "share/top.txt": "", "private/key.txt": "secret"})
    return host


@pytest.fixture(scope="module")
def _server(host):
    folders = f"Archive={host}/archive; {host}/share:rw; Away={host}/away:rw; Whole={host}"
    server = Server(host / "home", drive_folders=folders, upload_mb=1)
    yield server
    server.stop()


@pytest.fixture
def server(_server):
    yield from _server.lent()


@pytest.fixture
def drive(server):
    return Drive(server)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def on_disk(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def problem(server, name):
    return next(one["problem"] for one in server.get("/drive")["attached"] if one["name"] == name)


def test_changes_on_the_host_are_noticed_and_nothing_is_copied_to_list_it(host, drive, chat):
    folder, name = host / "share/seen", unicodedata.normalize("NFD", "été/é.txt")
    write(folder, {name: "first version", "gone.txt": "", "~$lock.docx": "", "@eaDir/x": ""})
    eventually(lambda: drive.tree("share/seen") == ["gone.txt", "été/", "été/é.txt"])
    assert unzipped(drive.get("share/seen/été")) == {"été/": b"", "été/é.txt": b"first version"}
    assert "is a folder" in chat.try_tool("read_file", path="drive/share/seen").json()["error"]
    stored = (host / "home/blobs").glob("??/*")
    assert b"first version" not in [path.read_bytes() for path in stored]
    assert chat.tool("read_file", path="drive/share/seen/été/é.txt")["text"] == "first version"

    was = (folder / name).stat()
    write(folder, {name: "other version"})
    os.utime(folder / name, ns=(was.st_atime_ns, was.st_mtime_ns))
    (folder / "gone.txt").unlink()
    assert chat.file("drive/share/seen/été/é.txt") == b"first version"
    assert chat.tool("read_file", path="drive/share/seen/été/é.txt")["text"] == "other version"
    eventually(lambda: "gone.txt" not in drive.tree("share/seen"))


def test_a_writable_folder_is_changed_on_the_host_and_loses_nothing(host, drive):
    folder = host / "share/work"
    write(folder, {"a.txt": "old", "f/b.txt": "b", "f/.DS_Store": "", "g/.env": "hidden"})
    (folder / "a.txt").chmod(0o640)
    drive.put({"share/work/a.txt": b"new", "share/work/x/y/c.txt": b"c"}, if_taken="replace")
    assert (folder / "a.txt").stat().st_mode & 0o777 == 0o640
    drive.move({"share/work/g": "share/work/x/h", "share/work/x/y": "Moved out"})
    drive.delete("share/work/f")
    assert "holds '.env'" in refusal(drive.try_delete("share/work/x"))[1]
    assert on_disk(folder) == {"a.txt": "new", "x/h/.env": "hidden"}
    assert drive.get("Moved out/c.txt") == b"c"

    drive.restore("share/work/f")
    drive.restore("share/work/a.txt")
    drive.move({"Moved out": "share/work/in"})
    assert on_disk(folder) == {
        "a.txt": "new",
        "a (2).txt": "old",
        "f/b.txt": "b",
        "in/c.txt": "c",
        "x/h/.env": "hidden",
    }
    assert (drive.tree("Moved out"), drive.bin("share/work")) == ([], [])
    assert "attached from the host" in refusal(drive.try_delete("share"))[1]
    assert "attached from the host" in refusal(drive.try_move({"share": "other"}))[1]


def test_what_a_colleague_saves_while_a_file_is_being_written_is_not_replaced(tmp_path):
    """In process, since no door opens in the middle of a write."""
    write(share := tmp_path / "share", {"a.txt": "old"})
    blobs = Blobs(tmp_path / "home/blobs")
    edit = Edit(written=dict.fromkeys(["share/a.txt", "share/b.txt"], blobs.put(b"ours")))
    for name in ("a.txt", "b.txt"):
        ours = writing(Disk(share, tmp_path / "home"), blobs, edit)
        with pytest.raises(Unavailable, match=f"{name}' has just been changed"), ours:
            write(share, {name: "theirs"})
    assert on_disk(share) == {"a.txt": "theirs", "b.txt": "theirs"}


def test_read_only_holds_for_people_tools_and_scripts(host, server, drive, chat):
    drive.put({"Own/a.txt": b"own"})
    chat.upload({"a.txt": b"mine"})
    tries = [
        drive.try_put("Archive/new.txt"),
        drive.try_delete("Archive/2025"),
        drive.try_move({"Archive/2025/a.txt": "Own/b.txt"}),
        drive.try_move({"Own/a.txt": "Archive/a.txt"}),
        server.http.put("/drive/folders/Archive/new"),
        chat.try_tool("save_to_drive", path="a.txt", to="drive/Archive/2025"),
        chat.try_tool("delete_from_drive", paths=["drive/Archive/2025/a.txt"]),
    ]
    assert [(r.status_code, "is read-only" in r.text) for r in tries] == [(403, True)] * len(tries)
    assert chat.tool("list_files", folder="drive/Archive")["notes"] == [
        "drive/Archive is read-only."
    ]

    declared = "capabilities: {drive: {read: [Archive, Own], write: [Archive, Own]}}"
    files = {"SKILL.md": skill_md("filer", more=declared), "scripts/run.sh": 'cd drive; eval "$1"'}
    server.add_skill("filer", files)
    server.approve("filer")
    script = {"skill": "filer", "script": "run.sh"}
    ran = chat.tool("run_script", **script, args=["cat Archive/*/*; echo x | tee {Archive,Own}/x"])
    assert (ran["exit_code"], ran["stdout"]) == (1, "keptx\n")
    assert "'Archive' is read-only" in ran["stderr"]
    assert (on_disk(host / "archive"), drive.tree("Own")) == ({"2025/a.txt": "kept"}, ["a.txt"])


def test_links_hidden_files_and_the_home_folder_are_out_of_reach(host, server, drive):
    folder = host / "share/links"
    write(folder, {".ssh/key": "secret", "plain.txt": ""})
    (folder / "file").symlink_to(host / "private/key.txt")
    (folder / "folder").symlink_to(host / "private")
    os.mkfifo(folder / "pipe")
    eventually(lambda: drive.tree("share/links") == ["plain.txt"])
    for path in ("file", "folder", "folder/key.txt", "pipe", ".ssh/key"):
        assert drive.try_get(f"share/links/{path}").status_code == 404
        assert not drive.try_put(f"share/links/{path}", b"x", if_taken="replace").is_success
        assert not drive.try_move({"share/links/plain.txt": f"share/links/{path}"}).is_success
    assert on_disk(host / "private") == {"key.txt": "secret"}

    assert "Dabhand's own data" in problem(server, "Whole")
    assert (drive.tree("Whole"), drive.try_get("Whole/home/dabhand.db").status_code) == ([], 503)


def test_a_folder_that_is_away_is_named_and_its_files_are_not_taken_for_deleted(
    host, server, drive, chat
):
    assert "'Away' cannot be read" in problem(server, "Away")
    write(host / "away", {"a.txt": "a"})
    eventually(lambda: drive.tree("Away") == ["a.txt"] and not problem(server, "Away"))
    chat.tool("choose_files", folder="drive/Away")

    (host / "away").rename(host / "unmounted")
    eventually(lambda: "No such file" in (problem(server, "Away") or ""))
    (host / "away").mkdir()
    eventually(lambda: "as if not mounted" in problem(server, "Away"))
    assert drive.tree("Away") == ["a.txt"]
    assert refusal(chat.try_tool("choose_files", folder="drive/Away"))[0] == 503
    assert refusal(drive.try_put("Away/b.txt"))[0] == 503
    assert (chat.paths(), on_disk(host / "away")) == (["drive/Away/a.txt"], {})

    (host / "unmounted").replace(host / "away")
    (host / "away/a.txt").unlink()
    eventually(lambda: drive.tree("Away") == [] and not problem(server, "Away"))


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_upload_past_the_limit_is_not_stored(host, server, drive, chat, is_chunked):
    def body(size):
        return iter([b"x" * 1000] * (size // 1000)) if is_chunked else b"x" * size

    assert server.get("/drive/limit") == {"most_mb": 1}
    for place in ("/drive/files/Big", "/drive/files/share/big", f"{chat.path}/files"):
        status, error = refusal(server.http.put(f"{place}/a.bin", content=body(1_001_000)))
        assert (status, "a.bin' is larger than 1 MB" in error) == (413, True)
    assert (drive.tree("Big"), drive.tree("share/big"), chat.paths()) == ([], [], [])
    assert not list((host / "home/blobs/drafts").iterdir())
    assert max((f.stat().st_size for f in (host / "home/blobs").glob("??/*")), default=0) <= 10**6
    server.ok("PUT", f"{chat.path}/files/a.bin", content=body(1_000_000))


def test_a_restart_forgets_no_folder_that_is_away_and_hides_no_stored_one(start_server, tmp_path):
    write(tmp_path, {"share/a.txt": "a", "other/b.txt": "b"})
    first = start_server(drive_folders=f"{tmp_path}/share")
    Drive(first).put({"Stored/c.txt": b"c"})
    eventually(lambda: "share/a.txt" in first.drive())
    first.stop()
    shutil.rmtree(tmp_path / "share")

    second = start_server(drive_folders=f"{tmp_path}/share;Stored={tmp_path}/other")
    eventually(lambda: second.drive() == ["Stored (attached)/b.txt", "Stored/c.txt", "share/a.txt"])
    assert "cannot be read" in problem(second, "share")


def test_a_setting_that_cannot_be_read_says_how_to_write_it(tmp_path):
    status, said = command(tmp_path / "home", "serve", "--port", 0, drive_folders="Finance=finance")
    assert (status, "Write it like Finance=/mnt/finance" in said["error"]) == (1, True)
