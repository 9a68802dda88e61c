"""Lists that are written as lines under a title: "- Late delivery: 209"."""

import re
from collections.abc import Iterator, Sequence

from dabhand_kit.reading.rules.items import Item, Piece, length_of
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels
from dabhand_kit.reading.rules.rows import BULLET, Row
from dabhand_kit.reading.rules.search import Search

_RANK = re.compile(r"\d{1,2} \| ")
_FIGURE = r"[^\w\s(]?\d[\d.,'’]*+(?: \d{3}\b)*+"
_ITEMS = [
    re.compile(rf"(?P<name>[^|]+?)(?: ?[:=] ?| [-–—|] |, )(?P<figure>{_FIGURE}[^|]*)"),
    re.compile(rf"(?P<name>[^|:]+?) \((?P<figure>{_FIGURE}[^|()]*)\)\.?"),
    re.compile(rf"(?P<figure>{_FIGURE}) ?[-–—:x×] (?P<name>[^|\d]+)"),
]
_LONGEST_ITEM = 200


def bulleted(
    rows: Sequence[Row], columns: Sequence[Labels], search: Search
) -> Iterator[list[Item]]:
    types = [column.field.type for column in columns]
    if sorted(types) not in (["number", "text"], ["text"]):
        return  # Which words are which column could only be guessed.
    for index, row in enumerate(rows):
        text = next(filter(None, row.cells), "")
        if row.elsewhere or not search.labels.may_be_in(text):
            continue
        label, _, rest = text.partition(": ")
        if row.is_title and search.labels.match(text):
            found = _under(rows, index, columns, search)
        elif rest and search.labels.match(label[: LONGEST_LABEL + 1]):
            found = _in_line(row, rest, len(columns))
        else:
            continue
        yield [
            tuple(Piece(name if kind == "text" else figure, source) for kind in types)
            for source, name, figure in found
        ]


def _under(
    rows: Sequence[Row], title: int, columns: Sequence[Labels], search: Search
) -> list[tuple[Row, str, str]]:
    found: list[tuple[Row, str, str]] = []
    entries: list[tuple[str, str, bool]] = []
    layout = None
    for index in range(title + 1, len(rows)):
        row = rows[index]
        text = " | ".join(row.filled)
        marker = BULLET.match(text) or _RANK.match(text)
        parts = _parts(text[marker.end() if marker else 0 :], len(columns))
        if row.line.heading or (row.is_title and not parts) or not (parts or marker):
            break
        name, figure = parts or (text, "")
        changed = layout is not None and layout != (bool(marker), row.line.table)
        set_apart = row.line.after_gap and len(found) > 1 and not found[-1][0].line.after_gap
        if changed or (not marker and (len(columns) == 1 or (set_apart and not row.line.cells))):
            break
        layout = (bool(marker), row.line.table)
        found.append((row, name, figure))
        entries.append((name, figure, row.line.after_gap))
        if search.labels.match(name):
            break
    count, with_total = length_of(entries, columns, search)
    for row, _, _ in found[:with_total]:
        row.cells = [""]
    return found[:count]


def _in_line(row: Row, text: str, width: int) -> list[tuple[Row, str, str]]:
    pieces = re.split(r"[;,] (?:and )?(?=\D)|(?<=[\d)]) and ", text)
    return [(row, *(_parts(piece, width) or (piece, ""))) for piece in pieces]


def _parts(text: str, width: int) -> tuple[str, str] | None:
    if width == 1:
        return text, ""
    for pattern in _ITEMS if len(text) <= _LONGEST_ITEM else ():
        if match := pattern.fullmatch(text):
            return match["name"], match["figure"]
    return None
