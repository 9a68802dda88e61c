import site
import sqlite3
from contextlib import closing

from alembic import command
from alembic.config import Config

from dabhand.figures.extraction.edition import edition
from dabhand.figures.extraction.outcome import Outcome
from dabhand.storage.database import Database, sqlite_url
from tests.harness.dabhand import cards
from tests.harness.model import KEY, Say, call, in_turn

AMOUNT = [{"name": "amount", "type": "number"}]
FILES = {
    "a.txt": b"Amount: 7101",
    "b.txt": b"Amount: 7102",
    "broken.docx": b"PK\3\4",
    "c.txt": b"Hi",
}


def opened(chat, model):
    """The files that a sandbox opened, and how many requests subagents made."""

    def subagent(request):
        stated = request.turns[1][1].partition("Amount: ")[2][:4]
        return call("record_values", values={"amount": {"value": stated, "quote": stated}})

    parent = in_turn(call("extract", files=["."], fields=AMOUNT), Say("Done."))
    model.script = lambda request: (subagent if request.is_subagent else parent)(request)
    model.requests = []
    steps = cards(chat.ask("Read them")["events"], "progress")
    files = sorted(
        step["text"].removeprefix("Reading ") for step in steps if step["state"] == "working"
    )
    return files, sum(request.is_subagent for request in model.requests)


def quotes_kept(server):
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        kept = str(database.execute("SELECT known FROM known_contents").fetchall())
    return [number for number in ("7101", "7102", "7103") if number in kept]


def test_a_content_is_read_once_for_each_model_and_is_forgotten_with_its_last_reader(
    start_server, model
):
    server, address = start_server(), {"provider": "openai", "url": model.url, "key": KEY}
    server.post("/model", name="scripted", **address)
    first = server.conversation().upload(FILES)
    assert opened(first, model) == ([*FILES], 3)
    second = server.conversation().upload(FILES | {"d.txt": b"Amount: 7103"})
    assert opened(second, model) == (["d.txt"], 1)

    server.ok("DELETE", second.path)
    assert quotes_kept(server) == ["7101", "7102"]

    # The next model is also small, so a few pages are too much for it.
    models = server.post("/model", name="scripted-mini", context=8000, **address)["models"]
    server.ok("PUT", "/model/roles", json={"subagent": models[-1]["id"]})
    first.upload({"long/pages.txt": b"Nothing is owed yet.\n" * 1500})
    model.requests = []
    assert first.tool("extract", files=["a.txt", "long"], fields=AMOUNT)["reused"] == 0
    assert len(model.requests) > 3 and max(len(one.text) for one in model.requests) < 8000 * 3

    server.ok("DELETE", first.path)
    assert quotes_kept(server) == []


def test_an_older_home_keeps_which_files_were_read_and_drops_the_old_findings(tmp_path):
    database, config = Database(sqlite_url(tmp_path / "old.db")), Config()
    config.set_main_option("script_location", "dabhand.storage:migrations")
    with database.engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0009")
    with closing(sqlite3.connect(tmp_path / "old.db")) as file:
        with file:
            file.execute(
                "INSERT INTO conversations (workspace, id, user, title, created_at, updated_at) "
                "VALUES ('default', 'c', 'u', '', '2026-11-01', '2026-11-01')"
            )
            file.executemany("INSERT INTO readings VALUES ('default', 'c', 'ab', ?, '{}')", "01")
        database.migrate()
        assert file.execute("SELECT * FROM readings").fetchall() == [("default", "c", "ab")]
    database.engine.dispose()


def test_a_run_that_outlives_an_upgrade_can_load_its_earlier_extraction():
    stored = {"file": "a.json", "counts": {}, "reused": 0, "review": [], "unused": [], "rows": []}
    assert Outcome.model_validate(stored).for_model().items() >= stored.items()


def test_a_new_library_or_image_makes_a_new_edition_of_the_readers(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(tmp_path)])
    before = edition("image:1")
    assert before == edition("image:1") != edition("image:2")
    (tmp_path / "rapidocr-3.0.dist-info").mkdir()
    assert edition("image:1") != before
