from uuid import uuid4

import pytest

from tests.harness.dabhand import skill_md
from tests.harness.model import Refuse, Say, call, in_turn

LISTING = "skill listing {\n  step look { tool: list_files }\n}"


@pytest.fixture
def word():
    """The lasting server has other tests' runs too."""
    return uuid4().hex


def found(server, **search):
    return [run["id"] for run in server.get("/history", **search)]


def test_runs_are_listed_latest_first_with_what_each_was(agent, model, word):
    agent.add_skill(word, {"SKILL.md": skill_md(word), "workflow.skill": LISTING})
    model.script = in_turn(call("activate_skill", name=word), Say("Done."))
    chat = agent.conversation()
    asked, flow = chat.ask("Do the\n  thing " + "again " * 99), chat.run(word)

    second, first = agent.get("/history", skill=word)
    assert (first["id"], first["kind"], first["skills"]) == (asked["id"], "chat", [word])
    assert first["title"].startswith("Do the thing again") and len(first["title"]) <= 140
    assert (second["id"], second["kind"], second["status"]) == (flow["id"], "workflow", "done")
    assert first["started_at"] < first["ended_at"] < second["started_at"]
    assert agent.get(f"/history/{flow['id']}") == second
    assert found(agent, q=word, kind="workflow") == [flow["id"]]
    assert found(agent, q=word, kind="scheduled") == []


def test_a_search_has_every_word_in_the_request_or_the_answer_of_one_run(agent, model, word):
    chat = agent.conversation()
    model.script = lambda _: Say("It rose by 100% in Zürich.")
    good = chat.ask(f"{word} sales")["id"]
    model.script = lambda _: Refuse(400)
    bad = chat.ask(f"{word} costs")["id"]

    assert found(agent, q=f"ZURICH {word} 100%") == [good]
    assert found(agent, q=f"{word} sales costs") == found(agent, q=f"{word} c_sts") == []
    assert found(agent, q=word, status="failed") == [bad]
    assert found(agent, q=word, status=["done", "failed"]) == [bad, good]


def test_a_new_run_does_not_move_an_older_page(server, chat, word):
    runs = [chat.ask(f"{word} {number}")["id"] for number in range(3)]
    first = found(server, q=word, limit=2)
    chat.ask(f"{word} meanwhile")
    assert first + found(server, q=word, limit=2, before=first[-1]) == runs[::-1]


def test_a_trial_is_in_no_list_but_has_its_page(server):
    bench = server.post("/library/editing/benches")["id"]
    trial = {"conversation": bench, "tool": "list_files", "arguments": {}}
    run = server.post("/library/editing/calls", **trial)["run"]
    assert run not in found(server)
    assert server.get(f"/history/{run}")["kind"] == "tool"


def test_a_number_that_json_lacks_cannot_spoil_the_list(server, chat):
    source = "skill sums { input: amounts (list) }"
    server.add_skill("sums", {"SKILL.md": skill_md("sums"), "workflow.skill": source})
    form = {"skill": "sums", "inputs": {"amounts": "[1, NaN]"}}
    assert "NaN" in server.http.post(f"{chat.path}/workflows", json=form).json()["error"]
    assert found(server, skill="sums") == []


@pytest.mark.parametrize(
    ("path", "status"),
    [("/none", 404), ("?before=none", 404), ("?status=fine", 422), ("?limit=1001", 422)],
)
def test_what_cannot_be_listed_is_refused(server, path, status):
    assert server.http.get(f"/history{path}").status_code == status
