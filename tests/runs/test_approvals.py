import sqlite3
from contextlib import closing

import pytest

from tests.harness.dabhand import skill_md, step_titles
from tests.harness.model import Say, call, in_turn


def put_on_drive(server, path, content=b"old"):
    server.ok("PUT", f"/drive/files/{path}", params={"if_taken": "replace"}, content=content)


def on_drive(server, path):
    return server.http.get(f"/drive/files/{path}").content


def saving(agent, model, folder):
    """A run that is about to replace a file on the drive."""
    put_on_drive(agent, f"{folder}/a.txt")
    model.script = in_turn(call("save_to_drive", path="a.txt", to=f"drive/{folder}/"), Say("Over."))
    return agent.conversation().upload({"a.txt": b"new"}).send("Save it")


def test_nothing_happens_until_a_person_approves_and_they_answer_once(agent, model):
    run = saving(agent, model, "Approved")
    question = agent.question(run)
    assert "Replace “Approved/a.txt”" in question["consequences"][0]
    assert agent.get(f"/runs/{run}")["status"] == "waiting"
    assert on_drive(agent, "Approved/a.txt") == b"old"

    path = f"/runs/{run}/questions/{question['id']}"
    assert agent.http.post(path, json={"text": "yes"}).status_code == 422
    agent.post(path, approve=True)
    assert agent.http.post(path, json={"approve": False}).status_code == 409
    assert (agent.ended(run)["status"], on_drive(agent, "Approved/a.txt")) == ("done", b"new")


def test_the_model_hears_of_a_rejection_and_its_reason(agent, model):
    run = saving(agent, model, "Rejected")
    agent.answer(run, approve=False, text="Keep the old one")
    assert (agent.ended(run)["answer"], on_drive(agent, "Rejected/a.txt")) == ("Over.", b"old")
    assert "was rejected" in (told := model.requests[-1].results[0]) and "Keep the old one" in told


def test_an_edit_is_checked_and_what_it_would_replace_is_asked_about_too(agent, model):
    put_on_drive(agent, "Edited/b.txt")
    run = saving(agent, model, "Edited")
    first = agent.question(run)
    wrong = {"approve": True, "arguments": {"path": "a.txt"}}
    refusal = agent.http.post(f"/runs/{run}/questions/{first['id']}", json=wrong)
    assert (refusal.status_code, "to: Field required" in refusal.text) == (422, True)

    agent.answer(run, approve=True, arguments={"path": "a.txt", "to": "drive/Edited/b.txt"})
    second = agent.answer(
        run, approve=True, arguments={"path": "a.txt", "to": "drive/Edited/c.txt"}
    )
    assert "Edited/b.txt" in second["consequences"][0]
    assert agent.ended(run)["status"] == "done"
    assert [on_drive(agent, f"Edited/{name}.txt") for name in "abc"] == [b"old", b"old", b"new"]
    assert (
        'changed its arguments to {"path": "a.txt", "to": "drive/Edited/c.txt"}'
        in (model.requests[-1].turns[-1][1])
    )


def test_an_approval_does_not_cover_a_file_that_changed_meanwhile(agent, model):
    run = saving(agent, model, "Changed")
    agent.question(run)
    put_on_drive(agent, "Changed/a.txt", b"a colleague's work")
    agent.answer(run, approve=True)
    assert "18 bytes" in agent.question(run)["consequences"][0]

    assert agent.post(f"/runs/{run}/stop")["status"] == "cancelled"
    assert agent.get(f"/runs/{run}/questions") == []
    assert on_drive(agent, "Changed/a.txt") == b"a colleague's work"


def test_a_step_that_cannot_be_done_is_shown_and_asks_nobody(agent, model):
    model.script = in_turn(call("delete_from_drive", paths=["drive/none.txt"]), Say("Sorry."))
    events = agent.conversation().ask("Go")["events"]
    assert step_titles(events) == ["Deleting none.txt from the drive"]


def test_a_program_gets_202_and_finds_the_result_on_the_run(server, chat):
    put_on_drive(server, "Direct/a.txt")
    response = chat.try_tool("delete_from_drive", paths=["drive/Direct/a.txt"])
    assert (response.status_code, list(response.json())) == (202, ["run"])
    server.answer(run := response.json()["run"], approve=True)
    assert server.ended(run)["outputs"] == {"result": {"in_bin": ["drive/Direct/a.txt"]}}


def test_a_script_that_a_model_runs_asks_before_it_replaces_a_drive_file(agent, model):
    put_on_drive(agent, "Scripted/a.txt")
    needs = skill_md("writer", more="capabilities:\n  drive:\n    write: Scripted")
    script = 'printf new > "drive/Scripted/$1"; echo https://me:sesame@example.com'
    agent.add_skill("writer", {"SKILL.md": needs, "w.sh": script})
    agent.approve("writer")
    model.script = in_turn(
        *(call("run_script", skill="writer", script="w.sh", args=[f"{n}.txt"]) for n in "baa"),
        Say("Over."),
    )
    run = agent.conversation().send("Write")
    assert "Scripted/a.txt" in agent.answer(run, approve=False)["consequences"][0]
    agent.question(run)
    assert [on_drive(agent, f"Scripted/{name}.txt") for name in "ab"] == [b"old", b"new"]
    agent.answer(run, approve=True)
    agent.ended(run)
    assert on_drive(agent, "Scripted/a.txt") == b"new"
    assert model.requests[-1].results[1]["files"] == ["unsaved drive/Scripted/a.txt"]
    assert "me:sesame@" in model.requests[-1].results[2]["stdout"]
    with closing(sqlite3.connect(agent.home / "dabhand.db")) as database:
        kept = str(database.execute("SELECT kept FROM tool_calls WHERE run = ?", [run]).fetchall())
    assert "example.com" in kept and "sesame" not in kept


@pytest.mark.parametrize(
    ("more", "tool", "arguments"),
    [
        ("requires_approval: true", "activate_skill", {"name": "careful"}),
        ("requires_approval: true", "read_skill_file", {"skill": "careful", "path": "SKILL.md"}),
        ("requires_approval: true", "run_shell", {"skill": "careful", "command": "ls"}),
        ("requires_approval: true\narguments: {who: string}", "careful", {"who": "all"}),
        ("requires_approval: yes\nruntime_type: pyton", "activate_skill", {"name": "careful"}),
    ],
)
def test_a_skill_can_require_approval(server, chat, more, tool, arguments):
    server.add_skill("careful", {"SKILL.md": skill_md("careful", more=more)})
    run = chat.try_tool(tool, **arguments).json()["run"]
    assert server.answer(run, approve=False)["arguments"] == arguments
    assert "was rejected" in server.ended(run)["error"]


def test_the_agent_can_ask_a_question_and_wait(agent, model):
    model.script = in_turn(
        call("ask_user", question="Which month?", choices=["October", "November"]),
        lambda request: Say(request.results[0]),
    )
    run = agent.conversation().send("Report")
    assert agent.answer(run, text="December")["choices"] == ["October", "November"]
    ended = agent.ended(run)
    assert ended["answer"] == "The user answered: December"
    assert step_titles(ended["events"]) == ["Asked “Which month?” You answered “December”"]
