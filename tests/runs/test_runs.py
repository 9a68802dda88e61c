import sqlite3
import threading
from contextlib import closing

import pytest

from tests.harness.dabhand import eventually, skill_md, step_titles, streamed_text
from tests.harness.model import Say, call, in_turn

APPEND = "open('count', 'a').write('x')"


@pytest.fixture
def hold():
    """A model's script waits on this."""
    released = threading.Event()
    yield released
    released.set()


def wait_for(server, run, kind):
    return next(event for event in server.events(run) if event["type"] == kind)


def test_events_are_numbered_and_a_reconnect_gets_just_the_rest(agent, model, hold):
    model.script = lambda request: Say("One two three four.", halfway=hold.wait)
    run = agent.conversation().send("Count")
    seen = wait_for(agent, run, "TEXT_MESSAGE_CONTENT")["number"]
    assert agent.get(f"/runs/{run}")["status"] == "running"
    hold.set()

    rest, events = list(agent.events(run, after=seen)), list(agent.events(run))
    assert [event["number"] for event in events] == list(range(1, len(events) + 1))
    assert rest == events[seen:]
    assert (events[0]["type"], events[-1]["type"]) == ("RUN_STARTED", "RUN_FINISHED")
    assert streamed_text(events) == "One two three four."


def test_stop_ends_running_code_and_the_conversation_goes_on(agent, model):
    model.script = in_turn(call("run_python", code="while True: pass", timeout=600))
    chat = agent.conversation()
    run = chat.send("Spin")
    wait_for(agent, run, "TOOL_CALL_START")
    assert agent.post(f"/runs/{run}/stop")["status"] == "cancelled"

    model.script = in_turn(call("run_python", code="print(2)"), Say("Fine."))
    assert chat.ask("Again")["answer"] == "Fine."
    assert ("tool", "This call was stopped before it ended.") in model.requests[-1].turns
    for file, query in (
        ("checkpoints.db", "SELECT 1 FROM checkpoints WHERE thread_id = ?"),
        ("dabhand.db", "SELECT 1 FROM tool_calls WHERE run = ? AND ended_at IS NULL"),
    ):
        with closing(sqlite3.connect(agent.home / file)) as database:
            assert database.execute(query, [run]).fetchall() == []


def test_messages_in_one_conversation_take_turns_and_a_queued_one_can_be_stopped(
    agent, model, hold
):
    model.script = lambda request: Say(f"Re: {request.asked}", halfway=hold.wait)
    chat = agent.conversation()
    _, dropped, last = (chat.send(text) for text in ("One", "Two", "Three"))
    assert agent.get(f"/runs/{last}")["status"] == "queued"
    assert agent.post(f"/runs/{dropped}/stop")["status"] == "cancelled"
    hold.set()

    assert agent.ended(last)["answer"] == "Re: Three"
    assert [request.asked for request in model.requests] == ["One", "Three"]
    assert ("assistant", "Re: One") in model.requests[1].turns


@pytest.mark.parametrize("end", ["kill", "stop"])
def test_a_chat_carries_on_after_a_restart_and_repeats_no_finished_step(
    start_server, model, hold, end
):
    model.script = in_turn(
        call("run_python", code=APPEND), Say("It is all done.", halfway=hold.wait)
    )
    server = start_server(sandbox_pool=0, **model.settings)
    chat = server.conversation()
    run = chat.send("Go")
    wait_for(server, run, "TEXT_MESSAGE_CONTENT")
    getattr(server, end)()
    hold.set()

    server = start_server(sandbox_pool=0, **model.settings)
    ended = server.ended(run)
    assert (ended["status"], streamed_text(ended["events"])) == ("done", "It is all done.")
    assert server.conversation(chat.id).file("count") == b"x"
    assert [len(request.results) for request in model.requests] == [0, 1, 1]


def test_a_workflow_carries_on_after_a_crash_from_the_gates_records(start_server):
    server = start_server(sandbox_pool=0)
    wait = "import os, time; time.sleep(2 if os.path.exists('count') else 999)"
    steps = (
        f'step s{n} {{ tool: run_python args: {{ code: "{code}" }} }}'
        for n, code in enumerate([APPEND, wait])
    )
    server.add_skill(
        "slow", {"SKILL.md": skill_md("slow"), "workflow.skill": f"skill s {{ {' '.join(steps)} }}"}
    )
    chat = server.conversation()
    run = server.post(f"{chat.path}/workflows", skill="slow")["run"]
    next(event for event in server.events(run) if event.get("toolCallId") == "s1")
    server.kill()

    server = start_server(sandbox_pool=0)
    eventually(lambda: server.get(f"/runs/{run}")["status"] == "done")
    assert server.conversation(chat.id).file("count") == b"x"
    assert step_titles(server.events(run)) == ["Ran code, which made count", "Ran code"]


def test_a_run_whose_log_cannot_be_written_still_ends(start_server):
    server = start_server(sandbox_pool=0)
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        database.execute(
            "CREATE TRIGGER full BEFORE INSERT ON run_events WHEN NEW.data LIKE '%TEXT_MESSAGE%' "
            "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
        )
    assert server.conversation().ask("Hi")["status"] == "failed"
