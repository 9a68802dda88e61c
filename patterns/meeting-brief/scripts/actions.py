"""List the open actions in a log, with the overdue ones first."""

import argparse
import sys
from datetime import date
from pathlib import Path

from dabhand_kit.script import finish, today
from dabhand_kit.values import csv_rows, read_date

COLUMNS = ("action", "owner", "due", "status")
CLOSED = ("done", "closed", "complete", "completed", "cancelled")


def open_actions(rows: list[list[str]], day: date) -> list[dict[str, str]]:
    """Raises `ValueError`. An action whose date cannot be read is listed last, and not lost."""
    headings = [heading.strip().lower() for heading in rows[0]] if rows else []
    if missing := [name for name in COLUMNS if name not in headings]:
        raise ValueError(f"The log has no column called {missing[0].capitalize()}. Add one.")
    found = []
    for row in rows[1:]:
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(headings, map(str.strip, row), strict=False))
        if cells["action"] and cells["status"].lower() not in CLOSED:
            due = read_date(cells["due"])
            status = "no date" if due is None else "overdue" if due < day else "open"
            found.append(
                (due or date.max, {name: cells[name] for name in COLUMNS} | {"status": status})
            )
    return [action for _, action in sorted(found, key=lambda pair: pair[0])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    try:
        actions = open_actions(csv_rows(parser.parse_args().log.read_bytes()), today())
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    finish({"actions": actions}, did="Listed the open actions")
