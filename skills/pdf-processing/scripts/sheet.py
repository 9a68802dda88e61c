"""The CSV: a row for each line of each PDF. Columns with the same heading line up across files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from contents import Contents
from tables import Row, Table

OWN_COLUMNS = ("File", "Status", "Problem", "Page", "Table", "Kind", "Text")

_MOST_COLUMNS = 200
_STARTS_A_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[-+][$£€]?\d[\d., ]*[%€]?|-")


def write(files: Sequence[Contents]) -> bytes:
    columns = _Columns()
    records = [record for contents in files for record in _records(contents, columns)]
    names = [*OWN_COLUMNS, *columns.names.values()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, names))
    writer.writerows([_inert(record.get(name, "")) for name in names] for record in records)
    # Without the mark at its start, Excel does not take it for UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


class _Columns:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def of(self, table: Table, width: int) -> list[str]:
        seen = Counter(name.casefold() for name in OWN_COLUMNS)
        names = []
        for column in range(width):
            name = table.heading(column)
            seen[name.casefold()] += 1
            if (times := seen[name.casefold()]) > 1:
                name = f"{name} ({times})"
            if name.casefold() not in self.names and len(self.names) >= _MOST_COLUMNS:
                name = f"Column {column + 1}"
            names.append(self.names.setdefault(name.casefold(), name))
        return names


def _records(contents: Contents, columns: _Columns) -> Iterator[dict[str, str]]:
    shared = {"File": contents.file, "Status": contents.status}
    if contents.failure:
        yield shared | {"Problem": f"It {contents.failure}"}
    if contents.copy_of:
        yield shared | {"Problem": f"It is a copy of {contents.copy_of}, so it is left out."}
    for row in contents.rows:
        problem = "; ".join(row.problems)
        own = {"Problem": problem[:1].upper() + problem[1:], "Page": str(row.page)}
        yield shared | own | {"Kind": row.kind} | _content(row, columns)


def _content(row: Row, columns: _Columns) -> dict[str, str]:
    if row.table is None:
        return {"Text": row.text}
    place = {"Table": str(row.table.number)}
    if row.kind == "heading":
        return place | {"Text": row.text}
    return place | dict(zip(columns.of(row.table, len(row.cells)), row.cells, strict=True))


def _inert(cell: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe. -12.50 stays a number."""
    is_live = _STARTS_A_FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell)
    cell = f"'{cell}" if is_live else cell
    # Where the list separator is a semicolon, Excel starts a new cell after each one.
    return re.sub(r";(?=[-+=@])", "; ", cell)
