"""The table in each kind of data file, as texts that can be read in only one way."""

import json
import math
import re
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import Any

from dabhand_kit import figures
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.formats.sheets import UNCALCULATED, cell_text
from dabhand_kit.reading.formats.text import decode
from dabhand_kit.records.finding import Table, find_table
from dabhand_kit.references import REFERENCE
from dabhand_kit.values import Unreadable, csv_rows


def table_in(path: Path, part: str | None) -> Table:
    """`part` names a sheet, or a list in a JSON file. Raises `Unreadable`."""
    content = path.read_bytes()
    if path.suffix.lower() == ".json":
        return _from_json(path, content, part)
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) or path.suffix.lower() == ".xls":
        return _from_document(content, path.name, part)
    return find_table(csv_rows(content))


def table_of(rows: list[Any]) -> Table:
    """From a list of objects, or of lists with the headings first. Raises `Unreadable`."""
    if rows and all(isinstance(row, dict) for row in rows):
        header = [*dict.fromkeys(key for row in rows for key in row)]
        rows = [header, *([row.get(key) for key in header] for row in rows)]
    if not rows or not all(isinstance(row, list) and len(row) <= len(rows[0]) for row in rows):
        raise Unreadable("must hold a list of objects, or of rows under a row of headings.")
    header, *body = ([*map(_text, row + [None] * (len(rows[0]) - len(row)))] for row in rows)
    return Table(header, body, header_row=1, title_rows=0, has_total_row=False)


def _from_json(path: Path, content: bytes, part: str | None) -> Table:
    try:
        given = json.loads(decode(content))
    except ValueError as error:
        raise Unreadable(f"is not valid JSON: {error}.") from None
    if isinstance(given, dict) and _is_extracted(given):
        return _from_extraction(figures.load(path), part)
    if isinstance(given, dict):
        given = _chosen({k: v for k, v in given.items() if isinstance(v, list)}, part, "list")
    return table_of(given if isinstance(given, list) else [])


def _is_extracted(given: dict[str, Any]) -> bool:
    entries = given.get("documents")
    return isinstance(entries, list) and all("status" in e and "values" in e for e in entries)


def _from_extraction(documents: list[figures.Document], part: str | None) -> Table:
    lists = {name for d in documents for name, v in d.values.items() if isinstance(v, list)}
    if part:
        part = _chosen({name: name for name in lists}, part, "list")
    rows = [
        {"File": document.file}
        | {name: value for name, value in document.values.items() if name not in lists}
        | record
        for document in documents
        for record in (document.values.get(part, []) if part else [{}])
    ]
    if not rows:
        raise Unreadable("holds nothing that was read. Check what `extract` said of each file.")
    return table_of([{_heading(name): value for name, value in row.items()} for row in rows])


def _heading(field: str) -> str:
    return field[:1].upper() + field[1:].replace("_", " ")


def _from_document(content: bytes, name: str, sheet: str | None) -> Table:
    document = read_document(content, name)
    if document.format == "xlsx" and any(UNCALCULATED in line.cells for line in document.lines):
        from dabhand_kit.workbook.calculation import calculate

        document = read_document(calculate(content).content, name)
    rows = (line for line in document.lines if line.cells)
    tables = {
        place: [line.cells for line in lines]
        for place, lines in groupby(rows, lambda line: line.locator.rpartition(", row")[0])
    }
    named = {
        re.sub("^(hidden )?sheet ", "", place): cells
        for place, cells in tables.items()
        if sheet or not place.startswith("hidden ")
    }
    if not sheet:  # A sheet of remarks is not one to choose from.
        named = {n: rows for n, rows in named.items() if max(map(len, rows)) > 1} or named
    return find_table(_chosen(named, sheet, "sheet"))


def _chosen(parts: dict[str, Any], wanted: str | None, kind: str) -> Any:
    matches = [name for name in parts if not wanted or name.casefold() == wanted.casefold()]
    if not parts:
        raise Unreadable(f"has no {kind} with rows in it.")
    if len(matches) != 1:
        raise Unreadable(f"needs `{kind}` to be one of: {', '.join(sorted(parts))}.")
    return parts[matches[0]]


def _text(value: Any) -> str:
    if isinstance(value, str) and REFERENCE.fullmatch(value):
        value = figures.get(value)
    if isinstance(value, figures.Figure):
        value = value.value
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return figures.preview(value).strip()
    if isinstance(value, Decimal):
        return f"{value:f}" if value.as_tuple().exponent == -2 else cell_text(float(value))
    return "" if isinstance(value, float) and math.isnan(value) else cell_text(value)
