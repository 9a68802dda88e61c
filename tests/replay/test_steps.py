"""Which steps a replay runs again, and which it takes from the record."""

import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.harness.added import add_tools, forget_tools
from tests.harness.dabhand import COMMAND, LISTED, command, environment, skill_md, step_titles
from tests.harness.drive import Drive
from tests.harness.model import Say, call, in_turn
from tests.harness.site import Site

RUN = "import sys; exec(sys.argv[1])"
READ = """step read { tool: extract
  args: { files: ["."], fields: [{ name: "cost", type: "number" }] } output: found }"""
SUM = (
    "from dabhand_kit import figures; "
    "print(figures.total(one.values['cost'] for one in figures.load(sys.argv[2])).ref())"
)
SHOUT = "open('loud.txt', 'w').write(open('page.txt').read().upper())"


def step(name, code, more="", given="0"):
    script = f'skill: this_skill, script: "run.py", args: ["{code}", {given}]'
    return f"step {name} {{ tool: run_script args: {{ {script} }} {more} output: {name} }}"


def workflow(name, *lines, more="", script=RUN):
    body = "\n".join(lines)
    return {
        "SKILL.md": skill_md(name, more=more),
        "scripts/run.py": script,
        "workflow.skill": f"skill {name} {{\n{body}\n}}",
    }


def give(path):
    return f'step give_{path.partition(".")[0]} {{ tool: hand_over args: {{ path: "{path}" }} }}'


def rewrite(server, statement, *runs):
    """To make them look older than they are."""
    with closing(sqlite3.connect(server.home / "dabhand.db", timeout=30)) as database, database:
        database.executemany(statement, runs)


def test_a_step_that_is_left_to_chance_really_runs_and_the_difference_is_told(server, chat, replay):
    dice = "import uuid; print(uuid.uuid4())"
    steps = step("steady", "print(1)"), step("dice", dice)
    server.add_skill("luck", workflow("luck", "output: roll (string) from dice.stdout", *steps))
    run = chat.run("luck")

    again = replay(server, run)

    assert again["status"] == "done"
    assert len(again["outputs"]["roll"]) == 37 and again["outputs"] != run["outputs"]
    outcome = again["outcome"]
    assert (outcome["same"], outcome["first_difference"]["step"]) == (False, "dice")
    assert outcome["summary"].startswith("The replay came out differently. Step 2")
    at_the_terminal = subprocess.run(
        [COMMAND, "runs", "replay", again["id"]],
        env=environment(server.home),
        capture_output=True,
        text=True,
        check=True,
    )
    last = at_the_terminal.stderr.splitlines()[-1]
    assert "NOT the same" in last and f"dabhand runs diff {run['id']} " in last


def test_code_is_told_the_day_of_the_original_run(server, chat, replay):
    today = step("day", "import os; print(os.environ['DABHAND_TODAY'])")
    server.add_skill("dated", workflow("dated", "reply: day.stdout", today))
    run = chat.run("dated")
    rewrite(server, "UPDATE runs SET today = '2020-01-02' WHERE id = :id", run)

    assert replay(server, run)["answer"] == "2020-01-02"


