from tests.harness.dabhand import LISTED, cards, command, eventually
from tests.harness.site import Site
from tests.harness.workflows import add_workflow, calls, python, script, start, states

MEET = (
    "import json, sys, urllib.request; urllib.request.urlopen(sys.argv[1]).read()\n"
    "open(sys.argv[2], 'w').write('x'); print(json.dumps({'name': sys.argv[2]}))"
)
SLEEP = python("import time; time.sleep(25); open('late', 'w')")
READ = 'tool: read_skill_file args: { skill: this_skill, path: "SKILL.md"%s }'


def test_rounds_overlap_and_keep_their_order_and_their_files(server, chat):
    add_workflow(
        server,
        f"""input: url (string)
        output: names (list) from met.data.name
        for name in ["c", "a", "b"] max 3 parallel {{
          step meet {{ {script("meet", "url", "name")} output: met }}
        }}""",
        more=f"capabilities:\n  network: {LISTED}",
        meet=MEET,
    )
    server.approve("flow")
    with Site(LISTED) as site:
        site.open.clear()
        run = start(chat, url=site.url)
        eventually(lambda: len(site.requests) == 3, 25)
        site.open.set()
        ended = server.ended(run)
    assert (ended["outputs"], chat.paths()) == ({"names": ["c", "a", "b"]}, ["a", "b", "c"])
    last = {node["node"]: node for node in cards(ended["events"], "node")}
    assert last["meet"] == {"node": "meet", "state": "done", "times_done": 3}
    assert (last["for-1"]["rounds_done"], last["for-1"]["rounds"]) == (3, 3)


def test_a_failure_stops_the_steps_beside_it(server, chat):
    add_workflow(
        server,
        f"""parallel {{
          step slow {{ {SLEEP} retry: {{ max_attempts: 2 }} fallback: {{ value: 1 }} }}
          branch {{ step first {{ {python("pass")} }} step bad {{ {python("1 / 0")} }} }}
        }}
        step after {{ tool: list_files }}""",
    )
    run = chat.run("flow")
    assert run["error"] == "ZeroDivisionError: division by zero (At the step “bad”.)"
    log = calls(server, run["id"])
    assert (log.keys(), log["slow"]["halt"]) == ({"slow", "first", "bad"}, "stopped")
    shown = states(run["events"])
    assert [shown[step] for step in ("slow", "first", "bad", "after", "parallel-1")] == [
        *("stopped", "done", "failed", "skipped", "failed")
    ]


def test_only_eight_rounds_work_at_once_and_a_stop_ends_them_all(server, chat):
    add_workflow(
        server,
        'input: all (list) for n in all max 20 parallel { approval ok { message: f"{n}?" } }',
    )
    run = start(chat, all=[*range(20)])
    eventually(lambda: len(server.get(f"/runs/{run}/questions")) == 8)
    assert server.post(f"/runs/{run}/stop")["status"] == "cancelled"
    assert [entry["halt"] for entry in calls(server, run).values()] == ["stopped"] * 8


def test_an_independent_step_waits_only_for_its_names_and_for_an_approval(server, chat):
    add_workflow(
        server,
        f"""step ask {{ tool: ask_user args: {{ question: "Which?" }} output: asked }}
        step ordinary {{ tool: list_files }}
        step free {{ {READ % ""} output: text }}
        step chained {{ tool: search_skills args: {{ query: text.text }} }}
        step needy {{ tool: search_skills args: {{ query: asked.answer }} }}
        approval go {{ message: "Go on?" }}
        step guarded {{ {READ % ""} }}""",
    )
    run = start(chat)
    eventually(lambda: calls(server, run).get("chained", {}).get("ended_at"))
    assert calls(server, run).keys() == {"ask", "free", "chained"}
    server.answer(run, text="This")
    server.answer(run, approve=False)
    assert server.ended(run)["status"] == "failed"
    assert calls(server, run).keys() == {"ask", "free", "chained", "ordinary", "needy", "go"}


def test_two_approvals_wait_at_once_and_are_answered_at_the_terminal(server, chat):
    add_workflow(
        server,
        """output: a (boolean) output: b (boolean)
        parallel {
          approval one { message: "A?" output: a }
          approval two { message: "B?" output: b }
        }""",
    )
    run = start(chat)
    eventually(lambda: len(server.get(f"/runs/{run}/questions")) == 2)
    older, newer = server.get(f"/runs/{run}/questions")
    status, said = command(server.home, "runs", "reject", run, "--question", newer["id"])
    assert (status, said["status"], said["questions"]) == (3, "waiting", [older])
    status, said = command(server.home, "runs", "approve", run)
    assert (status, said["outputs"]) == (
        0,
        {"a": older["text"] == "A?", "b": newer["text"] == "A?"},
    )
    logged = {entry["arguments"]["message"]: entry["halt"] for entry in calls(server, run).values()}
    assert logged == {older["text"]: None, newer["text"]: "rejected"}


def test_a_question_is_withdrawn_when_its_branch_is_stopped_and_the_run_goes_on(server, chat):
    add_workflow(
        server,
        f'parallel {{ approval ok {{ message: "Moot?" }} step bad {{ {python("1 / 0")} }} }}',
        "inner",
    )
    add_workflow(
        server,
        f"step try {{ skill: inner fallback: {{ value: null }} }} step slow {{ {SLEEP} }}",
    )
    run = start(chat)
    eventually(lambda: "slow" in calls(server, run))
    assert server.get(f"/runs/{run}")["status"] == "running"
    assert server.get(f"/runs/{run}/questions") == []
    server.post(f"/runs/{run}/stop")
    assert cards(server.ended(run)["events"], "question")[-1]["withdrawn"]
