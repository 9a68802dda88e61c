"""Chats in which the model makes a report in its own way, and saving them as workflows."""

import re

from tests.harness import library
from tests.harness.model import Say, call, in_turn
from tests.harness.samples import weekly_report

FIELDS = [
    {"name": "week_ending", "type": "date", "labels": ["week ending"]},
    {"name": "tickets", "type": "number", "labels": ["tickets"]},
]
DONE = Say("It is ready.")
WEEKS = {
    "2026-10-11": ("11 October 2026", 1101),
    "2026-10-18": ("18 October 2026", 1202),
    "2026-10-25": ("25 October 2026", 1304),
    "2026-11-08": ("8 November 2026", 2017),
    "2026-11-15": ("15 November 2026", 2130),
}
REPORTS = {f"week-{day}.txt": weekly_report(*week, 1) for day, week in WEEKS.items()}
SALES = b"""Sold,Paid,Team,Amount
2026-09-12,2026-09-20,North,101
2026-10-03,2026-10-09,North,213
2026-10-31,2026-11-02,South,324
2026-11-01,2026-11-05,North,435
2026-11-30,2026-12-04,South,546
"""


def read_week(request):
    """As a subagent."""
    day, tickets = re.search(
        r"(?s)ending: (\d+ \w+ 2026).*?Tickets: (\d+)", request.turns[-1][1]
    ).groups()
    iso = next(iso for iso, week in WEEKS.items() if week[0] == day)
    values = {
        "week_ending": {"value": iso, "quote": f"Week ending: {day}"},
        "tickets": {"value": tickets, "quote": f"Tickets: {tickets}"},
    }
    return call("record_values", values=values)


def play(model, *replies, subagent=read_week):
    """The last is given again if Dabhand asks for untraced numbers to be mended."""
    parent, said = in_turn(*replies), []

    def script(request):
        if request.is_subagent:
            return subagent(request)
        if not request.asked.startswith("This is Dabhand"):
            said.append(parent(request))
        return said[-1]

    model.script = script


def references(result):
    return re.findall(r"\{\{f\d+\}\}", result["stdout"])


def save(server, run, **wish):
    assert run["status"] == "done", run
    return server.post(f"/runs/{run['id']}/workflow", **wish)


def refusal(server, run, **wish):
    response = server.http.post(f"/runs/{run['id']}/workflow", json=wish)
    assert response.status_code in (400, 409), response.text
    return response.json()["error"]


def run_draft(server, saved, files=None, **inputs):
    """In a test chat of its own, with no model."""
    assert saved["reproduced"], saved
    chat = library.trial_chat(server, saved["key"]).upload(files or {})
    form = {"skill": saved["name"], "inputs": inputs, "use_model": False}
    return server.ended(server.post(f"{chat.path}/workflows", **form)["run"])
