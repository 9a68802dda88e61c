"""Lists that are laid out as a table with a header, either way up."""

from collections.abc import Iterator, Sequence
from itertools import islice

from dabhand_kit.reading.rules.items import Item, Part, length_of
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, is_label, words
from dabhand_kit.reading.rules.rows import Row, tables_in
from dabhand_kit.reading.rules.scope import Scope, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.values import looks_like_value

_Strip = list[tuple[Row, int]]
"""The cells of a header or of one record: along a row, or down a column."""


def listed(rows: Sequence[Row], columns: Sequence[Labels], search: Search) -> Iterator[list[Item]]:
    for table in tables_in(rows):
        for y, row in enumerate(table):
            x = _corner(table, y, columns, search)
            if x is None:
                continue
            ways = [_rows_from(table, y), _columns_from(table[y : y + len(columns) + 2], x)]
            if y + 1 < len(table) and is_label(table[y + 1].cell(x), columns[1:]):
                ways.reverse()
            for strips in ways:
                header = next(strips)
                if places := _places(_texts(header), columns, search, row.title):
                    items = _take(header, strips, places, columns, search)
                    yield [] if _is_of_something_else(row, columns, search) else items
                    break


def _corner(table: Sequence[Row], y: int, columns: Sequence[Labels], search: Search) -> int | None:
    """The cell that heads the list's first column, if this row has it."""
    row = table[y]
    if row.is_title:
        return None
    titled = search.labels.match(row.title)
    for x, cell in enumerate(row.cells):
        may_be = columns[0].may_be_in(cell) or search.labels.may_be_in(cell)
        if may_be and _names_the_list(cell, columns[0], search, titled):
            return x
    follows_title = y == 0 or table[y - 1].is_title
    return 0 if titled and follows_title and not any(map(looks_like_value, row.cells)) else None


def _names_the_list(cell: str, first: Labels, search: Search, titled: bool) -> bool:
    # With no title, "Reason | Count" could list anything, so the column must have its own name.
    named = first.match(cell) and (titled or words(first.spoken) == words(cell)[:1])
    return named or search.labels.match(cell) or (len(first.phrases) == 1 and first.match(cell))


def _is_of_something_else(row: Row, columns: Sequence[Labels], search: Search) -> bool:
    """As a list is under "Last week", or under "Returns by reason" if returns are asked for."""
    subject = row.title.partition(" ")[0]
    return row.elsewhere or (is_label(subject, search.figures) and not is_label(subject, columns))


def _rows_from(table: Sequence[Row], y: int) -> Iterator[_Strip]:
    width = len(table[y].cells)
    for index in range(y, len(table)):
        if table[index].is_title and index > y:
            return
        yield [(table[index], x) for x in range(width)]


def _columns_from(rows: Sequence[Row], x: int) -> Iterator[_Strip]:
    ends = (y for y, row in enumerate(rows) if row.is_title or (y > 1 and row.line.after_gap))
    rows = rows[: next((y for y in ends if y), None)]
    for column in range(x, max(len(row.cells) for row in rows)):
        yield [(row, column) for row in rows]


def _texts(strip: _Strip) -> list[str]:
    return [row.cell(x) for row, x in strip]


def _places(
    headings: Sequence[str], columns: Sequence[Labels], search: Search, title: str
) -> list[int | None] | None:
    """Where each column is among the headings, if every required one is there just once."""
    titled = search.labels.match(title)
    places: list[int | None] = []
    for column in columns:
        free = [(x, text) for x, text in enumerate(headings) if text and x not in places]
        found = [x for x, text in free if column.match(text)]
        if not found and not places:
            found = [x for x, text in free if search.labels.match(text)]
            found = found or [x for x, text in free if titled and text not in ("#", "Rank")][:1]
        elif not found and column.field.type == "number" and len(columns) == 2:
            found = [x for x, text in free if x > (places[0] or 0) and _is_plain(text)]
        if len(found) > 1 and places:
            found = [x for x in found if x > (places[0] or 0)]  # Another table is to the left.
        if len(found) > 1 or (not found and column.field.required):
            return None
        places.append(found[0] if found else None)
    return places if places[0] is not None else None


def _is_plain(heading: str) -> bool:
    return scope_of(heading[:LONGEST_LABEL]) in (Scope.THIS, Scope.PLAIN) and bool(words(heading))


def _take(
    header: _Strip,
    strips: Iterator[_Strip],
    places: Sequence[int | None],
    columns: Sequence[Labels],
    search: Search,
) -> list[Item]:
    figure = next((at for at, c in enumerate(columns) if c.field.type == "number"), None)
    items: list[Item] = []
    used = [header]
    for strip in strips:
        texts = _texts(strip)
        item = tuple(Part("" if x is None else texts[x], strip[x or 0][0]) for x in places)
        if strip[0][0] is strip[-1][0] and strip[0][0].overflows(len(strip)):
            item = tuple(Part(part.row.line.text, part.row) for part in item)  # To be doubted.
        has_figure = figure is None or not item[figure].text or looks_like_value(item[figure].text)
        if not has_figure and (item[0].row.line.after_gap or _is_a_header(texts, search)):
            break
        if any(part.text for part in item):
            items.append(item)
            used.append(strip)
    entries = [(x[0].text, x[figure or 0].text, x[0].row.line.after_gap) for x in items]
    count, with_total = length_of(entries, columns, search)
    known = [x for x in places if x is not None]
    start, end = min(known), [*_texts(header), ""].index("", max(known))
    for strip in islice(used, with_total + 1):
        for row, x in strip[start:end]:
            if x < len(row.cells):
                row.cells[x] = ""
    return items[:count]


def _is_a_header(texts: Sequence[str], search: Search) -> bool:
    return any(map(search.is_any_label, texts)) or any(map(_is_plain, texts[1:]))
