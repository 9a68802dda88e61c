import socket

import pytest

from tests.harness.dabhand import streamed_text
from tests.harness.model import KEY, Refuse, Say


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can be listening on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def failure(server, path, **choice):
    response = server.http.post(f"/model/{path}", json={"name": "scripted", **choice})
    assert response.is_error
    return response.json()["error"]


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_settings_list_models_test_a_tool_call_and_explain_each_failure(
    server, model, provider, closed_port
):
    choice = {"provider": provider, "url": model.url, "key": f" {KEY}\n"}
    assert server.post("/model/names", **choice) == ["scripted", "scripted-mini"]
    server.post("/model/test", name="scripted", **choice)
    assert model.requests[0].tools == ["confirm"]

    for path in ("names", "test"):
        refused = failure(server, path, **{**choice, "key": "sk-wrong"})
        assert "refused the key" in refused
        assert "sk-wrong" not in refused
        assert "could not be reached" in failure(
            server, path, **{**choice, "url": f"http://127.0.0.1:{closed_port}"}
        )
        assert "nothing at" in failure(server, path, **{**choice, "url": f"{model.origin}/v2"})
        assert "is not an address" in failure(server, path, **{**choice, "url": "localhost:11434"})


def test_a_model_that_cannot_call_tools_fails_the_test(server, model):
    model.calls_tools = False
    assert "did not call a tool" in failure(
        server, "test", provider="openai", url=model.url, key=KEY
    )


def test_a_key_from_the_page_is_sealed_and_goes_only_to_its_own_address(start_server, model):
    server = start_server(sandbox_pool=0)
    assert server.get("/model")["decided"] is False
    choice = {"provider": "openai", "name": "scripted", "url": model.url}
    assert KEY not in str(server.ok("PUT", "/model", json={**choice, "key": KEY}))
    server.ok("PUT", "/model", json={**choice, "name": "scripted-mini"})
    model.script = lambda request: Say(request.body["model"])
    assert server.conversation().ask("Who?")["answer"] == "scripted-mini"
    assert not any(KEY.encode() in f.read_bytes() for f in server.home.rglob("*") if f.is_file())

    elsewhere = {**choice, "url": model.url.replace("127.0.0.1", "localhost")}
    assert "needs a key" in failure(server, "test", **elsewhere)
    assert server.ok("DELETE", "/model")["decided"] is True
    assert server.conversation().ask("Who?")["answer"].startswith("Connect a model")


def test_keys_and_addresses_in_the_environment_are_not_read(start_server, model):
    planted = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": model.url, "OPENAI_ORG_ID": "planted"}
    planted |= {"LANGSMITH_TRACING": "true", "LANGSMITH_ENDPOINT": model.origin}
    server = start_server(extra=planted, sandbox_pool=0)
    assert server.conversation().ask("Hi")["answer"].startswith("Connect a model")
    assert model.requests == []

    server.ok("PUT", "/model", json={"provider": "openai", "name": "scripted", "url": model.url})
    assert "needs a key" in server.conversation().ask("Hi")["error"]
    server.stop()
    (request,) = model.requests
    assert "planted" not in str(request.headers)


def test_the_settings_win_over_the_page(agent):
    assert agent.get("/model")["from_settings"] is True
    assert agent.http.delete("/model").status_code == 409


def test_a_passing_fault_is_retried_and_a_broken_stream_is_not_shown_twice(agent, model):
    def hang_up():
        raise ConnectionError

    replies = iter([Refuse(503), Say("The first attempt", halfway=hang_up), Say("Here it is.")])
    model.script = lambda request: next(replies)
    run = agent.conversation().ask("Hi")
    assert run["answer"] == streamed_text(run["events"]) == "Here it is."


@pytest.mark.parametrize(
    ("reply", "words", "attempts"),
    [
        (Refuse(500), "is down or overloaded", 3),
        (Refuse(400, f"Bad request from {KEY}"), "Bad request from [the key]", 1),
        (Refuse(400, "This model's maximum context length is 8192 tokens"), "larger context", 1),
        (Say(""), "empty answer", 1),
    ],
)
def test_a_lasting_fault_fails_the_run_with_what_to_do(agent, model, reply, words, attempts):
    model.script = lambda request: reply
    run = agent.conversation().ask("Hi")
    assert (run["status"], run["events"][-1]["type"], len(model.requests)) == (
        "failed",
        "RUN_ERROR",
        attempts,
    )
    assert words in run["error"]


def test_nothing_is_sent_when_redaction_is_asked_for(start_server, model):
    run = start_server(redact="always", sandbox_pool=0, **model.settings).conversation().ask("Hi")
    assert ("cannot redact" in run["error"], model.requests) == (True, [])
