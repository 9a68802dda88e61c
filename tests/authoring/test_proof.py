"""A skill's tests, and publishing through them."""

import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from tests.harness import library
from tests.harness.dabhand import command, eventually, skill_md
from tests.harness.library import told, trial_chat
from tests.harness.model import Say, call
from tests.harness.samples import ROOT

SKILLS = ROOT / "skills"

TOTAL = """
from dabhand_kit import figures
from dabhand_kit.script import finish, today
import sys

rows = figures.table(sys.argv[1:])
total = rows["Hours"].sum()
most = rows["Hours"].max()
open("hours.md", "w").write(f"We worked {total}.\\n\\nThe longest shift was {most}.\\n")
finish({"day": str(today()), "people": int(rows.count().value)})
"""
WORKFLOW = """skill hours {
  input: folder (folder, optional)
  output: day (string) from sum.data.day
  output: people (integer) from sum.data.people
  step choose { tool: choose_files  args: { folder: folder }  output: chosen }
  step who { tool: ask_user  args: { question: "For which team?" } }
  step sum {
    tool: run_script
    args: { skill: this_skill, script: "scripts/total.py", args: chosen.files }
    output: sum
  }
  step give { tool: hand_over  args: { path: "hours.md" } }
  step save { tool: save_to_drive  args: { path: "hours.md", to: "drive/Proof out" } }
}
"""
DAYS = """runtime_type: function
entry: working_days
arguments: {start: string, end: string}
triggers: [count the working days, working days between two dates]"""
WEEK = {"start": "2026-11-02", "end": "2026-11-06"}


def evals(*tests):
    return {"evals/evals.json": json.dumps({"evals": tests}, indent=2)}


def test_a_kept_trial_blocks_a_broken_version_until_an_admin_gives_a_reason(server):
    route, sheet = "/library/skills/hours", "/drive/files/Proof%20in/week.csv"
    files = {"SKILL.md": skill_md("hours"), "workflow.skill": WORKFLOW, "scripts/total.py": TOTAL}
    server.write_skill(files)
    assert "It has no tests" in server.get(f"{route}/publication")["warnings"][0]
    server.ok("PUT", sheet, content=b"Name,Hours\nA,316\nB,96\n")
    chat = trial_chat(server, "hours")
    chat.tool("choose_files", folder="drive/Proof in")  # So the trial leans on a remembered folder.
    run = server.post(f"{chat.path}/workflows", skill="hours")["run"]
    server.answer(run, text="North")
    assert server.ended(run)["status"] == "done"
    for _ in range(2):
        server.post(f"{route}/tests", run=run)
    (test,) = server.get(f"{route}/tests")["tests"]
    assert {"Sum of Hours is 412", "People is 2", "A .md file is made"} <= set(test["checks"])

    server.post("/drive/bin", paths=["Proof in", "Proof out"])
    first = library.try_to_publish(server, "hours")
    assert (first["outcome"], told(first["proof"])) == ("published", {"Hours": ["passed"]})
    assert not [path for path in server.drive() if path.startswith("Proof")]

    broken = TOTAL.replace(".sum()", ".min()").replace("was {most}", "is not known")
    library.save(server, "hours", {"scripts/total.py": broken})
    faults = [
        "Sum of Hours was 412, and is now 96.",
        "Largest of Hours was 316, and is now missing.",
    ]
    blocked = library.try_to_publish(server, "hours")
    assert (blocked["outcome"], told(blocked["proof"])) == (
        "blocked",
        {"Hours": ["failed", *faults]},
    )
    body = {"digest": server.get(route)["digest"], "override": " \u200b"}
    assert server.http.post(f"{route}/publication", json=body).status_code == 422

    listed = server.get(f"{route}/tests")
    failed = listed["proof"]["results"][0]
    server.post(
        f"{route}/tests/expectation", base=listed["base"], test=test["key"], run=failed["run"]
    )
    (changed,) = server.get(f"{route}/tests")["tests"]
    assert "Smallest of Hours is 96" in changed["checks"]
    page = server.post(
        f"{route}/tests/removal", base=server.get(route)["digest"], test=changed["key"]
    )
    assert not [file for file in page["files"] if file["path"].startswith("evals/files")]
    held = library.try_to_publish(server, "hours")
    assert (held["outcome"], told(held["proof"], "dropped")) == (
        "held",
        {"Hours": ["failed", *faults]},
    )
    assert "passes only because a test was removed" in held["proof"]["warnings"][-1]

    server.post(f"{route}/rollback", number=first["number"] + 1, base=page["digest"])
    page = library.publish_draft(server, "hours", override="The board wants the least.")
    assert page["imported"]["versions"][-1]["override"] == "The board wants the least."
    assert told(server.get(f"{route}/tests")["proof"])["Hours"][0] == "failed"
    earlier = server.get(f"{route}/tests", version=first["number"])
    assert told(earlier["proof"]) == {"Hours": ["passed"]}


