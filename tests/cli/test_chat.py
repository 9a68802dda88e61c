"""`dabhand chat`, and answering a run from the terminal."""

import subprocess

from tests.harness.dabhand import COMMAND, command, environment
from tests.harness.model import Say, call, in_turn


def test_chat_streams_remembers_and_takes_answers_and_edits(agent, model, tmp_path):
    agent.ok("PUT", "/drive/files/Terminal/a.txt", content=b"old")
    (tmp_path / "a.txt").write_text("new")
    scripts = {
        "Hello": in_turn(Say("See [a.txt](cite:k3f9a2bq).\x1b[2J")),
        "Save": in_turn(
            call("ask_user", question="Where?", choices=["Here", "Terminal"]),
            call("save_to_drive", path="a.txt", to="drive/Terminal/"),
            call("hand_over", path="a.txt"),
            lambda request: Say(f"{request.results[0]}, after {request.turns[1][1]}."),
        ),
    }
    model.script = lambda request: scripts[request.asked.split()[0]](request)
    typed = ["Hello", "/attach none", "/attach a.txt", "Save", "2", "e", "", "drive/Terminal/b.txt"]
    done = subprocess.run(
        [COMMAND, "chat", "--out", "out"],
        input="\n".join(typed) + "\n",
        env=environment(agent.home),
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert (done.returncode, done.stdout.splitlines()) == (
        0,
        [
            "See [a.txt].[2J",
            "The user answered: Terminal, after Hello.",
            f"Saved {tmp_path}/out/a.txt",
        ],
    )
    assert "no file or folder 'none'" in done.stderr
    assert "Replace “Terminal/a.txt”" in done.stderr
    assert agent.http.get("/drive/files/Terminal/b.txt").content == b"new"


def test_a_command_with_nobody_at_it_leaves_the_run_waiting(agent, model):
    for name in "ab":
        agent.ok("PUT", f"/drive/files/Unattended/{name}.txt", content=b"old")
    model.script = in_turn(
        call("delete_from_drive", paths=["drive/Unattended/a.txt"]),
        call("ask_user", question="More?"),
        call("delete_from_drive", paths=["drive/Unattended/a.txt"]),
        Say("Over."),
    )
    status, reply = command(agent.home, "ask", "Tidy up")
    run, (question,) = reply["run"], reply["questions"]
    assert (status, question["kind"]) == (3, "approval")
    assert {"run": run, **question} in command(agent.home, "runs", "waiting")[1]["waiting"]

    edit = 'paths=["drive/Unattended/b.txt"]'
    status, reply = command(agent.home, "runs", "approve", run, "--set", edit)
    assert (status, "Unattended/b.txt" in reply["questions"][0]["consequences"][0]) == (3, True)
    agent.answer(run, approve=True)
    agent.question(run)
    assert command(agent.home, "runs", "answer", run, "Yes")[1]["status"] == "waiting"
    status, reply = command(agent.home, "runs", "reject", run, "--why", "Not that one")
    assert (status, reply["answer"]) == (0, "Over.")
    assert [path for path in agent.drive() if "Unattended" in path] == ["Unattended/a.txt"]
