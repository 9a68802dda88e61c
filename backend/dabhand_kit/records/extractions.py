"""The file that `extract` wrote, as a table of references."""

import json
from pathlib import Path

from dabhand_kit import figures
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import chosen, table_of
from dabhand_kit.values import Unreadable


def is_extraction(content: bytes) -> bool:
    try:
        entries = json.loads(content)["documents"] if b'"documents"' in content else None
    except (ValueError, TypeError, KeyError):
        return False
    return isinstance(entries, list) and all(
        isinstance(entry, dict) and {"status", "values"} <= entry.keys() for entry in entries
    )


def table_from(path: Path, part: str | None) -> Table:
    """A row for each document, or for each record of its list `part`. Raises `Unreadable`."""
    documents = figures.load(path)
    lists = {name for d in documents for name, v in d.values.items() if isinstance(v, list)}
    if part:
        part = chosen({name: name for name in lists}, part, "list")
    rows = [
        {"File": document.file}
        | {name: value for name, value in document.values.items() if name not in lists}
        | record
        for document in documents
        for record in (document.values.get(part, []) if part else [{}])
    ]
    if not rows:
        raise Unreadable("holds nothing that was read. Check what `extract` said of each file.")
    return table_of([{_heading(name): str(value) for name, value in row.items()} for row in rows])


def _heading(field: str) -> str:
    return field[:1].upper() + field[1:].replace("_", " ")