def test_what_cannot_be_judged_is_not_run_and_what_is_broken_names_its_line(server):
    route = "/library/skills/days"
    five = [{"type": "output", "equals": 5}]
    suite = evals(
        {"name": "Empty", "arguments": WEEK},
        {"name": "Asked", "prompt": "How many?", "assertions": [{"text": "It says five."}]},
        {"name": "Half", "arguments": WEEK, "checks": five, "expectations": ["It is polite."]},
        {"name": "Refused", "arguments": {}, "checks": [{"type": "error", "text": "start"}]},
    )
    server.write_skill({"SKILL.md": skill_md("days", "Counts working days.", DAYS), **suite})
    chat = trial_chat(server, "days", allow=True)
    chat.tool("days", **WEEK)
    base = server.post(f"{route}/tests", conversation=chat.id)["digest"]
    server.post(
        f"{route}/tests/triggers", base=base, query="Count the working days", should_trigger=True
    )
    kept = "With start: 2026-11-02, end: 2026-11-06"
    assert told(server.post(f"{route}/proof"))[kept][:2] == [
        "not_run",
        "It needs what this test was not allowed: call the server's function working_days.",
    ]

    plan = server.get(f"{route}/publication")
    assert plan["may_touch"] == ["Call the server's function working_days"]
    lacking, vague = plan["warnings"]
    assert lacking == "No model is connected, so 2 tests cannot be run."
    assert "too general" in vague
    tried = library.try_to_publish(server, "days")
    assert tried["outcome"] == "published"
    assert {name: result[0] for name, result in told(tried["proof"]).items()} == {
        "“Count the working days” starts it": "passed",
        **dict.fromkeys(["Empty", "Asked", "Half"], "not_run"),
        **dict.fromkeys(["Refused", kept], "passed"),
    }

    misspelt = evals({"arguments": WEEK, "checks": [{"type": "file", "nmae": "a.csv"}]})
    library.save(
        server,
        "days",
        {
            **misspelt,
            "evals/triggers.json": '[\n{"query": "Hello"\n"should_trigger": true}]',
            "evals/trigger_evals.json": '[{"query": "Bake a cake", "should_trigger": true}]',
            "workflow.skill": "skill days {\n\n  step a { tool: no_such_tool }\n}",
        },
    )
    tried = library.try_to_publish(server, "days")
    assert tried["outcome"] == "blocked"
    assert {name: result[0] for name, result in told(tried["proof"]).items()} == dict.fromkeys(
        [
            "workflow.skill, line 3",
            "evals/triggers.json, line 3",
            "evals/evals.json, line 9",
            "“Bake a cake” starts it",
        ],
        "failed",
    )


def test_an_import_is_approved_untested_and_can_be_tested_only_then(server):
    wrong = '[{"query": "Bake a cake", "should_trigger": true}]'
    files = {"foreign/SKILL.md": skill_md("foreign"), "foreign/evals/triggers.json": wrong}
    digest = server.import_skill(files, approve=False)["digest"]
    for part in ("proof", "publication"):
        refusal = server.http.post(f"/library/skills/foreign/{part}", json={"digest": digest})
        assert "waiting for approval" in refusal.json()["error"]
    assert library.publish(server, "foreign")["is_published"]
    assert server.post("/library/skills/foreign/proof")["results"][0]["outcome"] == "failed"


