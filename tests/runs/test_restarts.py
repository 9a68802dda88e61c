"""The real server is killed, and started again on the same home."""

from tests.harness.dabhand import LISTED, eventually, skill_md, step_titles, streamed_text
from tests.harness.model import Say, call, in_turn
from tests.harness.site import Site

APPEND = "open('count', 'a').write('x')"
POST = "import sys, requests; print(requests.post(sys.argv[1], data='order').text)"


def test_one_run_outlives_a_kill_in_a_model_call_a_wait_for_approval_and_a_tool_call(
    start_server, model, hold
):
    def restarted(server, end="kill"):
        getattr(server, end)()
        return start_server(private_hosts=LISTED, **model.settings)

    server = start_server(private_hosts=LISTED, **model.settings)
    needs = f"requires_approval: It places an order.\ncapabilities:\n  network: {LISTED}"
    server.add_skill("order", {"SKILL.md": skill_md("order", more=needs), "post.py": POST})
    server.approve("order")
    with Site(LISTED) as site:
        order = [("run_script", {"skill": "order", "script": "post.py", "args": [site.url]})]
        model.script = in_turn(
            call("run_python", code=APPEND),
            Say("I will order it now.", order, halfway=hold.wait),
            Say("It is all done.", halfway=hold.wait),
        )
        chat = server.conversation()
        run = chat.send("Go")
        server.wait_for(run, "TEXT_MESSAGE_CONTENT")
        server = restarted(server)
        hold.set()

        asked = server.question(run)
        assert asked["consequences"] == ["It places an order.", f"It can connect to {LISTED}."]
        server = restarted(server)
        assert server.get(f"/runs/{run}")["status"] == "waiting"
        site.open.clear()
        assert server.answer(run, approve=True) == asked

        eventually(lambda: site.requests)
        server = restarted(server)
        site.open.set()
        assert "may have had its effect" in server.question(run)["consequences"][1]
        assert len(site.requests) == 1
        hold.clear()
        server.answer(run, approve=True)

        eventually(lambda: len(model.requests[-1].results) == 2)
        server = restarted(server, "stop")
        hold.set()
        ended = server.ended(run)
    assert ended["status"] == "done"
    assert streamed_text(ended["events"]) == "I will order it now.\n\nIt is all done."
    assert (server.conversation(chat.id).file("count"), len(site.requests)) == (b"x", 2)
    assert [len(request.results) for request in model.requests] == [0, 1, 1, 2, 2]


def test_a_workflow_carries_on_after_a_crash_from_the_gates_records(start_server):
    server = start_server()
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

    server = start_server()
    eventually(lambda: server.get(f"/runs/{run}")["status"] == "done")
    assert server.conversation(chat.id).file("count") == b"x"
    assert step_titles(server.events(run)) == ["Ran code, which made count", "Ran code"]


def test_a_script_that_waits_to_change_the_drive_runs_once_and_later_messages_wait_too(
    start_server, model
):
    server = start_server(**model.settings)
    server.ok("PUT", "/drive/files/Logs/a.txt", content=b"old")
    needs = skill_md("logger", more="capabilities:\n  drive: {read: Logs, write: Logs}")
    server.add_skill("logger", {"SKILL.md": needs, "w.sh": "printf x | tee -a n drive/Logs/a.txt"})
    server.approve("logger")
    logging = in_turn(call("run_script", skill="logger", script="w.sh"), Say("Logged."))
    model.script = lambda ask: logging(ask) if ask.asked == "Log" else Say(ask.asked)
    chat = server.conversation()
    server.question(first := chat.send("Log"))
    later = [chat.send(text) for text in "ABC"]
    server.kill()

    server = start_server(**model.settings)
    server.answer(first, approve=True)
    server.ended(later[-1])
    assert [request.asked for request in model.requests] == ["Log", "Log", *"ABC"]
    chat = server.conversation(chat.id)
    assert (chat.paths(), chat.file("n")) == (["drive/Logs/a.txt", "n"], b"x")
    assert server.http.get("/drive/files/Logs/a.txt").content == b"oldx"
