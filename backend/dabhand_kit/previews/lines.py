"""A web page for a file that the browser cannot draw: its text, as it was read."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from dabhand_kit.reading.document import Line

_CELL = "border: 1px solid #ccc; padding: 4px 10px; vertical-align: top"


def as_html(lines: Iterable[Line]) -> str:
    return "".join(_blocks(lines))


def listing(paths: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(path)}</li>" for path in paths)
    return f"<p>This zip holds:</p><ul>{items}</ul>"


def _blocks(lines: Iterable[Line]) -> Iterator[str]:
    for table, group in groupby(lines, key=lambda line: line.table):
        if table:
            yield _table([line.cells for line in group])
            continue
        for line in group:
            tag = f"h{min(line.level + 1, 4) if line.level else 2}" if line.heading else "p"
            yield f"<{tag}>{escape(line.text)}</{tag}>"


def _table(rows: list[tuple[str, ...]]) -> str:
    width = max(map(len, rows))
    filled = ((*row, *[""] * (width - len(row))) for row in rows)
    cells = ("".join(f'<td style="{_CELL}">{escape(x)}</td>' for x in row) for row in filled)
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return f'<table style="border-collapse: collapse; margin: 12px 0">{body}</table>'
