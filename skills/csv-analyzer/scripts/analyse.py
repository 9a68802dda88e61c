"""Describe one CSV file."""

import argparse
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from columns import describe
from dabhand_kit.script import finish
from dabhand_kit.values import Unreadable, decimal_mark_of
from table import read_table


def analyse(name: str, content: bytes) -> dict[str, Any]:
    table = read_table(content)
    file_mark = decimal_mark_of({cell for row in table.rows for cell in row})
    columns = []
    for number, heading in enumerate(table.header):
        cells = [row[number] for row in table.rows]
        columns.append(describe(heading, cells, decimal_mark_of(set(cells)) or file_mark))
    repeated = len(table.rows) - len(set(map(tuple, table.rows)))
    facts = [_counted(len(table.rows), "row"), _counted(len(columns), "column")]
    facts += [_counted(repeated, "repeated row")] * bool(repeated)
    facts += [f"below {_counted(table.title_rows, 'title row')}"] * bool(table.title_rows)
    facts += ["not counting its own total row"] * table.has_total_row
    lines = [
        f"**{_escaped(name)}**: {', '.join(facts)}.",
        "",
        "| Column | Holds | Missing | Summary |",
        "|---|---|--:|---|",
        *(
            f"| {_escaped(c['name'])} | {c['type']} | {c['missing']:,} | {_gist(c)} |"
            for c in columns
        ),
    ]
    return {
        "file": name,
        "rows": len(table.rows),
        "repeated_rows": repeated,
        "header_row": table.header_row,
        "columns": [{key: _for_json(value) for key, value in c.items()} for c in columns],
        "summary": "\n".join(lines),
    }


def _gist(column: dict[str, Any]) -> str:
    if "problem" in column:
        return f"Not summarised: {_escaped(column['problem'])}"
    if "mean" in column:
        shown = {
            key: _written(value) for key, value in column.items() if isinstance(value, Decimal)
        }
        if "sum" not in column:
            return "Mean {mean}%, median {median}%, from {min}% to {max}%".format_map(shown)
        return "Total {sum}, mean {mean}, median {median}, from {min} to {max}".format_map(shown)
    if column["type"] == "date":
        return f"From {column['first']} to {column['last']}"
    repeats = [
        f"{_escaped(c['value'])} ({c['count']:,})" for c in column["commonest"] if c["count"] > 1
    ]
    commonest = f"; commonest: {', '.join(repeats)}" if repeats else ""
    return _counted(column["distinct"], "different value") + commonest


def _written(number: Decimal) -> str:
    """To two places, or for a small number to two digits."""
    places = 0 if number == int(number) else max(2, 1 - number.adjusted())
    return f"{number:,.{places}f}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _escaped(text: str) -> str:
    """A cell's text must not become Markdown."""
    return re.sub(r"([\\`*_{}\[\]<>|!~&])", r"\\\1", " ".join(text.split()))


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    name = parser.parse_args().file
    try:
        finish(analyse(name, Path(name).read_bytes()), did=f"Analysed {name}")
    except Unreadable as error:
        # It does not stop the workflow, so that a folder's other files are still described.
        review = [(name, f"'{name}' {error}")]
        finish(
            {"file": name, "summary": ""}, did=f"Could not read {name}", review=review, stop=False
        )
    except OSError as error:
        parser.exit(1, f"'{name}' cannot be opened: {error.strerror}.\n")


if __name__ == "__main__":
    main()
