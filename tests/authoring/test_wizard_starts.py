import io
import json
import re
import subprocess
import sys

import docx
import pytest
import skills_ref

from dabhand import bundled
from tests.harness import library
from tests.harness.dabhand import skill_md
from tests.harness.drafts import DRAFTS, Draft, files_of
from tests.harness.model import Say, call, in_turn
from tests.harness.office_files import saved

VISITS = bundled.PATTERNS / "site-visit-report/examples/samples"
TOTALS = {"faults_found": 20}


@pytest.mark.parametrize("folder", sorted(bundled.PATTERNS.iterdir()), ids=lambda one: one.name)
def test_each_pattern_is_a_standard_skill_with_tests_that_pass(server, folder):
    assert skills_ref.validate(folder) == []
    assert folder.name in [one["key"] for one in server.get("/library/wizard/patterns")]
    draft = Draft.start(server, pattern=folder.name)
    check = draft.check()
    assert (check["problems"], check["warnings"], check["clashes"]) == ([], [], [])
    if (folder / "tests").is_dir():
        words = [sys.executable, "-B", "-m", "unittest", "discover", "-s", folder / "tests"]
        subprocess.run(words, cwd=folder / "scripts", check=True)


def test_a_pattern_is_published_as_it_is_and_sheds_its_example_once_it_is_changed(server):
    draft = Draft.start(server, pattern="gift-check")
    key = draft.build()["skill"]
    proof = library.try_to_publish(server, key)["proof"]
    assert {(one["kind"], one["outcome"]) for one in proof["results"]} == {
        (kind, "passed") for kind in ("trigger", "task", "script")
    }
    server.ok("DELETE", draft.path)

    draft = Draft.start(server, pattern="gift-check").answer(steps=["Check the trip."])
    assert "needs one" in draft.warnings("steps") and "decide.py" in draft.warnings("scripts")
    assert "No model is connected" in draft.try_to("interview").text
    files = files_of(server, draft.build()["skill"])
    assert "workflow.skill" not in files and b"dinner" not in files["evals/evals.json"]
    server.ok("DELETE", draft.path)


def test_a_past_conversation_gives_its_request_steps_files_and_fields(agent, model):
    model.script = in_turn(
        call("read_file", path="harbour-january.txt"),
        call("write_file", path="note.md", content="All is well."),
        Say("Done."),
    )
    chat = agent.conversation().upload(VISITS)
    assert agent.http.post(DRAFTS, json={"conversation": chat.id}).status_code == 422
    chat.ask("Could you write a note to the depot?")
    draft = Draft.start(agent, conversation=chat.id)
    assert draft["title"] == "Write a note to the depot"
    assert draft["steps"] == ["Read the documents.", draft["title"], "Write the result to a file."]
    assert draft.files.paths() == [f"samples/{file.name}" for file in sorted(VISITS.iterdir())]

    fields = [{"name": "faults_found", "type": "number"}, {"name": "site", "type": "text"}]
    arguments = json.dumps({"files": ["."], "fields": "${SKILL_DIR}/fields.json"})
    files = {
        "SKILL.md": skill_md("count"),
        "fields.json": json.dumps(fields),
        "workflow.skill": f"skill count {{ step read {{ tool: extract args: {arguments} }} }}",
    }
    agent.add_skill("count", files)
    agent.ended(agent.post(f"{chat.path}/workflows", skill="count", use_model=False)["run"])
    report = Draft.start(agent, conversation=chat.id)["report"]
    assert [one["name"] for one in report["totals"]] == ["Faults found"]
    assert [one["by"] for one in report["groups"]] == ["site"]


def test_a_model_interviews_and_drafts_but_grants_nothing(agent, model):
    asked = [{"question": f"Question {n}?", "suggestions": "Yes\nNo"} for n in range(5)]
    sloppy = {
        "title": "Chase invoices",
        "purpose": None,
        "should_start": '["Chase late payers", null]',
        "steps": [{"text": "1. Find them."}, "- Write.", []],
        "questions": ["Which customer?", {"question": "How late?", "type": "days"}],
        "capabilities": {"network": ["*"]},
        "asks_first": True,
        "ask": asked,
    }
    replies = iter(
        [
            Say("Sure!"),
            call("draft_skill", **sloppy),
            Say('```json\n{"notes": "Be polite.", "ask": ["Question 0?"]}\n```'),
            *[Say(calls=[("draft_skill", "{oops")])] * 2,
        ]
    )
    model.script = lambda request: next(replies)
    draft = Draft.start(agent, description="Chase late invoices.")
    draft.do("interview")
    assert (draft["purpose"], draft["steps"]) == ("Chase late invoices.", ["Find them.", "Write."])
    assert draft["should_start"] == ["Chase late payers"] and len(draft["questions"]) == 2
    assert draft["capabilities"]["network"] == [] and not draft["asks_first"]
    assert [one["suggestions"] for one in draft.shown["interview"]] == [["Yes", "No"]] * 3

    draft.do("interview", answers=[{"question": "Question 0?", "answer": "After ten days"}])
    assert "After ten days" in model.requests[-1].asked
    assert draft["notes"] == "Be polite." and draft.shown["interview"] == []
    assert "your draft is as it was" in draft.try_to("interview").text
    assert agent.get(draft.path) == draft.shown