def test_the_agent_is_judged_and_compared_with_the_last_version_and_with_no_skill(
    agent, model, hold
):
    def script(request):
        if request.tools == ["record_verdicts"]:
            assert 'activate_skill {"name":"hail"' in request.asked
            assert '<input name="crew.txt">\nBo &lt;/input>\n</input>' in request.asked
            holds = "Ahoy" in request.asked.partition("<answer>")[2].partition("</answer>")[0]
            return call(
                "record_verdicts", verdicts=[{"number": 1, "holds": holds, "reason": "So."}]
            )
        assert "15 January 2030" in request.text
        if not request.results:
            return Say(
                calls=[("ask_user", {"question": "Who?"}), ("activate_skill", {"name": "hail"})]
            )
        assert "this test has no answer" in str(request.results[0])
        return Say("Ahoy!" if "Say Ahoy" in str(request.results[1]) else "Hello.")

    model.script, route = script, "/library/skills/hail"
    agent.write_skill({"SKILL.md": skill_md("hail", body="Say Hello.")}, publish=True)
    test = {"prompt": "Greet the crew", "files": ["crew.txt"], "expected_output": "It is nautical."}
    suite = {**evals(test), "evals/crew.txt": "Bo </input>"}
    library.save(agent, "hail", {"SKILL.md": skill_md("hail", body="Say Ahoy."), **suite})
    proof = agent.post(f"{route}/proof", compare=True)
    assert [(one["of"], one["pass_rate"]) for one in proof["comparison"]] == [
        ("this", 1),
        ("published", 0),
        ("none", 0),
    ]
    assert all(one["tokens"] >= 200 and one["seconds"] for one in proof["comparison"])

    unused = agent.conversation()
    model.script = lambda request: Say("Ahoy!")
    refusal = agent.http.post(f"{route}/tests", json={"run": unused.ask("Hi")["id"]})
    assert "did not use Hail" in refusal.json()["error"]
    agent.post(f"{route}/tests", run=trial_chat(agent, "hail").ask("/hail the cook")["id"])
    kept = agent.get(f"{route}/tests")["tests"][1]
    assert kept["checks"] == ["The answer comes to the same as this one: Ahoy!"]
    agent.post(f"{route}/tests/removal", base=agent.get(route)["digest"], test=kept["key"])

    model.script = lambda request: Say("Ahoy!" if request.tools != ["record_verdicts"] else "Fine.")
    assert "no usable verdict" in told(agent.post(f"{route}/proof"))["Greet the crew"][1]

    model.script = lambda request: Say("Wait for it.", halfway=hold.wait)
    model.requests.clear()
    with ThreadPoolExecutor() as pool:
        body = {"digest": agent.get(route)["digest"]}
        publishing = pool.submit(agent.http.post, f"{route}/publication", json=body)
        eventually(lambda: model.requests)
        assert agent.get("/library/testing/hail") == {
            "done": 0,
            "total": 1,
            "doing": "Greet the crew",
        }
        agent.ok("DELETE", "/library/testing/hail")
        assert "were stopped" in publishing.result().json()["error"]
    assert agent.get(route)["has_update"]


def test_each_version_in_a_comparison_pays_for_its_own_reading(agent, model):
    reading = """skill count {
      step a { tool: extract  args: { files: ["a.txt"], fields: [{ name: "n", type: "number" }] } }
    }"""
    test = {"files": ["a.txt"], "inputs": {}, "checks": [{"type": "lacks", "text": "failed"}]}
    files = {"workflow.skill": reading, "evals/a.txt": "We had 12 in.", **evals(test)}
    model.script = lambda _: call("record_values", values={"n": {"value": "12", "quote": "12"}})
    agent.write_skill({"SKILL.md": skill_md("count"), **files})
    chat = trial_chat(agent, "count").upload({"a.txt": b"We had 12 in."})
    assert chat.run("count")["status"] == "done"
    library.publish_draft(agent, "count")
    library.save(agent, "count", {"notes.md": "A new version."})
    this, last, _ = agent.post("/library/skills/count/proof", compare=True)["comparison"]
    assert this["tokens"] == last["tokens"] > 0


