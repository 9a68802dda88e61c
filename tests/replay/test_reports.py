"""Replaying the monthly report, made by its workflow and in a chat."""

import hashlib
from pathlib import Path

from tests.harness import plays
from tests.harness.dabhand import command
from tests.harness.drive import Drive
from tests.harness.model import Refuse
from tests.harness.plays import SKILL
from tests.harness.samples import weekly_report

WEEKS = {
    f"{day}.txt": weekly_report(f"{day} November 2026", 1000 + day, day)
    for day in (1, 8, 15, 22, 29)
}


def blob_of(server, content):
    sha256 = hashlib.sha256(content).hexdigest()
    return server.home / "blobs" / sha256[:2] / sha256


def test_the_report_is_made_again_though_its_sources_and_stored_copy_have_gone(server, tmp_path):
    drive = Drive(server)
    drive.put({f"Weekly/{name}": content for name, content in WEEKS.items()})
    server.conversation().tool("choose_files", folder="drive/Weekly")
    run = (chat := server.conversation()).run(SKILL, month="2026-11")
    (report,) = run["files"].values()
    before = chat.paths(), server.get(f"/library/skills/{SKILL}")
    drive.delete("Weekly")
    drive.put({"Weekly/8.txt": weekly_report("8 November 2026", 5, 5)})
    blob_of(server, report).write_bytes(b"spoilt")

    status, told = command(server.home, "runs", "replay", run["id"], "--out", tmp_path)

    assert (status, told["status"], told["same"]) == (0, "done", True)
    assert told["outputs"]["totals"] == {"tickets": 5075, "escalations": 75}
    assert [Path(file).read_bytes() for file in told["files"]] == [report]
    assert (told["replay"]["steps_run_again"], told["replay"]["steps_from_record"]) == (5, 1)
    assert "Not made again" not in told["replay"]["summary"]
    assert (chat.paths(), server.get(f"/library/skills/{SKILL}")) == before
    listed = command(server.home, "runs", "list")[1]["runs"]
    assert [(one["id"], one["kind"]) for one in listed[:2]] == [
        (told["run"], "replay"),
        (run["id"], "workflow"),
    ]
    status, verified = command(server.home, "verify", *told["files"])
    assert (status, verified["conversation"]) == (0, chat.id)

    blob_of(server, WEEKS["15.txt"]).write_bytes(b"Tickets: 1")
    status, told = command(server.home, "runs", "replay", run["id"], "--out", tmp_path / "none")
    blob_of(server, WEEKS["15.txt"]).write_bytes(WEEKS["15.txt"])
    assert (status, told["files"], told["same"]) == (1, [], False)
    assert "'drive/Weekly/15.txt' is missing or damaged" in told["error"]

    server.ok("DELETE", chat.path)
    assert server.http.get(f"/runs/{told['run']}").status_code == 404


def test_a_chats_turns_match_the_workflow_and_are_replayed_with_no_model(agent, model, replay):
    def reading(request):
        said = request.text.partition("Tickets: ")[2][:4]
        week, day = request.text.partition("Week ending: ")[2].partition("\\n")[0], int(said) - 1000
        values = {
            "week_ending": {"value": f"2026-11-{day:02}", "quote": f"Week ending: {week}"},
            "tickets": {"value": said, "quote": f"Tickets: {said}"},
            "escalations": {"value": str(day), "quote": f"we passed {day} upwards"},
        }
        return plays.call("record_values", values=values)

    revising = plays.revisions()
    model.script = lambda request: (reading if request.is_subagent else revising)(request)
    # No rule reads these words, so the escalations can only come from the model.
    prose = {
        name: content.replace(b"Escalations: ", b"Alas, we passed ").rstrip() + b" upwards."
        for name, content in WEEKS.items()
    }
    chat = agent.conversation().upload(prose)
    first = chat.ask("The report for November 2026, please")
    second = chat.ask("Make it a bar chart")
    assert first["files"] and second["files"] and first["files"] != second["files"]
    by_workflow = chat.run(SKILL, month="2026-11")
    diff = agent.get(f"/runs/{first['id']}/diff/{by_workflow['id']}")
    assert (diff["figures"], diff["files"], diff["first_difference"]["step"]) == ([], [], "plan")
    agent.ok("DELETE", f"{chat.path}/files/8.txt")
    model.reset()
    model.script = lambda request: Refuse(500)

    for run in (first, second):
        again = replay(agent, run)
        assert again["outcome"]["same"], again["outcome"]
        assert (again["files"], again["answer"]) == (run["files"], run["answer"])
    assert model.requests == []
