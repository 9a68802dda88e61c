import sqlite3
import threading
from contextlib import closing
from urllib.parse import unquote

from alembic import command
from alembic.config import Config

from dabhand.storage.database import Database, sqlite_url
from tests.harness.dabhand import skill_md
from tests.harness.model import Say, call, in_turn


def shown(chat):
    return chat.server.get(f"{chat.path}/messages")


def rename(chat, title):
    return chat.server.http.patch(chat.path, json={"title": title})


def found(chat, query):
    """What a search shows of this conversation, or None."""
    hits = chat.server.get("/conversations", q=query)
    return next((hit for hit in hits if hit["id"] == chat.id), None)


def test_search_finds_text_in_any_script_and_case_and_takes_no_pattern(agent, model):
    model.script = lambda request: Say(f"{'Groß. ' * 9}Die **Straße** kostet 100% [mehr](cite:a1).")
    chat = agent.conversation()
    chat.ask("ОТЧЁТ Été İstanbul ΟΔΟΣ 退款政策 ﾃｽﾄ snake_case C:\\new don’t")
    rename(chat, "Überblick")

    for query, words in {
        "отчёт": "ОТЧЁТ",
        "ETE": "Été",
        "e\u0301te\u0301 istanbul": "Été İstanbul",
        "οδος": "ΟΔΟΣ",
        "退款": "退款",
        "テスト": "ﾃｽﾄ",
        "e_c": "e_c",
        "c:\\n": "C:\\n",
        "don't": "don’t",
        "STRASSE": "Straße",
        "uberblick  100%": "100%",
    }.items():
        assert found(chat, query)["snippet"]["found"] == words, query
    assert found(chat, "kostet")["snippet"] == {
        "message": shown(chat)[1]["id"],
        "before": "… Groß. Groß. Die Straße ",
        "found": "kostet",
        "after": " 100% [mehr].",
    }
    assert found(chat, "ÜBER")["snippet"] is None
    for query in ("k%t", "k_stet", "k.stet", "kost*", "' OR 1=1 --", '"', "kostet nichts", "cite:"):
        assert found(chat, query) is None, query
    pages = [agent.get("/conversations", q="kostet", limit=1, offset=n) for n in (0, 1)]
    assert [len(page) for page in pages] == [1, 0]
    assert agent.http.get("/conversations", params={"q": "x" * 201}).status_code == 422


def test_what_was_said_before_there_was_search_is_folded_too(tmp_path):
    database, config = Database(sqlite_url(tmp_path / "old.db")), Config()
    config.set_main_option("script_location", "dabhand.storage:migrations")
    with database.engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0003")
        for row in (
            "conversations VALUES ('default', 'c', 'u', 'ÉTÉ', 'm', '2026-01-01', '2026-01-01')",
            "messages (workspace, conversation, id, role, text, attachments, transcript,"
            " created_at) VALUES ('default', 'c', 'm', 'user', 'Straße', '[]', '[]', '2026-01-01')",
        ):
            connection.exec_driver_sql(f"INSERT INTO {row}")
    database.migrate()
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT text FROM folded_messages").scalar() == "strasse"
    database.engine.dispose()


