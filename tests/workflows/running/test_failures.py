from datetime import datetime
from itertools import pairwise

from tests.harness.dabhand import LISTED, eventually
from tests.harness.site import Site
from tests.harness.workflows import add_workflow, calls, python, script, start, states

THIRD_TIME = python("open('n', 'a').write('x'); assert open('n').read() == 'xxx', 'Not yet'")
MISSING = 'tool: read_file args: { path: "none.txt" }'
KNOCK = (
    "import sys, time, urllib.request\n"
    "while True: urllib.request.urlopen(sys.argv[1]).read(); time.sleep(0.05)"
)


def test_a_step_is_tried_again_only_if_it_says_so(server):
    add_workflow(server, f"for n in [1] max 1 {{ step flaky {{ {THIRD_TIME} }} }}")
    run = server.conversation().run("flow")
    assert run["error"] == "AssertionError: Not yet (At the step “flaky”, item 1.)"
    assert list(calls(server, run["id"])) == ["flaky[0]"]

    add_workflow(server, f"step flaky {{ {THIRD_TIME} retry: {{ max_attempts: 5, delay: 1ms }} }}")
    run = server.conversation().run("flow")
    assert (run["status"], states(run["events"])) == ("done", {"flaky": "done"})
    errors = {id: bool(entry["error"]) for id, entry in calls(server, run["id"]).items()}
    assert errors == {"flaky": True, "flaky#2": True, "flaky#3": False}


def test_pauses_grow_and_the_fallback_comes_last(server, chat):
    add_workflow(
        server,
        f"""output: text (string) from nothing.text
        step get {{ {MISSING} retry: {{ max_attempts: 4, backoff: exponential, delay: 50ms }}
          fallback: {{ tool: list_files }} }}
        step again {{ {MISSING} fallback: {{ value: null }} output: nothing }}""",
    )
    run = chat.run("flow")
    assert run["outputs"] == {"text": None}
    log = calls(server, run["id"])
    assert list(log) == ["get", "get#2", "get#3", "get#4", "get#fallback", "again"]
    assert log["get#fallback"]["result"]["count"] == 0
    for (before, after), least in zip(pairwise(log.values()), (0.05, 0.1, 0.2), strict=False):
        ended, began = map(datetime.fromisoformat, (before["ended_at"], after["started_at"]))
        assert (began - ended).total_seconds() >= least - 0.002


def test_a_timeout_kills_the_code_and_counts_as_a_failure(server, chat):
    add_workflow(
        server,
        f"""input: url (string)
        step warm {{ {script("nothing")} }}
        step knock {{ {script("knock", "url")} timeout: 1s fallback: {{ value: null }} }}
        approval on {{ message: "Go on?" }}
        step second {{ {python("import time; time.sleep(0.5)")} }}""",
        more=f"capabilities:\n  network: {LISTED}",
        knock=KNOCK,
        nothing="import urllib.request",
    )
    server.approve("flow")
    with Site(LISTED) as site:
        run = start(chat, url=site.url)
        server.answer(run, approve=True)
        assert (knocks := len(site.requests))
        assert (server.ended(run)["status"], len(site.requests)) == ("done", knocks)
    assert "stopped after 1 s" in calls(server, run)["knock"]["error"]


def test_a_rejection_is_not_retried_and_has_no_fallback(server, chat):
    add_workflow(server, 'approval ok { message: "Sure?" }', "inner")
    add_workflow(
        server, "step go { skill: inner retry: { max_attempts: 3 } fallback: { tool: list_files } }"
    )
    run = start(chat)
    server.answer(run, approve=False, text="Too dear")
    assert server.ended(run)["error"].endswith("not done. The reason given: Too dear")
    assert list(calls(server, run)) == ["go", "go/ok"]


def test_a_tool_that_is_off_is_refused_before_any_step_unless_there_is_another_way(server, chat):
    get = 'step get { tool: http_get args: { url: "https://example.com" } %s }'
    add_workflow(server, get % "", "inner")
    add_workflow(server, "step look { tool: list_files } step call { skill: inner }")
    refusal = server.http.post(f"{chat.path}/workflows", json={"skill": "flow"})
    assert (refusal.status_code, "http_get is off" in refusal.text) == (409, True)

    add_workflow(server, get % "fallback: { value: null }", "inner")
    assert chat.run("flow")["status"] == "done"


def test_no_finished_step_runs_again_after_a_kill(start_server):
    def mark(name):
        return f"step {name} {{ {python(f'''open('{name}', 'a').write('x')''')} }}"

    server = start_server(sandbox_seconds=1, sandbox_most=2)
    slow = python("import time; time.sleep(1.5)")
    inner = (
        f'{mark("inside")} approval ok {{ message: "Go on?" }} step long {{ {slow} timeout: 1m }}'
    )
    add_workflow(server, inner, "inner")
    add_workflow(
        server,
        f"""output: agreed (boolean)
        approval first {{ message: "First?" output: agreed }}
        parallel {{
          step call {{ skill: inner }}
          {mark("beside")}
          step paused {{ {MISSING}
            retry: {{ max_attempts: 2, delay: 2s }} fallback: {{ value: 0 }} }}
          step timed {{ {slow} timeout: 100ms fallback: {{ tool: list_files }} }}
        }}""",
    )
    chat = server.conversation()
    run = start(chat)
    server.answer(run, approve=False)
    asked = server.question(run)
    ended = {"beside", "paused", "timed#fallback"}
    eventually(lambda: ended <= {id for id, one in calls(server, run).items() if one["ended_at"]})
    before = calls(server, run)
    add_workflow(server, "", "later")
    queued = start(chat, "later")
    server.kill()
    add_workflow(server, "step look { tool: list_files } step typo { tool: no_such_tool }", "later")

    server = start_server(sandbox_seconds=1, sandbox_most=2)
    add_workflow(server, "step changed { tool: no_such_tool }", "inner")
    assert server.answer(run, approve=True) == asked
    assert server.ended(run)["outputs"] == {"agreed": False}
    chat, after = server.conversation(chat.id), calls(server, run)
    assert (chat.file("inside"), chat.file("beside")) == (b"x", b"x")
    assert all(after[id] == entry for id, entry in before.items() if entry["ended_at"])
    assert after.keys() == before.keys() | {"paused#2", "call/long"}
    assert all(entry["ended_at"] for entry in after.values())
    # This one had not begun, so it is checked first, as any other is.
    assert "no_such_tool" in server.ended(queued)["error"]
    assert calls(server, queued) == {}
