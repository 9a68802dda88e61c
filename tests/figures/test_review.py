import io
import json
import zipfile

from tests.harness import plays
from tests.harness.dabhand import skill_md
from tests.harness.plays import SKILL
from tests.harness.samples import SETS, expected, weekly_report, word_text

SUNDAYS = [f"2026-11-{day:02}" for day in (1, 8, 15, 22, 29)]


class Review:
    def __init__(self, server, run):
        self.server, self.path = server, f"/runs/{run['id']}/review"

    def attempt(self, action, file, **more):
        ruling = {"action": action, "file": file, **more}
        return self.server.http.post(f"{self.path}/decisions", json=ruling)

    def decide(self, action, file, **more):
        """The cases that are still open, by name."""
        response = self.attempt(action, file, **more)
        assert response.is_success, response.text
        return [case["name"] for case in response.json()["cases"] if not case["settled"]]

    def refusal(self, action, file, **more):
        return self.attempt(action, file, **more).json()["error"]

    def supply(self, name, content, instead_of):
        params = {"instead_of": instead_of}
        return self.server.ok("PUT", f"{self.path}/files/{name}", params=params, content=content)

    def go_on(self):
        return self.server.ended(self.server.post(f"{self.path}/continue")["run"])


def test_a_chat_goes_on_with_the_agent_told_what_was_decided(agent, model):
    model.script = plays.monthly_report()
    chat = agent.conversation().upload(SETS["trouble"])
    run = chat.ask("The report for November 2026, please")
    review = Review(agent, run)
    review.decide("use", "b.docx")
    review.decide("correct", "c.docx", value="none")
    for field, value in (
        ("week ending", "22 Nov 2026"),
        ("tickets", "1 300"),
        ("escalations", "9"),
    ):
        still_open = review.decide("correct", "d.docx", field=field, value=value)
    assert still_open == ["e.docx"]
    assert review.decide("accept", "e.docx") == []

    done = review.go_on()
    assert "I chose 'b.docx' in place of 'b other.docx'." in model.requests[-1].asked
    assert (
        "A person gave 1,300 as tickets for 'd.docx'." in model.requests[-1].results[2]["decided"]
    )
    report = word_text(*done["files"].values())
    assert "All weeks | 6,650 | 1,734" in report
    assert "A person accepted more escalations than tickets in 'e.docx'." in report
    asked = sum(request.is_subagent for request in model.requests)
    chat.ask("The report for November 2026, once more")
    assert sum(request.is_subagent for request in model.requests) == asked
    assert review.go_on()["id"] == done["id"]
    assert "already gone on" in review.refusal("leave_out", "e.docx")


def test_prose_needs_no_model_and_a_label_is_pointed_at_once(server):
    chat, right = server.conversation().upload(SETS["prose"]), expected("prose")
    review = Review(server, chat.run(SKILL, month="2026-11"))
    assert "several values" in review.refusal("point", "notes-1.docx", field="tickets", at="queue")
    for number, week in enumerate(right["weeks"], 1):
        for field in ("tickets", "escalations"):
            where = {"field": field, "at": "paragraph 3", "value": str(week[field])}
            review.decide("point", f"notes-{number}.docx", **where)
    assert review.go_on()["outputs"] == {key: right[key] for key in ("weeks", "totals")}
    assert not any(decision["is_label"] for decision in server.get("/decisions"))

    def report(day, intake):
        return weekly_report(day, intake, 5).replace(b"Tickets", b"Front door")

    chat.upload({f"odd/{day}.txt": report(day, 100 + n) for n, day in enumerate(SUNDAYS[:4])})
    review = Review(server, chat.run(SKILL, month="2026-11", folder="odd"))
    assert review.decide("point", "2026-11-01.txt", at="Front door") == ["week ending 2026-11-29"]
    review.supply("late.txt", report(SUNDAYS[4], 594), "week ending 2026-11-29")
    done = review.go_on()
    assert done["outputs"]["totals"] == {"tickets": 1000, "escalations": 25}
    assert "A person taught that “Front door” means tickets." in word_text(*done["files"].values())

    table = "Week ending,{}\n2026-11-01,4\n2026-11-08,5"
    chat.upload({f"{name}.csv": table.format(name).encode() for name in ("Tickets", "Front door")})
    fields = [{"name": "week_ending", "type": "date"}, {"name": "tickets", "type": "number"}]
    for name, times in (("Tickets", 0), ("Front door", 1)):
        read = chat.tool("extract", files=[f"{name}.csv"], fields=fields)
        assert (read["records"], len(read["decided"])) == (2, times)


FIELDS = [{"name": "amount", "type": "number"}, {"name": "paid", "type": "date"}]
TOTAL = """
import sys
from dabhand_kit import figures, script
paid = figures.total(one.values["amount"] for one in figures.load(sys.argv[1]))
script.finish({"total": float(paid)})
"""
WORKFLOW = """skill spend {
  output: total (number) from sum.data.total
  step read { tool: extract args: { files: ["drive/review-bills"], fields: %s } output: found }
  step sum {
    tool: run_script
    args: { skill: this_skill, script: "total.py", args: [found.file] }
    output: sum
  }
}"""
BILLS = {
    "a.txt": b"Amount: 1.204\nPaid: 3 May 2026",
    "b.txt": b"Amount: 10\nPaid: soon",
    "c.docx": b"junk\0",
    "empty.txt": b"",
    "other.txt": b"Amount: 5 or 6\nPaid: 4 May 2026",
}