def test_edits_and_regenerations_branch_and_nothing_is_lost(agent, model):
    model.script = lambda request: Say(f"Reply {len(model.requests)}")
    chat = agent.conversation().upload({"a.txt": b"a"})
    chat.ask("First")
    second = chat.ask("Second")
    original = shown(chat)
    chat.upload({"for later.txt": b"b"})

    agent.ended(agent.post(f"/runs/{second['id']}/regenerate")["run"])
    again = shown(chat)
    assert [one["text"] for one in again] == ["First", "Reply 1", "Second", "Reply 3"]
    assert again[3]["versions"] == [original[3]["id"], again[3]["id"]]
    assert model.requests[2].turns == model.requests[1].turns

    agent.ended(agent.post(f"{chat.path}/messages/{again[0]['id']}/edit", text="Other")["run"])
    edited, reply = shown(chat)
    assert (edited["text"], edited["attachments"], reply["text"]) == ("Other", ["a.txt"], "Reply 4")
    assert "First" not in [text[:5] for _, text in model.requests[3].turns]

    assert agent.post(f"{chat.path}/messages/{original[0]['id']}/show")[3] == again[3]
    agent.post(f"{chat.path}/messages/{original[3]['id']}/show")
    chat.ask("Third")
    assert [one["text"] for one in shown(chat)[3:5]] == ["Reply 2", "Third"]
    assert shown(chat)[4]["attachments"] == ["for later.txt"]

    stranger = agent.conversation()
    for path in (
        f"{chat.path}/messages/{reply['id']}/edit",
        f"{stranger.path}/messages/{edited['id']}/edit",
        f"{stranger.path}/messages/{edited['id']}/show",
        "/runs/none/regenerate",
    ):
        assert agent.http.post(path, json={"text": "No"}).status_code == 404, path
    assert len(agent.get(f"{chat.path}/export", format="json")["messages"]) == 9


def test_a_workflows_turn_is_regenerated_as_a_workflow(server):
    workflow = """skill echo {
      input: word (string)
      output: said (string) from word
      step look {
        tool: list_files
      }
    }"""
    server.add_skill("echo", {"SKILL.md": skill_md("echo"), "workflow.skill": workflow})
    chat = server.conversation()
    first = chat.run("echo", word="again")
    second = server.ended(server.post(f"/runs/{first['id']}/regenerate")["run"])
    assert (second["kind"], second["outputs"]) == ("workflow", {"said": "again"})
    assert [len(one["versions"]) for one in shown(chat)] == [1, 2]


def test_a_renamed_conversation_exports_under_its_name(agent, model):
    model.script = lambda request: Say("See [a.txt, line 1](cite:k3f9).")
    chat = agent.conversation().upload({"a.txt": b"a"})
    chat.ask("Look")
    assert rename(chat, ' 報告 Q1/Q2:\r\n"été" ').json()["title"] == '報告 Q1/Q2: "été"'
    assert [rename(chat, title).status_code for title in (" ", "x" * 201)] == [422, 422]

    markdown = agent.http.get(f"{chat.path}/export")
    assert unquote(markdown.headers["Content-Disposition"]).endswith("''報告 Q1 Q2 été.md")
    assert markdown.text == (
        '# 報告 Q1/Q2: "été"\n\n## You\n\nLook\n\nAttached:\n\n- a.txt\n\n'
        "## Dabhand\n\nSee [a.txt, line 1].\n"
    )
    whole = agent.get(f"{chat.path}/export", format="json")
    assert (whole["messages"], whole["head"]) == (shown(chat), shown(chat)[1]["id"])


def test_a_title_leaves_out_the_skill_and_the_folders_of_a_file(server):
    for text, title in [
        ('/docx Tidy @"drive/HR/Leave policy.docx"', "Tidy Leave policy.docx"),
        ("/docx", "/docx"),
        ("/etc/hosts for a@b.org", "/etc/hosts for a@b.org"),
    ]:
        (chat := server.conversation()).ask(text)
        assert server.get(chat.path)["title"] == title


def test_deleting_stops_its_runs_and_leaves_no_row(agent, model):
    halfway, go_on = threading.Event(), threading.Event()
    model.script = in_turn(
        call("activate_skill", name="hello-world"),
        Say("Never ends.", halfway=lambda: (halfway.set(), go_on.wait(60))),
    )
    chat = agent.conversation().upload({"a.txt": b"a"})
    runs = [chat.send("Going"), chat.send("Queued")]
    assert halfway.wait(60)
    agent.ok("DELETE", chat.path)
    go_on.set()

    assert len(model.requests) == 2
    for path in (chat.path, f"{chat.path}/files/a.txt", *(f"/runs/{run}" for run in runs)):
        assert agent.http.get(path).status_code == 404
    for file in ("dabhand.db", "checkpoints.db"):
        with closing(sqlite3.connect(agent.home / file)) as database:
            assert not [row for row in database.iterdump() if chat.id in row or runs[0] in row]
