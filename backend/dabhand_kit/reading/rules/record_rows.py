"""The records of a table, less its totals and the rows that are yet to be filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.fields import Doubt, Finding
from dabhand_kit.reading.rules.breakdowns import add_up_to, is_a_total
from dabhand_kit.reading.rules.coverage import is_provisional
from dabhand_kit.reading.rules.headings import DIMENSIONS, names_a_part
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, names_a_span, words
from dabhand_kit.reading.rules.parts import Part, filled_in
from dabhand_kit.reading.rules.record_tables import RecordTable, Strip, own_period
from dabhand_kit.reading.rules.scope import (
    Scope,
    is_not_actual,
    is_planned,
    points_elsewhere,
    scope_of,
)
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, settle

_SUMMING_UP = {"total", "subtotal", "sum", "average", "cumulative", "ytd", "mtd", "balance"}
_SHORT = 3


def records_of(table: RecordTable, asked: Sequence[Labels], conventions: Conventions) -> list[Part]:
    """None, if its rows are days, people or the like and not whole records."""
    title = table.header[0].row.title
    strips = [x for x in table.strips if any(c.text for c in x) and not _is_left_out(x, table)]
    if is_not_actual(title) or names_a_part(title, asked) or _compares(strips):
        return []
    searches = [Search(labels, asked, conventions) for labels in table.places]
    parts = [
        Part(table.name_of(strip), dict(_findings(strip, table, searches)))
        for strip in _wholes(strips, table)
    ]
    return filled_in(parts, [labels.field for labels in asked])


def _keys(strip: Strip, table: RecordTable) -> list[str]:
    places = (at for x, at in table.places.items() if x.field.type != "number")
    return [strip[x].text[:LONGEST_LABEL] for at in places for x in at]


def _is_left_out(strip: Strip, table: RecordTable) -> bool:
    texts = [cell.text for cell in strip if 0 < len(cell.text.split()) <= _SHORT]
    keys = _keys(strip, table)
    if any(is_planned(text) and len(words(text)) == 1 for text in texts):
        return True
    is_a_date = (x.field.type == "date" for x, at in table.places.items() for _ in at)
    if any(is_a_date) and any(map(dates_in, keys)) and not _SUMMING_UP & set(words(keys[0])):
        return False
    if any(_SUMMING_UP & set(words(text)) or scope_of(text) is Scope.OTHER for text in texts):
        return sum(map(bool, keys)) < 2
    return not any(keys) and _is_the_sum(strip, table)


def _is_the_sum(strip: Strip, table: RecordTable) -> bool:
    x = next(at[0] for labels, at in table.places.items() if labels.field.type == "number")
    others = [each[x].text for each in table.strips if each is not strip]
    return not strip[x].text or add_up_to(strip[x].text, others)


def _compares(strips: Sequence[Strip]) -> bool:
    """As "Last week" and "This week" do, in a report on one week."""
    texts = [cell.text for strip in strips[:_SHORT] for cell in strip[:_SHORT]]
    short = [text for text in texts if len(text.split()) <= _SHORT]
    return any(scope_of(x) is Scope.THIS for x in short) and any(map(points_elsewhere, short))


def _wholes(strips: list[Strip], table: RecordTable) -> list[Strip]:
    """Where a period has a row for each team or channel, only those that total them."""
    keys = {tuple(_keys(strip, table)) for strip in strips}
    used = {x for at in table.places.values() for x in at}
    if any(labels.field.type == "text" for labels in table.places):
        return strips
    splits = [
        x
        for x, heading in enumerate(table.header)
        if x not in used and DIMENSIONS.intersection(words(heading.text[:LONGEST_LABEL]))
    ]
    is_split = any(
        len({s[x].text for s in strips}) > 1 or names_a_part(strips[0][x].text, ())
        for x in (splits if strips else ())
    )
    has_blank_keys = sum(not any(_keys(strip, table)) for strip in strips) > 1
    if is_split or has_blank_keys or 3 * len(keys) < 2 * len(strips):
        return [s for s in strips if any(is_a_total([cell.text]) for cell in s if cell.text)]
    return strips


def _findings(
    strip: Strip, table: RecordTable, searches: Sequence[Search]
) -> Iterator[tuple[str, Finding]]:
    remark = next((cell.text for cell in strip if is_provisional(cell.text)), None)
    is_misaligned = not table.sideways and strip[0].row.overflows(len(strip))
    for search in searches:
        field = search.labels.field
        places = [x for x in table.places[search.labels] if strip[x].text]
        if not places and not field.required:
            continue
        seen = [_sighting(strip, x, table, search) for x in places or table.places[search.labels]]
        finding = settle(seen, field.spoken)
        if field.type == "number" and (remark or is_misaligned):
            why = f'with the remark "{remark}"' if remark else "in a row with too many values"
            reason = f"gives {field.spoken} {why}. Check the figure."
            finding = Doubt(reason, candidates=tuple(seen[0].candidates))
        yield field.name, replace(finding, labelled=True) if isinstance(finding, Doubt) else finding


def _sighting(strip: Strip, x: int, table: RecordTable, search: Search) -> Sighting:
    cell, label = strip[x], table.header[x].text
    is_headed = search.labels.match(label)
    if search.labels.field.of_range and (not is_headed or names_a_span(words(label))):
        if day := own_period(cell.text, search.labels):
            return search.sight_anywhere("", day, cell.row, column=cell.column)
        label = label if is_headed else "period"
    elif not is_headed or search.labels.field.type == "text":
        label = ""
    return search.sight_anywhere(label, cell.text, cell.row, column=cell.column)