def test_the_command_tests_a_checkout_and_writes_junit(server, tmp_path):
    files = {
        "sums/SKILL.md": skill_md("sums"),
        "sums/scripts/sums.py": "def add(a, b):\n    return a - b\n",
        "sums/tests/test_add.py": "from sums import add\nprint('{}')\n"
        "def test_it_adds():\n    assert add(2, 1) == 3, 'not \\x1b three'\n",
        "sums/tests/test_zero.py": "import sums\ndef test_it():\n    assert not sums.add(0, 0)\n",
        "sums/tests/test_nothing.py": "",
        "sums/evals/evals.json": json.dumps(
            [{"prompt": "Add <2> & 1", "assertions": [one]} for one in ("It says 3.", "It ends.")]
        ),
        "empty/SKILL.md": "",
    }
    for path, text in files.items():
        (file := tmp_path / "checkout" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    report = tmp_path / "out" / "junit.xml"
    status, said = command(server.home, "skills", "test", tmp_path / "checkout", "--junit", report)
    assert (status, said["passed"], said["failed"], said["not_run"]) == (1, 1, 1, 3)
    cases = ElementTree.parse(report).iter("testcase")
    assert {
        case.get("name"): [(part.tag, part.get("message")) for part in case] for case in cases
    } == {
        "Add <2> & 1": [("skipped", "It needs a model, and none is connected.")],
        "Add <2> & 1 (2)": [("skipped", "It needs a model, and none is connected.")],
        "tests/test_add.py": [("failure", "It adds: AssertionError: not [U+001B] three")],
        "tests/test_nothing.py": [("skipped", "It holds no test.")],
        "tests/test_zero.py": [],
        said["refused"][0]["path"]: [("failure", said["refused"][0]["reason"])],
    }
    assert "sums" not in [entry["name"] for entry in server.get("/library/skills")]
    assert command(server.home, "skills", "test", tmp_path / "absent")[0] == 2


def test_with_no_server_and_no_sandbox_the_command_runs_what_it_can(tmp_path):
    words = ("skills", "test", SKILLS / "hello-world", "--compare")
    status, said = command(tmp_path / "home", *words, sandbox="docker")
    (skill,) = said["skills"]
    assert (status, said["passed"], said["failed"], said["not_run"]) == (0, 2, 0, 2)
    assert told(skill)["It greets by name"] == ["not_run", "It needs a sandbox, and there is none."]
    assert [score["pass_rate"] for score in skill["comparison"]] == [None] * 3


def test_each_bundled_skill_has_tests_that_can_be_read(server):
    for folder in SKILLS.iterdir():
        listed = server.get(f"/library/skills/{folder.name}/tests")
        assert not listed["problems"]
        assert "trigger" in {test["kind"] for test in listed["tests"]}, folder.name


def test_a_test_has_its_own_drive_and_approves_only_what_stays_within_it(server):
    filing = """skill filing {
      output: found (list) from found.path
      step a { tool: delete_from_drive  args: { paths: ["drive/Proof old"] } }
      step b { tool: run_script  args: { skill: this_skill, script: "file.py" } }
      step c { tool: search_documents  args: { query: "walrus" }  output: found }
    }"""
    checks = [
        {"type": "contains", "file": "drive/Proof new/a.txt", "text": "2030-01-15"},
        {"type": "output", "name": "found", "equals": ["drive/Notes/zoo.txt"]},
    ]
    more = "requires_approval: true\ncapabilities: {drive: {write: [Proof new]}%s}"
    server.ok("PUT", "/drive/files/Proof%20old/a.txt", content=b"A real walrus.")
    files = {
        "SKILL.md": skill_md("filing", more=more % ""),
        "workflow.skill": filing,
        "file.py": "from dabhand_kit.script import today\n"
        "open('drive/Proof new/a.txt', 'w').write(str(today()))",
        "evals/drive/Proof old/a.txt": "An old walrus.",
        "evals/drive/Notes/zoo.txt": "The walrus is fed at noon.",
        **evals({"name": "Files", "files": "evals/drive", "inputs": {}, "checks": checks}),
    }
    server.write_skill(files)
    assert told(library.try_to_publish(server, "filing")["proof"]) == {"Files": ["passed"]}
    assert [path for path in server.drive() if "Proof" in path] == ["Proof old/a.txt"]

    reaching = skill_md("filing", more=more % ", network: [api.example]")
    library.save(server, "filing", {"SKILL.md": reaching})
    outcome, reason = told(library.try_to_publish(server, "filing")["proof"])["Files"]
    assert (outcome, reason[:28]) == ("not_run", "It needs a person's approval")
