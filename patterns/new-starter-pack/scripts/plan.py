"""Give each task on the checklist its date, and lay the pack out for the skill docx."""

import argparse
import json
import re
import sys
from datetime import date, timedelta
from pathlib import Path

from dabhand_kit.script import finish
from dabhand_kit.values import csv_rows, read_date

CHECKLIST = Path(__file__).parents[1] / "references" / "checklist.csv"
SATURDAY = 5


def working_days_from(start: date, days: int) -> date:
    step = timedelta(days=1 if days > 0 else -1)
    for _ in range(abs(days)):
        start += step
        while start.weekday() >= SATURDAY:
            start += step
    return start


def tasks_for(start: date) -> list[tuple[date, str, str]]:
    rows = [row for row in csv_rows(CHECKLIST.read_bytes())[1:] if any(row)]
    return sorted((working_days_from(start, int(days)), task, who) for task, who, days in rows)


def spoken(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--role", required=True)
    parser.add_argument("--start", required=True)
    asked = parser.parse_args()
    if not (start := read_date(asked.start)):
        sys.exit(f"“{asked.start}” is not a date. Write it like 2 March 2026.")
    if start.weekday() >= SATURDAY:
        sys.exit(f"{spoken(start)} is at the weekend. Check the start date.")
    tasks = tasks_for(start)
    rows = [[spoken(day), task, who] for day, task, who in tasks]
    outline = {
        "title": f"New starter: {asked.role}",
        "subtitle": f"Starts on {spoken(start)}",
        "blocks": [{"table": {"header": ["By", "Task", "Who"], "rows": rows}}],
    }
    Path("pack.json").write_text(json.dumps(outline))
    role = " ".join(re.findall(r"\w+", asked.role))[:60]
    finish(
        {
            "args": ["pack.json", f"Starter pack {role}.docx"],
            "due": {task: day.isoformat() for day, task, _ in tasks},
            "message": f"The pack is ready. Its first task is due by {rows[0][0]}.",
        },
        did="Gave each task its date",
    )


if __name__ == "__main__":
    main()
