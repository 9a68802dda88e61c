"""What a kept test notices, and who may publish past it."""

import json
import os
from dataclasses import replace

from fastapi.testclient import TestClient

from dabhand.accounts.caller import OWNER, Grant
from dabhand.app import App
from dabhand.server import create_api
from dabhand.settings import Settings
from dabhand.storage.home import Home
from tests.harness import library
from tests.harness.dabhand import environment, skill_md
from tests.harness.library import told, trial_chat

FILING = """skill filing {
  step count { tool: run_script  args: { skill: this_skill, script: "count.py" } }
  step save { tool: save_to_drive  args: { path: "Sums", to: "drive/Kept" } }
}"""
COUNT = """
import os
for path in ("Sums/vans.txt", "drive/Log/vans.txt"):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    open(path, "w").write("Vans: 12")
"""


def test_a_kept_trial_checks_what_was_only_saved_to_the_drive(server):
    route = "/library/skills/filing"
    text = skill_md("filing", more="capabilities: {drive: {write: [Log]}}")
    server.write_skill({"SKILL.md": text, "workflow.skill": FILING, "count.py": COUNT})
    server.ok("PUT", "/drive/files/Kept/Sums/older.txt", content=b"Not its work: 7")
    trial = trial_chat(server, "filing", allow=True).run("filing")["id"]
    server.post(f"{route}/tests", run=trial)
    assert told(library.try_to_publish(server, "filing")["proof"]) == {"Filing": ["passed"]}

    base = library.save(server, "filing", {"count.py": COUNT.replace("12", "13")})["digest"]
    (failed,) = library.try_to_publish(server, "filing")["proof"]["results"]
    saved = ["drive/Kept/Sums", "drive/Log"]
    assert failed["reasons"] == [
        f"{folder}/vans.txt should say “Vans: 12”, and does not. It says “Vans: 13”."
        for folder in saved
    ]

    accepting = {"base": base, "test": failed["key"]}
    refusal = server.http.post(f"{route}/tests/expectation", json={**accepting, "run": trial})
    assert "not a run of the test" in refusal.json()["error"]
    server.post(f"{route}/tests/expectation", **accepting, run=failed["run"])
    (test,) = server.get(f"{route}/tests")["tests"]
    assert {f"{folder}/*.txt says “Vans: 13”" for folder in saved} <= set(test["checks"])


def test_a_call_of_another_tool_is_not_kept_as_a_skills_test(server):
    server.write_skill({"SKILL.md": skill_md("hail")})
    chat = trial_chat(server, "hail")
    for tool, given in {
        "search_documents": {"query": "x"},
        "activate_skill": {"name": "hail"},
    }.items():
        run = server.post(
            "/library/editing/calls", conversation=chat.id, tool=tool, arguments=given
        )
        server.ended(run["run"])
        refusal = server.http.post("/library/skills/hail/tests", json=run)
        assert "did not use Hail" in refusal.json()["error"]


def test_changing_what_a_script_test_relies_on_is_changing_the_test(server):
    files = {"rate.txt": "4", "tests/test_rate.sh": "test $(<rate.txt) = $(<tests/rate.txt)"}
    server.write_skill({"SKILL.md": skill_md("rate"), "tests/rate.txt": "4", **files}, publish=True)
    library.save(server, "rate", {"rate.txt": "5", "tests/rate.txt": "5"})
    held = library.try_to_publish(server, "rate")
    assert (held["outcome"], [*told(held["proof"], "dropped")]) == ("held", ["tests/test_rate.sh"])


def test_a_full_file_of_tests_takes_no_more(server):
    full = [{"query": f"Hail number {n}", "should_trigger": True} for n in range(500)]
    server.write_skill({"SKILL.md": skill_md("hail"), "evals/triggers.json": json.dumps(full)})
    base = server.get("/library/skills/hail")["digest"]
    body = {"base": base, "query": "Ahoy", "should_trigger": True}
    refusal = server.http.post("/library/skills/hail/tests/triggers", json=body)
    assert "is full" in refusal.json()["error"]


def test_only_an_admin_may_publish_past_a_failure(tmp_path, monkeypatch):
    """In this process, since a real server has only its owner. It has no sandbox."""
    monkeypatch.setattr(os, "environ", environment(tmp_path, sandbox="docker"))
    app = App(Settings(), Home(tmp_path))
    callers = {
        "writer": replace(OWNER, grants=frozenset({Grant.USE_SKILLS, Grant.WRITE_SKILLS})),
        "publisher": replace(OWNER, grants=OWNER.grants - {Grant.MANAGE_TOOLS}),
        "admin": OWNER,
    }
    monkeypatch.setattr(app.accounts, "by_token", callers.get)
    http = TestClient(create_api(app), "http://dabhand/api")

    def post(who, path, **body):
        return http.post(path, json=body, headers={"Authorization": f"Bearer {who}"}).json()

    files = library.edits({"SKILL.md": skill_md("hail"), "evals/evals.json": "[{"})
    digest = post("writer", "/library/skills", files=files)["digest"]

    def publish(who, **body):
        return post(who, "/library/skills/hail/publication", digest=digest, **body)

    assert "'skills.publish'" in publish("writer")["error"]
    assert publish("publisher", accept_dropped=True)["outcome"] == "blocked"
    assert "'tools.manage'" in publish("publisher", override="It is urgent.")["error"]
    assert publish("admin", override="It is urgent.")["outcome"] == "published"
