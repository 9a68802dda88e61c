from tests.harness.plays import SKILL
from tests.harness.samples import TIDY, weekly_report


def test_the_report_reads_the_attached_files_else_the_folder_last_used_else_asks(start_server):
    server = start_server()
    asked = server.conversation().run(SKILL, month="2026-11")
    assert (asked["status"], asked["answer"][:27]) == ("failed", "Which files should be read?")

    first = server.conversation().upload(TIDY)
    assert server.post("/drive", conversation=first.id, paths=["."], folder="Support") == {
        "folder": "drive/Support"
    }
    assert server.conversation().run(SKILL, month="2026-11")["outputs"]["totals"]["tickets"] == 6224

    other = {
        f"Other/{day}.txt": weekly_report(f"2026-11-{day:02}", 10, 1) for day in range(1, 30, 7)
    }
    second = server.conversation().upload(other)
    assert second.run(SKILL, month="2026-11")["outputs"]["totals"]["tickets"] == 50
    assert (
        second.run(SKILL, month="2026-11", folder="support")["outputs"]["totals"]["tickets"] == 6224
    )
    assert "Did you mean" in second.run(SKILL, month="2026-11", folder="drive/Suport")["error"]


def test_saving_over_a_different_file_needs_a_yes(server, chat):
    request = {"conversation": chat.id, "paths": ["Clash"]}
    chat.upload({"Clash/a.txt": b"old", "Clash/~$a.txt": b"lock"})
    server.post("/drive", **request)
    server.post("/drive", **request)
    chat.upload({"Clash/a.txt": b"new", "Clash/b.txt": b"more"})

    assert server.http.post("/drive", json=request).status_code == 409
    assert chat.tool("choose_files", folder="drive/Clash")["files"] == ["drive/Clash/a.txt"]
    assert chat.tool("read_file", path="drive/Clash/a.txt")["text"] == "old"
    server.post("/drive", **request, replace=True)
    assert chat.tool("read_file", path="drive/Clash/a.txt")["text"] == "new"
