"""Values in tables: beside their label, or below it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.choice import MOST_ENTRIES, choose
from dabhand_kit.reading.rules.entries import ROW_HEADINGS, below, beside, without_trimmings
from dabhand_kit.reading.rules.entry_scopes import Entry
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, QUANTITY, is_label, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import Scope, points_elsewhere, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, aside
from dabhand_kit.reading.rules.statements import stated
from dabhand_kit.reading.rules.tables import TableRow

_ITEMS = {"quantity", "hour", "day"}
_SPLIT = re.compile(r"^\d,\d{3}\b")
"""The end of one cell and the start of the next, where "Orders: 1,204" was cut at its comma."""
_WHOLES = [("team",), ("department",), ("company",)]


def tabulated(table: Sequence[TableRow], search: Search) -> Iterator[Sighting]:
    read = _text if search.labels.field.type == "text" else _figure
    for y, each in enumerate(table):
        if not search.may_be_in(each.row.line.text, each.row):
            continue
        for x, cell in enumerate(each.row.cells):
            if not cell or not search.may_be_in(cell, each.row) or _is_qualified(each, x, search):
                continue
            label = search.label(cell, each.row)
            if label is None:
                seen = stated(cell, each.row, search)
                is_split = _SPLIT.search(f"{cell[-1]},{each.row.cell(x + 1)[:5]}")
                yield from (_misaligned(search) if is_split else sighting for sighting in seen)
            # "This week" heads figures, and a title would make a label of every heading "Count".
            elif _heads_figures(label, each, x, search) or (label != cell and each.is_header):
                continue
            elif sighting := read(table, y, x, label, search):
                yield sighting


def _heads_figures(label: str, each: TableRow, x: int, search: Search) -> bool:
    """As "Reporting period" does, unless its row is only that and its dates."""
    is_dated = x == 0 and len(each.row.filled) == 2 and search.labels.field.type == "date"
    return scope_of(label) is Scope.THIS and not (is_dated and dates_in(each.row.filled[1][:80]))


def _is_qualified(each: TableRow, x: int, search: Search) -> bool:
    """By "Last week" or the like: over the label, or to the left of it."""
    around = list(each.header.over(x))
    if x and not each.is_header:
        # Above a bill's sums, the last item may be "Pallet, next day".
        is_an_item = not search.labels.field.whole and len(words(each.group[:LONGEST_LABEL])) > 2
        around += ["" if is_an_item else each.group, each.row.cells[x - 1]]
    elif each.is_header and each.header.cells:
        merged = each.header.cells[max(0, x - MOST_ENTRIES) : x + 1]
        around.append(next(filter(None, reversed(merged)), ""))
    return each.row.elsewhere or any(points_elsewhere(text[:LONGEST_LABEL]) for text in around)


def _figure(
    table: Sequence[TableRow], y: int, x: int, label: str, search: Search
) -> Sighting | None:
    each = table[y]
    if not each.is_header and (entries := beside(each, x, search)):
        if amount := _at_the_foot(entries, search):
            return search.sight(label, amount.text, amount.row, column=amount.column)
        if listed := [e for e in entries if any(is_label(h, search.figures) for h in e.headings)]:
            return _in_a_list(label, listed, search)
        if x < len(each.header.cells) and each.row.overflows(len(each.header.cells)):
            return _misaligned(search)
        if any(entry.text for entry in entries) or not below(table, y, x, search):
            corner = each.header.cells[x] if x < len(each.header.cells) else ""
            return choose(label, entries, search, lone=True, corner=corner)
    return _under_or_over(table, y, x, label, search)


def _under_or_over(
    table: Sequence[TableRow], y: int, x: int, label: str, search: Search
) -> Sighting | None:
    each = table[y]
    if each.is_header or each.row.has_one_cell:
        if tiles := _tiles_above(table, y):
            return search.sight(label, tiles.cell(x), tiles, column=x)
        if all(map(sole_number, filter(None, table[0].row.cells[:MOST_ENTRIES]))):
            return None  # A dashboard, where each label stands below its figure.
        if entries := below(table, y, x, search):
            if entries[0].row.overflows(len(each.row.cells)):
                return _misaligned(search)
            lone, corner = _heads_records(each, search), each.row.cells[0]
            return choose(label, without_trimmings(entries), search, lone=lone, corner=corner)
    return (
        aside(f"leaves {search.labels.spoken} blank. Fill it in.")
        if each.row.has_one_cell
        else None
    )


def _tiles_above(table: Sequence[TableRow], y: int) -> Row | None:
    """A row of figures with their captions below, and with nothing else that they could go with."""
    if not y or len(table[y].row.filled) < 2:
        return None
    figures, captions = table[y - 1].row, table[y].row
    opens = y == 1 or (figures.line.after_gap and table[y - 2].row.has_one_cell)
    closes = y + 1 == len(table) or table[y + 1].row.is_title
    in_line = [*map(bool, figures.cells)] == [*map(bool, captions.cells)]
    are_figures = all(map(sole_number, figures.filled[:MOST_ENTRIES]))
    return figures if opens and closes and in_line and are_figures else None


def _at_the_foot(entries: Sequence[Entry], search: Search) -> Entry | None:
    """Below a bill's items, a sum stands alone in the last column, whatever heads that."""
    last = entries[-1]
    if search.labels.field.whole or not (last.text and last.headings):
        return None
    is_alone = not any(
        x.text and _ITEMS.isdisjoint(words(" ".join(x.headings))) for x in entries[:-1]
    )
    compares = any(
        points_elsewhere(x) or scope_of(x) is Scope.THIS for e in entries for x in e.headings
    )
    is_set_apart = last.column > 1 and len(last.row.filled) < len(last.row.cells)
    return last if is_alone and is_set_apart and not compares else None


def _heads_records(header: TableRow, search: Search) -> bool:
    """With a date or a name that was asked for, a row is a record. Else it may be one person's."""
    names = [labels for labels in search.asked if labels not in search.figures]
    cells = header.row.cells[:MOST_ENTRIES]
    return any(is_label(cell, names) or words(cell) in _WHOLES for cell in cells)


def _misaligned(search: Search) -> Sighting:
    return aside(
        f"has more values than headings where it gives {search.labels.spoken}. "
        "Check that each value has a heading, and that no number is split at its comma."
    )


def _in_a_list(label: str, entries: Sequence[Entry], search: Search) -> Sighting | None:
    """Under "Item | Amount" a row is an item or their sum, which counts if "Total" is a label."""
    own = [replace(x, headings=()) for x in entries if search.labels.match(x.headings[-1])]
    is_the_sum = own and set(words(label)) <= QUANTITY
    return choose(label, own, search, lone=True) if is_the_sum else None


def _text(table: Sequence[TableRow], y: int, x: int, label: str, search: Search) -> Sighting | None:
    """Any cell could be a text's value, so only the cells around it tell beside from below."""
    row = table[y].row
    right = next(filter(None, row.cells[x + 1 : x + 1 + ROW_HEADINGS]), "")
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
        entries = below(table, y, x, search)
        return choose(label, entries, search, lone=True) if entries else None
    if can_be_beside:
        return aside(
            f'has "{label}" in a table, but it is not clear which cell goes with it. '
            + how_to_state(search.labels.field)
        )
    return None