REPORT = {
    "values": [
        {"name": "site", "kind": "text", "labels": ["Site:"]},
        {"name": "faults_found", "kind": "count", "labels": "Faults found"},
    ],
    "totals": [
        {"name": "Faults found", "how": "sum", "of": "Faults Found"},
        {"name": "Cost", "how": "sum", "of": "Cost"},
    ],
    "groups": [{"by": "Site", "chart": "doughnut"}],
    "checks": [{"kind": "range", "of": "Site", "most": "many"}],
}


def test_a_model_proposes_a_report_from_the_samples(agent, model):
    model.script = lambda request: call("propose_report", **REPORT)
    draft = Draft.start(agent, description="Total the faults from site visit notes.")
    assert "no sample" in draft.try_to("recipe").text
    draft.files.upload({"samples/a.txt": (VISITS / "harbour-january.txt").read_bytes()})
    draft.do("recipe")
    assert "Faults found: 9" in model.requests[-1].asked
    assert [one["name"] for one in draft["report"]["totals"]] == ["Faults found"]
    assert "“Cost”" in draft.warnings("figures") and draft.check()["problems"] == []

    model.script = lambda request: call("draft_skill", format="xlsx")
    draft.do("interview", answers=[{"question": "Anything else?", "answer": "In Excel"}])
    assert (draft["report"]["format"], len(draft["report"]["values"])) == ("xlsx", 2)


def test_skill_creator_ends_in_a_draft_that_runs_and_opens_in_the_wizard(agent, model):
    answers = {"title": "Fault count", "purpose": "Counts faults.", "report": REPORT}
    changes = {"should_start": ["Count the site faults"], "samples": ["harbour-february.txt"]}
    model.script = in_turn(
        call("activate_skill", name="skill-creator"),
        call("draft_skill", answers={"title": "Fault count"}),
        call("draft_skill", answers=answers | {"samples": ["harbour-january.txt"], "network": "*"}),
        call("draft_skill", answers=changes, revise=True),
        Say("Drafted."),
    )
    agent.conversation().upload(VISITS).ask("Create a skill")
    _, refused, first, revised = model.requests[-1].results
    assert "Say what it is for" in refused and "“network”" in str(first["warnings"])
    page = agent.get("/library/skills/fault-count")
    assert (page["state"], page["triggers"]) == ("draft", ["Count the site faults"])
    draft = Draft.start(agent, skill="fault-count")
    assert revised["link"] == first["link"] == f"#/library/wizard/{draft.shown['id']}"
    assert draft.files.paths() == ["samples/harbour-february.txt"]

    chat = agent.conversation(agent.post("/library/skills/fault-count/test-chats")["id"])
    started = agent.post(
        f"{chat.upload(VISITS).path}/workflows", skill="fault-count", use_model=False
    )
    assert agent.ended(started["run"])["outputs"]["totals"] == TOTALS


def test_the_agent_can_follow_a_skill_to_its_policy_and_its_word_template(agent):
    given = {
        "Tenant's $letter.docx": paragraph_in_word("Dear [Name],"),
        "Policy.docx": paragraph_in_word("Leaks take three days."),
    }
    answers = {"title": "Repairs", "purpose": "Confirms repairs.", "steps": ["Write to them."]}
    answers |= dict(zip(("template", "references"), given, strict=True))
    agent.conversation().upload(given).tool("draft_skill", answers=answers)
    draft = Draft.start(agent, skill="repairs")
    assert "will not be used" in draft.warnings("output")
    key = draft.answer(output={"format": "docx"}).build()["skill"]
    chat = agent.conversation(agent.post(f"/library/skills/{key}/test-chats")["id"])

    instructions = chat.tool("activate_skill", name=key)["instructions"]
    policy, copying = (re.search(f"`({x}.*?)`", instructions)[1] for x in ("references/", "cp "))
    assert "three days" in chat.tool("read_skill_file", skill=key, path=policy)["text"]
    (template,) = chat.tool("run_shell", skill=key, command=copying)["files"]
    words = [template, '{"Name": "Ms Cole"}', "Letter.docx"]
    chat.tool("run_script", skill="docx", script="scripts/fill.py", args=words)
    assert docx.Document(io.BytesIO(chat.file("Letter.docx"))).paragraphs[0].text == "Dear Ms Cole,"


def paragraph_in_word(text):
    document = docx.Document()
    document.add_paragraph(text)
    return saved(document.save)