def test_any_skill_is_reviewed_and_a_decision_keeps_to_its_content_and_its_purpose(server, chat):
    workflow = WORKFLOW % json.dumps(FIELDS)
    files = {"SKILL.md": skill_md("spend"), "workflow.skill": workflow, "total.py": TOTAL}
    server.add_skill("spend", files)
    for name, content in BILLS.items():
        server.ok("PUT", f"/drive/files/review-bills/{name}", content=content)
    review = Review(server, chat.run("spend"))

    for action, file, more, words in [
        ("correct", "a.txt", {"value": "1,204"}, "could mean two things"),
        ("correct", "b.txt", {"value": "03/05/2026"}, "could mean 3 May 2026 or 5 March 2026"),
        ("correct", "b.txt", {"value": "3 May"}, "has no year"),
        ("correct", "b.txt", {"field": "payd", "value": "1"}, "Did you mean 'paid'?"),
        ("accept", "a.txt", {"value": "7"}, "offers 1,204 and 1.204"),
        ("accept", "b.txt", {}, "The choices are: correct, point, leave out"),
        ("leave_out", "z.txt", {}, "is not in this review"),
    ]:
        assert words in review.refusal(action, file, **more)
    review.decide("accept", "a.txt", value="1204")
    review.decide("correct", "b.txt", value="3 May 2026")
    review.supply("c.txt", b"Amount: 100\nPaid: 1 May 2026", "c.docx")
    review.decide("leave_out", "empty.txt")
    assert review.decide("leave_out", "other.txt") == []
    assert review.go_on()["outputs"] == {"total": 1314}

    # Reading the same files for something else does not hide what was decided about the amounts.
    amounts = chat.tool("extract", files=["drive/review-bills"], fields=FIELDS)["rows"]
    chat.tool("extract", files=["drive/review-bills"], fields=[{"name": "payee", "type": "text"}])
    chat.python(f"open('a.md', 'w').write({amounts[0]['values']['amount'].split()[1]!r})")
    decisions = chat.tool("hand_over", path="a.md")["file"]["decisions"]
    assert "A person accepted 1,204 as amount in 'drive/review-bills/a.txt'." in decisions
    assert "A person left out 'drive/review-bills/other.txt'." in decisions

    changed = BILLS["b.txt"] + b"\n"
    chat.upload({"b.txt": changed, "blank.txt": b"", "same.txt": BILLS["a.txt"]})
    result = chat.tool("extract", files=["."], fields=FIELDS)
    assert [item["file"] for item in result["review"]] == ["b.txt", "blank.txt"]
    assert result["decided"] == ["A person accepted 1,204 as amount in 'same.txt'."]
    result = chat.tool("extract", files=["drive/review-bills/other.txt"], fields=FIELDS[1:])
    assert (result["counts"], result["decided"]) == ({"read": 1}, [])


def test_one_record_of_a_file_is_reviewed_alone_even_in_a_zip(server, chat):
    rows = [f"{day},{100 + n},5" for n, day in enumerate(SUNDAYS)]
    rows[1:3] = ["2026-11-08,-7,5", "2026-11-15,1,1", "2026-11-15,2,2"]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("weeks.csv", "\n".join(["Week ending,Tickets,Escalations", *rows]))
        zipped.writestr("broken.docx", b"junk\0")
    run = chat.upload({"all.zip": archive.getvalue()}).run(SKILL, month="2026-11")
    review = Review(server, run)
    still_open = review.decide("correct", "weeks.csv (row 3)", value="7")
    assert sorted(still_open) == ["all.zip/broken.docx", "all.zip/weeks.csv (row 4)"]
    review.decide("add_together", "weeks.csv (row 4)")
    review.supply("rota.txt", b"Ann is on Mondays.", "broken.docx")
    assert review.go_on()["outputs"]["totals"] == {"tickets": 317, "escalations": 23}


def test_what_extract_never_read_is_left_out_through_the_workflows_input(server, chat):
    script = """
import sys
from dabhand_kit.script import finish
items = [(name, f"{name} is odd.") for name in ("a.bin", "March") if name not in str(sys.argv)]
finish({}, review=items)
"""
    workflow = """skill odd {
      input: leave_out (list, optional)
      step check {
        tool: run_script
        args: { skill: this_skill, script: "check.py", options: { no: leave_out } }
      }
    }"""
    server.add_skill(
        "odd", {"SKILL.md": skill_md("odd"), "workflow.skill": workflow, "check.py": script}
    )
    review = Review(server, chat.upload({"a.bin": b"1"}).run("odd"))
    assert review.decide("leave_out", "a.bin") == ["March"]
    assert review.decide("accept", "March") == []
    assert (review.go_on()["status"], server.get("/decisions")) == ("done", [])
