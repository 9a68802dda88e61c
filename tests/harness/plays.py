"""Scripts in which the model does as the bundled skills tell it."""

import json
import re
from datetime import datetime

from tests.harness.model import Say, call, in_turn

SKILL = "customer-service-monthly-report"

_PATTERNS = {
    "week_ending": r"(?:Week ending:|up to Sunday) (\d+ \w+ \d{4})",
    "tickets": r"(?:Ticket volume \||took in) (\d[\d,]*)",
    "escalations": r"(?:Escalations \||and another) (\d[\d,]*)",
    "first_response_hours": r"response \(hours\) \| ([\d.]+)",
}


def weekly_values(request):
    """What a good subagent would claim for a tidy, prose or troubled sample."""
    document = request.turns[1][1] if request.turns[0][0] == "system" else request.turns[0][1]
    values = {}
    for name, pattern in _PATTERNS.items():
        if found := re.search(pattern, document):
            value = found[1].replace(",", "")
            if name == "week_ending":
                value = datetime.strptime(value, "%d %B %Y").date().isoformat()
            values[name] = {"value": value, "quote": found[0]}
    issues = re.findall(r"\] (.+) \| (\d+)", document.partition("Issue | Tickets")[2])
    values["top_issues"] = [
        {"values": {"issue": issue, "tickets": count}, "quote": f"{issue} | {count}"}
        for issue, count in issues
    ]
    return values


def read_weekly_report(request):
    return call("record_values", values=weekly_values(request))


def monthly_report(subagent=read_weekly_report, **options):
    def build_or_ask(request):
        data = request.results[3]["data"]
        if review := request.results[3].get("review"):
            return Say("Please review: " + " ".join(item["reason"] for item in review))
        args = [data["outline"], data["report"]]
        return call("run_script", skill="bundled:docx", script="scripts/build.py", args=args)

    parent = in_turn(
        call("activate_skill", name=SKILL),
        call("choose_files"),
        lambda request: call(
            "extract",
            files=[request.results[1]["source"]],
            fields=re.search(r"`(/skills/\S+\.json)`", request.results[0])[1],
        ),
        lambda request: call(
            "run_script",
            skill=SKILL,
            script="scripts/summarise.py",
            args=[request.results[2]["file"]],
            options={"month": "2026-11", **options},
        ),
        build_or_ask,
        lambda request: call("hand_over", path=request.results[3]["data"]["report"]),
        lambda request: Say(request.results[3]["data"]["message"]),
    )
    return lambda request: subagent(request) if request.is_subagent else parent(request)


CHANGES = {
    "Drop the Top issues section": {"sections": ["no Top issues"]},
    "Add response time": {"fields": ["response time"]},
    "Make it a bar chart": {"chart": "bar"},
}


def revisions():
    """The monthly report, and then each of `CHANGES` that is asked for, on top of those before."""
    first = monthly_report()

    def summarise(request):
        said = [text for role, text in request.turns if role == "user"]
        options = {k: v for ask, new in CHANGES.items() if ask in said for k, v in new.items()}
        read = next(json.loads(text) for _, text in request.turns if '"file": "extracted/' in text)
        return call(
            "run_script",
            skill=SKILL,
            script="scripts/summarise.py",
            args=[read["file"]],
            options={"month": "2026-11", **options},
        )

    def write(request):
        data = request.results[0]["data"]
        return call("run_script", skill="bundled:docx", script=data["script"], args=data["args"])

    change = in_turn(
        summarise,
        write,
        lambda request: call("hand_over", path=request.results[0]["data"]["report"]),
        lambda request: Say(f"Done: {request.asked.lower()}."),
    )
    return lambda request: change(request) if request.asked in CHANGES else first(request)
