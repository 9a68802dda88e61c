"""The step that finds, in what an earlier one gave, the figures that the model had typed."""

import json
import sys
from pathlib import Path
from typing import Any, NoReturn

from dabhand_kit.saved import printed, rows
from dabhand_kit.saved.given import GIVEN
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.steps import settings_of
from dabhand_kit.script import finish, today


def find_figures() -> None:
    settings = settings_of("figures")[GIVEN.step]
    lines, tables = _shown(settings["language"])
    ids = {name: printed.id_at(printed.Spot(**x), lines) for name, x in settings["spots"].items()}
    found = {}
    for name, wanted in settings["tables"].items():
        table = tables.get(wanted["kind"], [])
        table = rows.of_month(table, GIVEN.month) if wanted["of_month"] else table
        found[name] = json.dumps(table, ensure_ascii=False) if table else None
    for name in (one for one in settings["needed"] if not (ids | found)[one]):
        what = printed.words_of(settings["spots"][name]["shape"]) if name in ids else "a table"
        _stop(f"has a place for “{what or 'a figure'}”, and these documents give nothing for it")
    kinds = printed.kinds_of_row(lines)
    for kind, shapes in settings["whole"].items():
        for shape in sorted(set(kinds.get(kind, ())) - set(shapes)):
            _stop(f"has no row for “{printed.words_of(shape)}”")
    figures = {name: id and "{{" + id + "}}" for name, id in ids.items()}
    finish({"ids": ids, "rows": found, "figures": figures}, did="Found the figures for the report")


def _shown(language: str) -> tuple[list[printed.Line], dict[str, list[rows.Row]]]:
    months = Months(GIVEN.month, today(), language) if GIVEN.get("month") else None
    if not GIVEN.get("file"):
        lines = printed.lines_in(GIVEN.printed, months)
        return lines, rows.printed_tables(lines)
    records: list[dict[str, Any]] = json.loads(Path(GIVEN.file).read_bytes())["documents"]
    text = printed.of_records(
        {name: one["id"] for name, one in record["values"].items() if isinstance(one, dict)}
        for record in records
    )
    return printed.lines_in(text, months), {"": rows.extracted_table(records)}


def _stop(why: str) -> NoReturn:
    sys.exit(
        f"The saved report {why}, so it was not made. Make this one in a chat, ask for its tables "
        "to be built by code, and save that."
    )
