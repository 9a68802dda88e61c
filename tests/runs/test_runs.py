import sqlite3
import time
from contextlib import closing

import pytest

from tests.harness.dabhand import eventually, streamed_text
from tests.harness.model import Say, call, in_turn


def test_events_are_numbered_and_a_reconnect_gets_just_the_rest(agent, model, hold):
    model.script = lambda request: Say("One two three four.", halfway=hold.wait)
    run = agent.conversation().send("Count")
    seen = agent.wait_for(run, "TEXT_MESSAGE_CONTENT")["number"]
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
    agent.wait_for(run, "TOOL_CALL_START")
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


def test_a_run_whose_log_cannot_be_written_still_ends(start_server):
    server = start_server(sandbox_pool=0)
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        database.execute(
            "CREATE TRIGGER full BEFORE INSERT ON run_events WHEN NEW.data LIKE '%TEXT_MESSAGE%' "
            "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
        )
    assert server.conversation().ask("Hi")["status"] == "failed"


class Endless(Say):
    """A reply that goes on until whoever asked for it hangs up."""

    def __init__(self, speaking):
        super().__init__()
        self.speaking = speaking

    def pieces(self):
        self.speaking.append(self)
        try:
            while True:
                yield "and on "
                time.sleep(0.02)
        finally:
            self.speaking.pop()


@pytest.mark.parametrize("subagents", [0, 3])
def test_stop_hangs_up_on_the_model_and_on_every_subagent(agent, model, subagents):
    speaking = []
    extract = call("extract", files=["."], fields=[{"name": "amount", "type": "number"}])
    model.script = lambda ask: extract if subagents and not ask.is_subagent else Endless(speaking)
    files = {f"{n}.txt": f"Amount: {n}".encode() for n in range(subagents)}
    run = agent.conversation().upload(files).send("Go")
    eventually(lambda: len(speaking) == max(subagents, 1))
    assert agent.post(f"/runs/{run}/stop")["status"] == "cancelled"
    eventually(lambda: not speaking)


def test_after_a_stop_the_model_knows_what_it_had_said(agent, model, hold):
    model.script = lambda request: Say("First part. Other part.", halfway=hold.wait)
    chat = agent.conversation()
    run = chat.send("Go")
    next(e for e in agent.events(run) if e.get("delta", "").strip().endswith("."))
    agent.post(f"/runs/{run}/stop")
    model.script = lambda request: Say("Fine.")
    chat.ask("Go on")
    assert model.requests[-1].turns[2] == (
        "assistant",
        "First part.\n\n[This reply was cut off here.]",
    )


def test_after_a_stop_the_model_knows_which_of_its_calls_had_ended(agent, model):
    model.script = in_turn(
        Say(calls=[("list_files", {"folder": "x"}), ("ask_user", {"question": "?"})])
    )
    chat = agent.conversation()
    agent.question(run := chat.send("Go"))
    agent.post(f"/runs/{run}/stop")
    model.script = lambda request: Say("Fine.")
    chat.ask("Go on")
    stopped, ended = (text for role, text in model.requests[-1].turns if role == "tool")
    assert ("was stopped" in stopped, "no folder 'x'" in ended) == (True, True)
