"""Depots' weekly returns, and a model that helps to make a report skill of them and follows it."""

import re
from datetime import datetime

import docx

from tests.harness.model import Say, call, in_turn

TITLE, NAME = "Depot deliveries", "depot-deliveries"
REQUEST = "Total the parcels in these depot returns"
QUESTION = "Does a drop count as a parcel?"
LABELS = {
    "Depot": ("text", ["Depot"]),
    "Week ending": ("date", ["Week ending"]),
    "Parcels delivered": ("count", ["Parcels delivered", "Drops completed"]),
    "Parcels late": ("count", ["Parcels late"]),
}


def returns(folder, weeks):
    """A depot's weekly return for each."""
    folder.mkdir()
    for depot, ending, label, delivered, late in weeks:
        document = docx.Document()
        document.add_heading("Weekly return")
        document.add_paragraph(f"Depot: {depot}")
        document.add_paragraph(f"Week ending: {ending} 2026")
        table = document.add_table(0, 2)
        for row in [("Measure", "This week"), (label, delivered), ("Parcels late", late)]:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        document.save(folder / f"{depot}, {ending}.docx")
    return sorted(folder.iterdir())


def interview(request):
    if f"{QUESTION} → Yes" not in request.asked:
        return call("draft_skill", ask=[{"question": QUESTION, "suggestions": ["Yes", "No"]}])
    return call(
        "draft_skill",
        title=TITLE,
        purpose="Totals the parcels in our depots' weekly returns.",
        should_start=[REQUEST],
        should_not_start=["Book a van for Tuesday"],
        notes="A drop counts as a parcel.",
        makes_report=True,
    )


def propose(request):
    assert "Drops completed" in request.asked
    return call(
        "propose_report",
        values=[{"name": n, "kind": k, "labels": labels} for n, (k, labels) in LABELS.items()],
        totals=[{"how": "sum", "of": name} for name in ("Parcels delivered", "Parcels late")],
        groups=[{"by": "Depot"}],
    )


def read(request):
    values = {}
    for name, (kind, labels) in LABELS.items():
        found = re.search(rf"(?:{'|'.join(labels)})(?::| \|) (.+)", request.asked)
        value = found[1].replace(",", "")
        if kind == "date":
            value = datetime.strptime(value, "%d %B %Y").date().isoformat()
        values[name] = {"value": value, "quote": found[0]}
    return call("record_values", values=values)


def pick(request):
    is_wanted = "parcels" in request.asked and NAME in request.turns[0][1]
    return call("activate_skill", name=NAME) if is_wanted else Say("No skill does that.")


follow = in_turn(
    pick,
    call("choose_files"),
    lambda request: call(
        "extract",
        files=[request.results[1]["source"]],
        fields=re.search(r"`(/skills/\S+/fields\.json)`", request.results[0])[1],
    ),
    lambda request: call(
        "run_script", skill=NAME, script="scripts/report.py", args=[request.results[2]["file"]]
    ),
    lambda request: call("run_script", **request.results[3]["data"]["steps"][0]),
    lambda request: call("hand_over", path=request.results[3]["data"]["report"]),
    lambda request: Say(request.results[3]["data"]["message"]),
)


def play(request):
    parts = {"draft_skill": interview, "propose_report": propose, "record_values": read}
    return parts.get(", ".join(request.tools), follow)(request)
