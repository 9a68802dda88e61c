import json
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from cryptography.fernet import Fernet

from dabhand.errors import DabhandError
from dabhand.models.lineup import from_settings
from dabhand.settings import load_settings
from dabhand.storage.database import Database, sqlite_url
from tests.harness.dabhand import cards
from tests.harness.model import KEY, Refuse, Say, call, in_turn
from tests.harness.picking import pick


def write_home_with_one_model(home, choice):
    """As it was stored when a workspace could have only one."""
    home.mkdir()
    (home / "secret-key").write_bytes(secret_key := Fernet.generate_key())
    database, config = Database(sqlite_url(home / "dabhand.db")), Config()
    config.set_main_option("script_location", "dabhand.storage:migrations")
    with database.engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0003")
    database.engine.dispose()
    sealed = Fernet(secret_key).encrypt(KEY.encode()).decode()
    with closing(sqlite3.connect(home / "dabhand.db")) as file, file:
        file.execute("INSERT INTO secrets VALUES ('default', 'model-key', ?)", [sealed])
        file.execute(
            "INSERT INTO preferences VALUES ('default', '', 'model', ?)", [json.dumps(choice)]
        )


def who(chat):
    return chat.ask("Who?")["answer"]


def total(request):
    if request.is_subagent:
        return call("record_values", values={"amount": {"value": "12", "quote": "Amount: 12"}})
    fields = [{"name": "amount", "type": "number"}]
    return in_turn(call("extract", files=["."], fields=fields), Say("Done."))(request)


def test_a_stored_model_gets_company_and_each_has_its_part(start_server, model, tmp_path):
    first = {"provider": "openai", "name": "big", "url": model.url}
    write_home_with_one_model(tmp_path / "home", first)
    server = start_server()
    model.script = lambda request: Say(request.model)
    old = server.conversation()
    assert who(old) == "big"

    server.post("/model", **{**first, "name": "small"})
    state = server.post("/model", provider="ollama", name="spare", url=model.url, key=KEY)
    ids = {one["name"]: one["id"] for one in state["models"]}
    picked = pick(server.conversation(), name="small")
    assert [who(picked), who(old), who(server.conversation())] == ["small", "big", "small"]

    server.ok("PUT", "/model/roles", json={"subagent": ids["small"], "fallback": ids["spare"]})
    model.reset()
    model.script = total
    run = old.upload({"a.txt": b"Amount: 12"}).ask("Total?")
    assert [request.model for request in model.requests] == ["big", "small", "big"]
    assert (run["input_tokens"], cards(run["events"], "note")) == (300, [])

    # The fallback takes over in the middle of a turn, and keeps the rest of it.
    model.reset()
    steps = in_turn(call("list_files"), call("list_files"), Say("Done."))
    busy = Refuse(429, retry_after="3600")
    model.script = lambda r: busy if r.model == "big" and r.results else steps(r)
    run = old.ask("Again")
    assert [request.model for request in model.requests] == ["big", "big", "spare", "spare"]
    (note,) = cards(run["events"], "note")
    assert note["text"].startswith("The fallback model, spare, stood in for big.")

    model.reset()
    model.script = lambda request: Say("No", ends="declined")
    assert "declined" in old.ask("Again")["error"]
    assert [request.model for request in model.requests] == ["big"]

    model.script = lambda request: Say(request.model)
    state = server.ok("DELETE", "/model", params={"id": ids["small"]})
    assert (state["roles"]["subagent"], who(picked)) == (None, "big")
    assert server.http.put("/model/pick", json={"model": ids["small"]}).status_code == 404


@pytest.fixture
def lineup(monkeypatch, tmp_path):
    def read(**settings):
        for name, value in {"home": tmp_path, **settings}.items():
            monkeypatch.setenv(f"DABHAND_{name.upper()}", str(value))
        return from_settings(load_settings())

    return read


def test_a_second_key_is_not_sent_to_the_first_models_server_on_a_guess(lineup):
    first = {"model": "openai:big", "model_url": "https://models.example/v1"}
    with pytest.raises(DabhandError, match="give its address too"):
        lineup(**first, fallback_model="openai:spare", fallback_model_key="second")


def test_a_key_in_the_settings_goes_only_to_its_own_address(lineup):
    found = lineup(
        model="openai:big",
        model_url="https://models.example/v1",
        model_key="first",
        subagent_model="openai:small",
        fallback_model="openai:spare",
        fallback_model_url="https://other.example/v1",
        fallback_model_context=8192,
        other_models="ollama:qwen3:8b, google:flash",
        other_models_key="google=a=b",
    )
    assert [(one.name, one.host, one.key, one.context) for one in found.endpoints.values()] == [
        ("big", "models.example", "first", None),
        ("small", "models.example", "first", None),
        ("spare", "other.example", None, 8192),
        ("qwen3:8b", "localhost:11434", None, None),
        ("flash", "generativelanguage.googleapis.com", "a=b", None),
    ]
    assert [found.endpoints[id].name for id in (found.subagent, found.fallback)] == [
        "small",
        "spare",
    ]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"fallback_model": "openai:a"}, "DABHAND_FALLBACK_MODEL: .*needs DABHAND_MODEL"),
        ({"model": "azure:team"}, "DABHAND_MODEL cannot be used. Azure needs your resource's"),
        ({"model": "openai:a", "subagent_model": "gemini:b"}, "SUBAGENT_MODEL is 'gemini:b'"),
        ({"model": "openai:a", "other_models_key": "sk-secret"}, "as PROVIDER=VALUE"),
    ],
)
def test_a_wrong_setting_is_named(lineup, settings, words):
    with pytest.raises(DabhandError, match=words) as refusal:
        lineup(**settings)
    assert "sk-secret" not in str(refusal.value)
