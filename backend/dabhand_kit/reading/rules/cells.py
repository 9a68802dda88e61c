"""Values in tables: beside their label, or below it."""

import re
from collections.abc import Iterator, Sequence

from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.choice import MOST_ENTRIES, Entry, choose
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, QUANTITY, is_label, words
from dabhand_kit.reading.rules.scope import Scope, points_elsewhere, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, aside
from dabhand_kit.reading.rules.tables import TableRow
from dabhand_kit.reading.rules.values import looks_like_value

_CHANGE = re.compile(r"[+▲▼↑↓].*|.*%\)?")
_ROW_HEADINGS = 3
"""How many cells at the start of a row may say what the row is about."""


def tabulated(table: Sequence[TableRow], search: Search) -> Iterator[Sighting]:
    read = _text if search.labels.field.type == "text" else _figure
    for y, each in enumerate(table):
        for x, cell in enumerate(each.row.cells):
            label = search.label(cell, each.row) if search.may_be_in(cell, each.row) else None
            # A title completes the label of a row, but would make every "Count" above one too.
            if label is None or (label != cell and each.is_header) or _is_qualified(each, x):
                continue
            if sighting := read(table, y, x, label, search):
                yield sighting


def _is_qualified(each: TableRow, x: int) -> bool:
    """By "Last week" or the like: over the label, or to the left of it."""
    around = list(each.header.over(x))
    if x and not each.is_header:
        around += [each.group, each.row.cells[x - 1]]
    elif each.is_header and each.header.cells:
        around.append(
            next((c for c in each.header.cells[max(0, x - MOST_ENTRIES) : x + 1][::-1] if c), "")
        )
    return each.row.elsewhere or any(points_elsewhere(text[:LONGEST_LABEL]) for text in around)


def _figure(
    table: Sequence[TableRow], y: int, x: int, label: str, search: Search
) -> Sighting | None:
    each = table[y]
    if not each.is_header and (entries := _beside(each, x, search)):
        if listed := [e for e in entries if any(is_label(h, search.figures) for h in e.headings)]:
            return _in_a_list(label, listed, search)
        if x < len(each.header.cells) and each.row.overflows(len(each.header.cells)):
            return _misaligned(search)
        if any(entry.text for entry in entries) or not _below(table, y, x, search):
            return choose(label, entries, search, lone=True)
    if each.is_header or len(each.row.filled) == 1:
        if all(map(sole_number, table[0].row.filled[:MOST_ENTRIES])):
            return None  # A dashboard, where each label stands below its figure.
        if entries := _below(table, y, x, search):
            if entries[0].row.overflows(len(each.row.cells)):
                return _misaligned(search)
            is_a_record = sum(map(search.is_any_label, each.row.cells[:MOST_ENTRIES])) > 1
            if is_a_record:
                entries = _without_trimmings(entries)
            return choose(label, entries, search, lone=is_a_record)
    return None


def _misaligned(search: Search) -> Sighting:
    return aside(f"has more values than headings where it gives {search.labels.spoken}.")


def _in_a_list(label: str, entries: Sequence[Entry], search: Search) -> Sighting | None:
    """Under "Item | Amount" a row is an item or their sum, which counts if "Total" is a label."""
    own = [Entry(x.text, x.row, ()) for x in entries if search.labels.match(x.headings[-1])]
    is_the_sum = own and set(words(label)) <= QUANTITY
    return choose(label, own, search, lone=True) if is_the_sum else None


def _beside(each: TableRow, x: int, search: Search) -> list[Entry]:
    entries: list[Entry] = []
    width = max(len(each.row.cells), len(each.header.cells))
    for column in range(x + 1, min(width, x + 2 + MOST_ENTRIES)):
        text, headings = each.row.cell(column), each.header.over(column)
        scope = scope_of(headings[-1][:LONGEST_LABEL]) if headings else Scope.PLAIN
        if search.is_any_label(text):
            break
        if text in (":", "=") or not (text or any(headings[-1:])):
            continue
        if text and not looks_like_value(text) and scope is not Scope.THIS:
            if scope is Scope.OTHER:
                continue
            if entries or search.labels.field.type == "number":
                break
        if not (entries and not any(headings) and _CHANGE.fullmatch(text)):
            entries.append(Entry(text, each.row, headings))
    return entries


def _below(table: Sequence[TableRow], y: int, x: int, search: Search) -> list[Entry]:
    entries: list[Entry] = []
    for each in table[y + 1 : y + 2 + MOST_ENTRIES]:
        row = each.row
        if each.is_header and x and not entries and words(row.cells[0]) in [("unit",), ("note",)]:
            continue
        starts_anew = each.is_header and search.labels.field.type != "text"
        if starts_anew or search.is_any_label(row.filled[0]):
            break
        if row.is_title and entries:
            break
        about = [cell for cell in row.cells[: min(x, _ROW_HEADINGS)] if not sole_number(cell)]
        about += [cell for cell in row.cells[x + 1 : x + 1 + _ROW_HEADINGS] if _is_a_period(cell)]
        if not row.is_title or search.labels.field.type == "text":
            entries.append(Entry(row.cell(x), row, tuple(filter(None, about))))
    return entries if any(entry.text for entry in entries) or len(entries) == 1 else []


def _without_trimmings(entries: list[Entry]) -> list[Entry]:
    """A table of one record may still have a row of units above it and a total below."""
    records = [x for x in entries if any(re.search(r"\d", cell) for cell in x.row.cells)]
    if len(records) == 2 and words(records[1].row.cells[0]) == ("total",):
        repeats = records[1].text in (records[0].text, records[1].row.cells[0], "")
        records = records[:1] if repeats else records
    return records if len(records) == 1 else entries


def _is_a_period(text: str) -> bool:
    short = len(text.split()) <= 3
    return short and (points_elsewhere(text) or scope_of(text) is Scope.THIS)


def _text(table: Sequence[TableRow], y: int, x: int, label: str, search: Search) -> Sighting | None:
    """Any cell could be a text's value, so only the cells around it tell beside from below."""
    row = table[y].row
    right = next(filter(None, row.cells[x + 1 : x + 1 + _ROW_HEADINGS]), "")
    under = table[y + 1].row.cell(x) if y + 1 < len(table) else ""
    can_be_beside = bool(right) and not search.is_any_label(right) and not right.endswith(":")
    can_be_below = bool(under) and not search.is_any_label(under) and not under.endswith(":")
    labels_in_row = list(map(search.is_any_label, row.cells[:MOST_ENTRIES]))
    # In a row of labels and values, labels are never an odd number of cells apart.
    heads_columns = table[y].is_header and any(labels_in_row[(x + 1) % 2 :: 2])
    labels_in_column = any(
        search.is_any_label(each.row.cell(x))
        for each in table[max(0, y - MOST_ENTRIES) : y + MOST_ENTRIES]
        if each.row is not row
    )
    is_a_form = label.endswith(":") or labels_in_column or not can_be_below
    if can_be_beside and is_a_form and not heads_columns:
        return search.sight(label, right, row)
    if can_be_below and (heads_columns or (not can_be_beside and not labels_in_column)):
        entries = _below(table, y, x, search)
        return choose(label, entries, search, lone=True) if entries else None
    if can_be_beside:
        return aside(f'has "{label}" in a table, but it is not clear which cell goes with it.')
    return None
