import json

import pytest

from tests.harness.dabhand import skill_md
from tests.harness.drive import Drive, refusal
from tests.harness.plays import SKILL
from tests.harness.schedules import Schedule, add_workflow

_GOOD = {"month": "last month", "folder": "Weekly"}


@pytest.fixture
def wish(server):
    Drive(server).put({"Weekly/a.txt": b"a"})
    return {"skill": SKILL, "every": "month", "inputs": _GOOD}


def test_a_schedule_is_said_back_with_what_last_month_will_be(server, wish):
    made = server.post("/schedules", **wish, on="last", at="7:05", time_zone="america/new york")
    assert made["words"] == "Every month on the last day at 07:05 (America/New York)"
    assert made["folder"] == f"Scheduled/{made['name']}"
    first, second, _ = made["next"]
    assert second["inputs"] == {"month": first["at"][:7]}
    assert server.get("/schedules") == [made]


def test_what_could_not_run_is_refused_when_it_is_saved(server, wish):
    server.add_skill("talk", {"SKILL.md": skill_md("talk")})
    server.write_skill({"SKILL.md": skill_md("unready"), "workflow.skill": "skill unready {}"})
    for change, words in [
        ({"skill": "hello-wrld"}, "Did you mean 'hello-world'?"),
        ({"skill": "talk"}, "has no workflow.skill"),
        ({"skill": "unready"}, "is a draft"),
        ({"inputs": {"folder": "Weekly"}}, "`month` is needed"),
        ({"inputs": _GOOD | {"month": "yesterday"}}, "`month` must be a month"),
        ({"inputs": _GOOD | {"month": "lsat month"}}, "`month` must be a month"),
        ({"inputs": _GOOD | {"moth": "x"}}, "There is no input 'moth'"),
        ({"inputs": _GOOD | {"chart": "x" * 100_001}}, "100,000 characters"),
        ({"inputs": _GOOD | {"chart": json.loads("[" * 300 + "]" * 300)}}, "nested too deeply"),
        ({"inputs": {"month": "last month"}}, "`folder` is needed"),
        ({"inputs": _GOOD | {"folder": "Weakly"}}, "Did you mean 'drive/Weekly'?"),
        ({"folder": "drive/weekly/Done"}, "read by the next run"),
        ({"inputs": _GOOD | {"folder": "drive"}}, "read by the next run"),
        ({"folder": "Weekly/a.txt/Done"}, "'Weekly/a.txt' is a file"),
        ({"folder": "../Done"}, "leads outside"),
        ({"folder": "/"}, "Name a folder"),
        ({"time_zone": "Tokyo"}, "Write it like Asia/Tokyo"),
        ({"timezone": "UTC"}, "timezone"),
        ({"at": "24:00"}, "not a time"),
        ({"on": 0}, "not a day of the month"),
        ({"every": "week", "on": "t"}, "not a day of the week"),
        ({"every": "day", "on": 3}, "takes no `on`"),
        ({"every": None}, "Say when"),
        ({"cron": "* * * * *"}, "not both"),
        ({"every": None, "cron": "* * * * * *"}, "five fields"),
        ({"every": None, "cron": "0 9 30 2 *"}, "Bad day-of-month"),
        ({"every": None, "cron": "0 9 */20 * 1#5"}, "would never run"),
        ({"every": None, "cron": "* 2 25-31 3 */7", "time_zone": "CET"}, "would never run"),
    ]:
        status, error = refusal(server.http.post("/schedules", json=wish | change))
        assert status in (404, 413, 422)
        assert words in error
    assert server.get("/schedules") == []


@pytest.mark.parametrize("folder", ['"drive/Weekly"', "place"])
def test_results_stay_out_of_a_folder_that_is_named_in_plain_text(server, wish, folder):
    step = f"step choose {{ tool: choose_files  args: {{ folder: {folder} }} }}"
    add_workflow(server, f"input: place (string)\n{step}")
    wish |= {"skill": "flow", "inputs": {"place": "Weekly"}, "folder": "Weekly"}
    assert "read by the next run" in refusal(server.http.post("/schedules", json=wish))[1]


def test_text_that_only_looks_relative_stays_text(server):
    add_workflow(server, "input: song (string) input: start_date (string) input: title (string)")
    inputs = {"song": "yesterday", "start_date": "today", "title": "Up to {today}"}
    coming = Schedule(server, inputs=inputs).made["next"][0]
    day = coming["inputs"]["start_date"]
    assert day.endswith("-01")
    assert coming["inputs"] == {"start_date": day, "title": f"Up to {day}"}


def test_a_workflow_that_has_a_usual_folder_needs_no_other(server, wish):
    choice = 'step choose { tool: choose_files args: { folder: folder, usual: "drive/Weekly" } }'
    add_workflow(server, f"input: folder (folder, optional)\n{choice}")
    wish |= {"skill": "flow", "inputs": {}}

    assert server.get("/schedules/form", skill="flow")["fields"][0]["usual"] == "drive/Weekly"
    assert server.http.post("/schedules", json=wish).is_success
    inside = server.http.post("/schedules", json=wish | {"folder": "Weekly/Done"})
    assert "read by the next run" in inside.text
