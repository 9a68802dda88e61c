"""Lists that are laid out as a table with a header, either way up."""

from collections.abc import Iterator, Sequence

from dabhand_kit.reading.rules.items import Item, Piece, length_of
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, is_label, words
from dabhand_kit.reading.rules.rows import Row, tables_in
from dabhand_kit.reading.rules.scope import Scope, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.values import looks_like_value

_Strip = list[tuple[Row, int]]
"""The cells of a header or of one record: along a row, or down a column."""


def listed(rows: Sequence[Row], columns: Sequence[Labels], search: Search) -> Iterator[list[Item]]:
    title = ""
    for table in tables_in(rows):
        for y, row in enumerate(table):
            opens = row.title != title  # A title speaks only for the first table below it.
            title = "" if row.is_title else row.title
            x = _corner(row, opens, columns, search)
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


def _corner(row: Row, opens: bool, columns: Sequence[Labels], search: Search) -> int | None:
    """The cell that heads the list's first column, if this row has it."""
    if row.is_title:
        return None
    titled = search.labels.match(row.title)
    may_be_here = columns[0].may_be_in(row.line.text) or search.labels.may_be_in(row.line.text)
    for x, cell in enumerate(row.cells if may_be_here else ()):
        if _names_the_list(cell, columns[0], search, titled):
            return x
    return 0 if titled and opens and not any(map(looks_like_value, row.cells)) else None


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
        item = tuple(Piece("" if x is None else texts[x], *strip[x or 0]) for x in places)
        if strip[0][0] is strip[-1][0] and strip[0][0].overflows(len(strip)):
            # No cell can be trusted, and the whole row will not pass for a figure.
            item = tuple(Piece(part.row.line.text, part.row) for part in item)
        has_figure = figure is None or not item[figure].text or looks_like_value(item[figure].text)
        if not has_figure and (item[0].row.line.after_gap or _is_a_header(texts, search)):
            break
        if any(part.text for part in item):
            items.append(item)
            used.append(strip)
    entries = [(x[0].text, x[figure or 0].text, x[0].row.line.after_gap) for x in items]
    count, with_total = length_of(entries, columns, search)
    if count:
        _blank(used[: with_total + 1], [x for x in places if x is not None])
    return items[:count]


def _blank(strips: Sequence[_Strip], places: Sequence[int]) -> None:
    """From the list's first column to the next gap in its header."""
    end = [*_texts(strips[0]), ""].index("", max(places))
    for strip in strips:
        for row, x in strip[min(places) : end]:
            if x < len(row.cells):
                row.cells[x] = ""


def _is_a_header(texts: Sequence[str], search: Search) -> bool:
    return any(map(search.is_any_label, texts)) or any(map(_is_plain, texts[1:]))
