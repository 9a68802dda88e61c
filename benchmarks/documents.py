"""The monthly report from 500 documents against 50, and the size of the agent's prompt.

Each is one run on a new home, so nothing is cached, and is timed from the request to its end.
It exits with 1 if a target is missed.
"""

import argparse
import io
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

import docx

from instant_model import instant_model
from reporting_model import SKILL
from served import served

TARGET = 12
MOST_GROWTH = 1.01
"""Of the prompt. Counts and references have more digits."""
MONTH, LAST_WEEK, ITS_WEEKS = "2025-11", date(2025, 11, 30), 5
ISSUES = ("Late delivery", "Wrong size", "Refund delay")


def weekly_report(ending: date, tickets: int) -> bytes:
    document = docx.Document()
    document.add_heading("Weekly support report")
    document.add_paragraph(f"Week ending: {ending}")
    tables: dict[str, list[tuple[str, object]]] = {
        "Figures": [("Tickets received", tickets), ("Escalations", tickets // 20)],
        "Top issues": [("Issue", "Tickets"), *((x, tickets // n) for n, x in enumerate(ISSUES, 5))],
    }
    for heading, rows in tables.items():
        document.add_heading(heading, 2)
        table = document.add_table(0, 2)
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = str(text)
    document.save(content := io.BytesIO())
    return content.getvalue()


def report(files: list[bytes], total: int, model: str | None) -> tuple[float, int]:
    """Its seconds, and the bytes of the agent's last request."""
    connected = {"model": "openai:instant", "model_url": model} if model else {}
    with served(embedding_model="off", **connected) as ours:
        chat = f"/conversations/{ours.conversation()}"
        for number, content in enumerate(files):
            ours.http.put(f"{chat}/files/week {number:04}.docx", content=content).raise_for_status()
        ours.wait_until_warm()
        workflow = {"skill": SKILL, "inputs": {"month": MONTH}}
        door, body = ("messages", {"text": MONTH}) if model else ("workflows", workflow)
        start = time.perf_counter()
        run = ours.http.post(f"{chat}/{door}", json=body).raise_for_status().json()["run"]
        ours.http.get(f"/runs/{run}/events")
        seconds, ended = time.perf_counter() - start, ours.http.get(f"/runs/{run}").json()
    if ended["status"] != "done" or f"{total:,} tickets" not in ended["answer"]:
        sys.exit(f"The report is not right: {ended}")
    return seconds, int(ended["answer"].rpartition("prompt-")[2]) if model else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--few", type=int, default=50, help="the other run has ten times as many")
    few = parser.parse_args().few
    tickets = Random(1).sample(range(1000, 1000 + 10 * few), 10 * few)
    files = [weekly_report(LAST_WEEK - timedelta(weeks=n), x) for n, x in enumerate(tickets)]
    print(f"| Model | {few} documents | {10 * few} | Ratio | Prompt at {few} | At {10 * few} |")
    print("|---|---|---|---|---|---|")
    is_missed = False
    with instant_model(str(Path(__file__).with_name("reporting_model.py"))) as address:
        for name, model in (("None", None), ("Scripted", address)):
            (short, small), (long, large) = (
                report(some, sum(tickets[:ITS_WEEKS]), model) for some in (files[:few], files)
            )
            sizes = f"{small:,} bytes | {large:,} bytes" if model else " | "
            print(f"| {name} | {short:.1f} s | {long:.1f} s | {long / short:.1f} | {sizes} |")
            is_missed |= long > TARGET * short or large > MOST_GROWTH * small
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
