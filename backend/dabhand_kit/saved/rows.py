"""A table that the model typed out row by row, folded to one row that is repeated for each.

In text, that is a line that begins with a slot. In a list, it is `{SLOT: row}`.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.saved.printed import ID, NUMBER, Line, kind_of
from dabhand_kit.saved.slots import SLOT, slot

Row = Mapping[str, str]
"""Its figures' ids, and the ways to write its name or its day."""

EACH = re.compile(r"⟦(rows(?:_\d+)?)⟧")
CELL = "row_"
_DAYS = {
    "iso": "{0:%Y-%m-%d}",
    "day_month_year": "{0.day} {0:%B %Y}",
    "day_month": "{0.day} {0:%B}",
    "day_mon_year": "{0.day} {0:%b %Y}",
    "day_mon": "{0.day} {0:%b}",
    "padded_mon": "{0:%d %b}",
    "month_day_year": "{0:%B} {0.day}, {0.year}",
    "month_day": "{0:%B} {0.day}",
    "mon_day": "{0:%b} {0.day}",
    "digits": "{0:%d/%m/%Y}",
}


def printed_tables(lines: Sequence[Line]) -> dict[str, list[Row]]:
    """By the kind of line."""
    tables: dict[str, list[Row]] = {}
    for line in lines:
        lead = ID.split(line.text)[0].rpartition("[]: ")[2].strip(" \t-*|:=,")
        name = NUMBER.split(lead)[0].strip(" \t-*|:=,(")
        row = {f"figure_{n}": id for n, id in enumerate(line.ids, 1)} | _days_in(line.text)
        row |= {"lead": lead, "name": name, "number": "".join(NUMBER.findall(lead)[:1])}
        tables.setdefault(kind_of(line.shape), []).append(row)
    return tables


def extracted_table(records: Iterable[Mapping[str, Any]]) -> list[Row]:
    """A row for each record that was read, in the order of their days."""
    rows = []
    for record in (one for one in records if one["status"] == "read"):
        values = {k: one for k, one in record["values"].items() if isinstance(one, dict)}
        first = {one["type"]: one["value"] for one in reversed(values.values())}
        ids = {"figure_" + re.sub(r"\W", "_", k): one["id"] for k, one in values.items()}
        rows.append(ids | {"name": first.get("text", "")} | _days_in(first.get("date", "")))
    return sorted(rows, key=lambda row: row.get("iso", ""))


def of_month(rows: Sequence[Row], month: str) -> list[Row]:
    return [row for row in rows if row.get("iso", "").startswith(month)]


def folded(value: Any, tables: Mapping[str, Sequence[Row]]) -> Any:
    """Of a text or JSON's values. Figures are folded only if their rows' names are too."""
    for name, rows in tables.items():
        new = _folded(value, name, rows)
        cells = {cell for cell in SLOT.findall(str(new)) if cell.startswith(CELL)}
        cells -= {*SLOT.findall(str(value))}
        has_figures = any(cell.startswith(f"{CELL}figure") for cell in cells)
        value = new if has_figures and len(cells) > 1 else value
    return value


def unfolded(value: Any, given: Callable[[str], str]) -> Any:
    """With every slot filled."""

    def each(name: str, template: Any) -> Iterator[Any]:
        for row in json.loads(given(name)):
            cells = {CELL + cell: text for cell, text in row.items()}
            yield unfolded(template, lambda one: cells.get(one) or given(one))  # noqa: B023

    def of_entry(entry: Any) -> Iterable[Any]:
        if isinstance(entry, dict) and (found := EACH.fullmatch("".join(entry))):
            return each(found[1], entry[found[0]])
        return [unfolded(entry, given)]

    def of_line(line: str) -> Iterable[str]:
        if found := EACH.match(line):
            return each(found[1], line[found.end() :].rstrip("\n") + "\n")
        return [SLOT.sub(lambda found: given(found[1]), line)]

    match value:
        case str():
            return "".join(new for line in value.splitlines(True) for new in of_line(line))
        case list():
            return [new for entry in value for new in of_entry(entry)]
        case dict():
            return {unfolded(key, given): unfolded(part, given) for key, part in value.items()}
    return value


def _folded(value: Any, name: str, rows: Sequence[Row]) -> Any:
    match value:
        case str():
            lines = _runs(value.split("\n"), rows, lambda line: slot(name) + line)
            return "\n".join(lines)
        case list():
            spelt = [json.dumps(entry, ensure_ascii=False) for entry in value]
            entries = _runs(spelt, rows, lambda entry: f'{{"{slot(name)}": {entry}}}')
            return [_folded(json.loads(entry), name, rows) for entry in entries]
        case dict():
            return {key: _folded(part, name, rows) for key, part in value.items()}
    return value


def _runs(texts: list[str], rows: Sequence[Row], marked: Callable[[str], str]) -> Iterator[str]:
    at = 0
    while at < len(texts):
        run, first = texts[at : at + len(rows)], _template(texts[at], rows[0])
        is_table = len(run) == len(rows) > 1 and slot(CELL)[:-1] in first
        if is_table and all(_template(*pair) == first for pair in zip(run, rows, strict=True)):
            yield marked(first)
            at += len(rows)
        else:
            yield texts[at]
            at += 1


def _template(text: str, row: Row) -> str:
    for cell, written in sorted(row.items(), key=lambda pair: -len(pair[1])):
        if written and written in text:
            text = re.sub(rf"(?<![\w⟦]){re.escape(written)}(?!\w)", slot(CELL + cell), text)
    return re.sub(r"(?<=\S) {2,}", " ", text)


def _days_in(text: str) -> dict[str, str]:
    for day in (one.last for one in dates_in(text)):
        try:
            when = date(day.year or 0, day.month, day.day)
        except ValueError:
            continue
        return {style: spelling.format(when) for style, spelling in _DAYS.items()}
    return {}
