"""Search with the real embedding model, which is downloaded once into build/."""

import shutil

from tests.harness.dabhand import eventually
from tests.harness.samples import ROOT
from tests.harness.search import DriveFolder, indexed

MODELS = ROOT / "build/models"
USUAL = MODELS / "Xenova--all-MiniLM-L6-v2"
TEXTS = {
    "calls.txt": "Several callers were angry that they waited weeks to get their money back.",
    "drill.txt": "The office will be closed on Friday for the annual fire drill.",
    "home.txt": "Staff may work from home two days a week, if their manager agrees.",
    "2041.txt": "Invoice INV-2041 to Acme is overdue.",
    "2042.txt": "Invoice INV-2042 to Acme is overdue.",
    "ru.txt": "Клиенты жалуются на медленный возврат денег.",
}


def test_meaning_is_found_across_a_kill_and_made_again_for_another_model(start_server, tmp_path):
    MODELS.mkdir(parents=True, exist_ok=True)
    (tmp_path / "home").mkdir()
    (tmp_path / "home/models").symlink_to(MODELS)
    (host := tmp_path / "share").mkdir()
    for name, text in TEXTS.items():
        (host / name).write_text(text, encoding="utf-8")
    settings = {"embedding_model": "", "drive_folders": f"Share={host}"}

    server = start_server(**settings)
    assert server.get("/health")["indexing"]
    indexed(server)
    chat, share = server.conversation(), DriveFolder(server, "Share")
    assert share.found(chat, "refund complaints") == ["calls.txt"]
    assert share.found(chat, "remote employment rules") == ["home.txt"]
    for nonsense in ("xqzzy blorft", "purple elephant quantum banana", "INV-9999", "погода"):
        assert share.found(chat, nonsense) == []
    assert share.found(chat, "overdue invoice INV-2042")[0] == "2042.txt"

    DriveFolder(server, "Mail").put({"rain.txt": "The courier left the parcel out in the rain."})
    assert server.get("/health")["indexing"]
    server.kill()

    # The same weights in another place count as another model, here one that is half copied.
    copy = tmp_path / "copy"
    (copy / "onnx").mkdir(parents=True)
    (copy / "onnx/model.onnx").symlink_to(USUAL / "onnx/model.onnx")
    server = start_server(**settings, embedding_folder=copy)
    indexed(server)
    state = server.get("/search/index")
    assert (state["model"], state["files"], state["unread"]) == ("failed", 7, 0)
    assert not list(server.home.glob("search/*/vectors/chroma*"))
    assert "It needs tokenizer.json" in state["model_problem"]
    assert [hit["path"] for hit in server.get("/search", q="parcels")] == ["drive/Mail/rain.txt"]

    for file in USUAL.glob("*.json"):
        shutil.copy(file, copy)
    server.post("/search/index")
    indexed(server)
    for query, path in [
        ("wet delivery", "Mail/rain.txt"),
        ("refund complaints", "Share/calls.txt"),
    ]:
        assert server.get("/search", q=query)[0]["path"] == f"drive/{path}"
    (host / "calls.txt").unlink()
    eventually(lambda: server.get("/search", q="refund complaints") == [])
    assert "Traceback" not in server.log.read_text()
