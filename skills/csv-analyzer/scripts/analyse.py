"""Describe one CSV file."""

import argparse
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

from columns import describe, is_missing
from dabhand_kit.figures import Table
from dabhand_kit.ledger.columns import Column, Condition
from dabhand_kit.script import finish
from dabhand_kit.values import Unreadable, decimal_mark_of
from table import read_table
from tracing import Tracer

_SPREAD = ("mean", "median", "min", "max")


def analyse(name: str, content: bytes) -> dict[str, Any]:
    table = read_table(content)
    file_mark = decimal_mark_of({cell for row in table.rows for cell in row})
    columns = []
    for number, heading in enumerate(table.header):
        cells = [row[number] for row in table.rows]
        columns.append(describe(heading, cells, decimal_mark_of(set(cells)) or file_mark))
    repeated = len(table.rows) - len(set(map(tuple, table.rows)))
    tracer = Tracer(name)
    facts = [
        tracer.counted(len(table.rows), "row", Table.count),
        tracer.counted(len(columns), "column", lambda t: t.measure("width", ["rows"])),
    ]
    if repeated:
        facts.append(tracer.counted(repeated, "repeated row", lambda t: t[t.duplicated()].count()))
    facts += [f"below {_titles(table.title_rows)}"] * bool(table.title_rows)
    facts += ["not counting its own total row"] * table.has_total_row
    lines = [
        f"**{_escaped(name)}**: {', '.join(facts)}.",
        "",
        "| Column | Holds | Missing | Summary |",
        "|---|---|--:|---|",
        *(_line(tracer, n, c, {row[n] for row in table.rows}) for n, c in enumerate(columns)),
    ]
    return {
        "file": name,
        "rows": len(table.rows),
        "repeated_rows": repeated,
        "header_row": table.header_row,
        "columns": [{key: _for_json(value) for key, value in c.items()} for c in columns],
        "summary": "\n".join(lines),
    }


def _line(tracer: Tracer, number: int, column: dict[str, Any], cells: set[str]) -> str:
    gaps = sorted(cell for cell in cells if cell and is_missing(cell))

    def own(table: Table) -> Column:
        return table[table.columns[number]]

    def is_gap(table: Table) -> Condition:
        in_words = gaps and column["type"] in ("text", "empty")
        return own(table).isna() | own(table).isin(gaps) if in_words else own(table).isna()

    missing = tracer.written(column["missing"], lambda t: t[is_gap(t)].count())
    gist = _gist(tracer, column, (lambda t: own(t[~is_gap(t)])) if gaps else own)
    return f"| {_escaped(column['name'])} | {column['type']} | {missing} | {gist} |"


def _gist(tracer: Tracer, column: dict[str, Any], own: Callable[[Table], Column]) -> str:
    def statistic(name: str) -> str:
        unit = "%" * ("sum" not in column)
        return tracer.written(column[name], lambda t: getattr(own(t), name)(), unit)

    def times(value: str, count: int) -> str:
        return f"{_escaped(value)} ({tracer.written(count, lambda t: t[own(t) == value].count())})"

    if "problem" in column:
        return f"Not summarised: {_escaped(column['problem'])}"
    if "mean" in column:
        rest = "{}, median {}, from {} to {}".format(*map(statistic, _SPREAD))
        return f"Total {statistic('sum')}, mean {rest}" if "sum" in column else f"Mean {rest}"
    if column["type"] == "date":
        return f"From {column['first']} to {column['last']}"
    repeats = [times(**one) for one in column["commonest"] if one["count"] > 1]
    commonest = f"; commonest: {', '.join(repeats)}" if repeats else ""
    different = tracer.counted(column["distinct"], "different value", lambda t: own(t).nunique())
    return different + commonest


def _titles(rows: int) -> str:
    return f"{rows:,} title row{'s' * (rows != 1)}"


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
