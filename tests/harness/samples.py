"""The sample weekly reports, and making and reading Word files."""

import io
import json
from pathlib import Path

import docx
from docx.table import Table

ROOT = Path(__file__).parents[2]
_DATA = ROOT / "tests/data/weekly-reports"

TIDY = ROOT / "skills/customer-service-monthly-report/examples/weekly-reports"
SETS = {"tidy": TIDY} | {name: _DATA / name for name in ("mixed", "prose", "trouble")}


def expected(name):
    return json.loads((_DATA / f"{name}.expected.json").read_text())


def weekly_report(ending, tickets, escalations):
    """A weekly report as plain text."""
    return f"Week ending: {ending}\nTickets: {tickets}\nEscalations: {escalations}\n".encode()


def word_lines(content):
    """Each paragraph, and each table row with its cells joined by " | "."""
    lines = []
    for block in docx.Document(io.BytesIO(content)).iter_inner_content():
        if isinstance(block, Table):
            lines += [" | ".join(cell.text for cell in row.cells) for row in block.rows]
        else:
            lines.append(block.text)
    return lines


def word_text(content):
    return "\n".join(word_lines(content))