def test_nothing_outside_is_reached_asked_or_changed(server, chat, replay):
    drive = Drive(server)
    drive.put({"In/note.txt": b"as it was"})
    with Site(LISTED) as site:
        fetch = f"import requests; open('page.txt', 'w').write(requests.get('{site.url}').text)"
        join = (
            "text = open('page.txt').read() + ' ' + open('drive/In/note.txt').read(); "
            "open('both.txt', 'w').write(text); open('drive/Out/both.txt', 'w').write(text)"
        )
        network = f"capabilities:\n  network: ['{site.host}']"
        fetching = step("get", fetch), step("shout", SHOUT)
        server.add_skill("fetcher", workflow("fetcher", *fetching, more=network))
        steps = [
            "step fetched { skill: fetcher args: {} }",
            'approval sure { message: "Go on?" }',
            step("join", join),
            *map(give, ("both.txt", "loud.txt", "page.txt")),
        ]
        folders = "capabilities:\n  drive:\n    read: [In]\n    write: [Out]"
        server.add_skill("joiner", workflow("joiner", *steps, more=folders))
        for name in ("fetcher", "joiner"):
            server.approve(name)
        id = server.post(f"{chat.path}/workflows", skill="joiner", inputs={})["run"]
        server.question(id)
        assert server.http.post(f"/runs/{id}/replay").status_code == 409
        server.answer(id, approve=True)
        run = server.ended(id)
        drive.delete("In", "Out")
        drive.put({"In/note.txt": b"as it is"})
        server.add_skill("joiner", {"scripts/run.py": "raise SystemExit('edited')"})
        server.ok("DELETE", "/approvals/joiner")

        again = replay(server, run)

        assert len(site.requests) == 1
    files = {"both.txt": b"hello as it was", "loud.txt": b"HELLO", "page.txt": b"hello"}
    assert again["files"] == run["files"] == files
    assert again["outcome"]["summary"].endswith("but taken from the record: 'page.txt'.")
    assert (again["outcome"]["same"], again["outcome"]["steps_from_record"]) == (True, 2)
    assert sum(title.endswith("(from the record)") for title in step_titles(again["events"])) == 2
    assert drive.tree("Out") == []


def test_a_skill_and_a_python_tool_run_as_they_were_after_their_removal(server, chat, replay):
    add_tools(server, twice_py="\n@tool()\ndef twice(text: str) -> str:\n    return text * 2")
    steps = (
        step("say", "print('ab')"),
        "step two { tool: twice args: { text: say.stdout } output: r }",
    )
    try:
        server.import_skill(workflow("gone", "output: r (string)", *steps))
        run = chat.run("gone")
    finally:
        forget_tools(server)
    server.ok("DELETE", "/library/skills/gone")

    again = replay(server, run)

    assert again["outputs"] == run["outputs"] == {"r": "ab\nab\n"}
    assert (again["outcome"]["same"], again["outcome"]["steps_run_again"]) == (True, 2)


def test_branches_that_took_their_figures_by_turns_give_the_same_bytes(server, chat, replay):
    def adding(file, pause):
        return (
            f"import time; from dabhand_kit import figures; t = figures.table('{file}.csv'); "
            f"time.sleep({pause}); open('{file}.part', 'w').write(t['Sum'].sum().ref())"
        )

    write = "open('sums.md', 'w').write(open('a.part').read() + ' and ' + open('b.part').read())"
    both = f"parallel {{ {step('a', adding('a', 0.6))} {step('b', adding('b', 0))} }}"
    server.add_skill("sums", workflow("sums", both, step("write", write), give("sums.md")))
    run = chat.upload({"a.csv": b"Sum\n10\n20\n", "b.csv": b"Sum\n400\n500\n"}).run("sums")

    again = replay(server, run)

    assert again["files"] == run["files"] and run["files"]["sums.md"].startswith(b"30 and 900")
    assert again["outcome"]["same"]


def test_a_failed_run_fails_in_the_same_way_at_each_attempt(server, chat, replay):
    retry = "retry: { max_attempts: 2, delay: 100ms }"
    server.add_skill("bad", workflow("bad", step("boom", "raise SystemExit('No.')", retry)))
    run = chat.run("bad")

    again = replay(server, run)

    assert (again["status"], again["error"]) == ("failed", run["error"])
    assert (again["outcome"]["same"], again["outcome"]["steps_run_again"]) == (True, 2)


def test_a_chat_keeps_its_answers_and_given_figures(agent, model, replay):
    code = (
        "from dabhand_kit import figures\n"
        "open('fee.md', 'w').write(f\"Fee: {figures.given('1,250') * figures.given('40%')}\")"
    )
    model.script = in_turn(Say("Noted."))
    (chat := agent.conversation()).ask("The price is 1,250.")
    model.script = in_turn(
        call("ask_user", question="Which rate?"),
        call("run_python", code=code),
        call("save_to_drive", path="fee.md", to="drive/Fees"),
        call("hand_over", path="fee.md"),
        call("run_python", code="import signal; signal.pause()"),
    )
    id = chat.send("Work out the fee")
    agent.answer(id, text="40%")
    next(e for e in agent.events(id) if "signal.pause" in e.get("delta", ""))
    agent.post(f"/runs/{id}/stop")
    run = agent.ended(id)
    Drive(agent).delete("Fees")

    again = replay(agent, run)

    assert again["files"] == run["files"] and run["files"]["fee.md"].startswith(b"Fee: 500")
    assert (again["status"], again["outcome"]["same"]) == ("cancelled", True)
    assert Drive(agent).tree("Fees") == []


def test_with_no_sandbox_it_fails_and_gives_no_file_though_its_readings_are_cached(
    start_server, tmp_path
):
    server = start_server()
    server.add_skill("note", workflow("note", READ, give("a.txt")))
    run = server.conversation().upload({"a.txt": b"Cost: 4"}).run("note")
    server.stop()

    out = tmp_path / "out"
    status, told = command(server.home, "runs", "replay", run["id"], "--out", out, sandbox="docker")

    assert (status, told["status"], told["files"], out.exists()) == (1, "failed", [], False)
    assert "needs a sandbox" in told["error"]


@pytest.mark.parametrize("words", [("replay", "nothing"), ("diff", "..", ""), ("log", "a/b?c")])
def test_an_unknown_run_is_named_as_the_cause(server, words):
    status, told = command(server.home, "runs", *words)
    assert (status, told["error"]) == (1, "There is no such run.")


def test_a_run_of_the_first_release_is_replayed_only_if_it_comes_out_the_same(server, replay):
    runs = []
    for name, text in (("steady", "'fixed'"), ("fickle", "str(__import__('uuid').uuid4())")):
        writing = step("write", f"open('a.txt', 'w').write({text})")
        server.add_skill(name, workflow(name, writing, give("a.txt")))
        runs.append(server.conversation().run(name))
    rewrite(server, "UPDATE tool_calls SET tape = NULL WHERE run = :id", *runs)

    steady, fickle = (replay(server, run) for run in runs)

    assert (steady["files"], steady["outcome"]["same"]) == ({"a.txt": b"fixed"}, True)
    assert (fickle["status"], fickle["files"]) == ("failed", {})
    assert "An earlier version of Dabhand made it" in fickle["error"]


def test_a_drive_folder_is_read_as_it_was_at_that_turn(server, chat, replay):
    drive = Drive(server)
    drive.put({f"Costs/{name}.txt": f"Cost: {n}".encode() for n, name in enumerate("abc", 1)})
    steps = READ.replace('"."', '"drive/Costs"'), step("sum", SUM, given="found.file")
    server.add_skill("costs", workflow("costs", "reply: sum.stdout", *steps))
    first = chat.run("costs")
    drive.delete("Costs/a.txt", "Costs/b.txt")
    drive.put({"Costs/b.txt": b"Cost: 20"})
    second = chat.run("costs")
    drive.delete("Costs")

    for run, total in ((first, "6"), (second, "23")):
        again = replay(server, run)
        assert (again["answer"], again["outcome"]["same"]) == (total, True)


def test_review_decisions_hold_as_they_then_were(server, chat, replay):
    summing = step("sum", SUM, "fallback: { value: null }", given="found.file")
    server.add_skill("costs", workflow("costs", "reply: sum.stdout", READ, summing))
    stopped = chat.upload({"a.txt": b"Cost: 4", "b.txt": b"Cost: 5\nCost: 50"}).run("costs")
    review = f"/runs/{stopped['id']}/review"
    server.post(f"{review}/decisions", action="correct", file="b.txt", field="cost", value="7")
    done = server.ended(server.post(f"{review}/continue")["run"])
    decisions = server.get("/decisions")

    again = replay(server, stopped)
    assert (again["status"], again["review"]) == ("review", stopped["review"])
    assert (again["outcome"]["same"], server.get("/decisions")) == (True, decisions)
    refused = server.http.post(f"/runs/{again['id']}/review/continue")
    assert stopped["id"] in refused.json()["error"]

    for decision in decisions:
        server.ok("DELETE", f"/decisions/{decision['id']}")
    again = replay(server, done)
    assert (again["answer"], again["outcome"]["same"]) == ("11", True)
