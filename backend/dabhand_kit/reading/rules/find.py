"""Finding labelled values by rule. A value is taken only where there can be no other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.fields import Field, Finding, Value
from dabhand_kit.reading.rules.amendments import unamended
from dabhand_kit.reading.rules.cells import tabulated
from dabhand_kit.reading.rules.coverage import covered
from dabhand_kit.reading.rules.destinations import by_destination
from dabhand_kit.reading.rules.fullness import by_fullness
from dabhand_kit.reading.rules.labels import Labels, labels_of
from dabhand_kit.reading.rules.lists import take_list
from dabhand_kit.reading.rules.mentions import in_passing
from dabhand_kit.reading.rules.period import Period, numbered
from dabhand_kit.reading.rules.places import as_pointed
from dabhand_kit.reading.rules.rows import Row, rows_in
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sections import within_sections
from dabhand_kit.reading.rules.sentences import dated
from dabhand_kit.reading.rules.sightings import Sighting, Weight, settle
from dabhand_kit.reading.rules.spans import spanned
from dabhand_kit.reading.rules.statements import stacked, stated
from dabhand_kit.reading.rules.tables import TableRow, shaped_tables


def find(document: Document, fields: Sequence[Field]) -> dict[str, Finding]:
    """A field that the document does not speak of is left out."""
    return found_in(document.lines, fields, Conventions(document))


def found_in(
    lines: Sequence[Line], fields: Sequence[Field], conventions: Conventions
) -> dict[str, Finding]:
    """In some of a document's lines, read by the conventions of all of it."""
    rows = rows_in(lines, fields)
    asked = [labels_of(field) for field in fields if field.type != "list"]
    findings: dict[str, Finding | None] = {}

    # Lists go first, because their columns and totals may be named like other fields.
    for labels in (labels_of(field) for field in fields if field.type == "list"):
        search = Search(labels, asked, conventions)
        findings[labels.field.name] = take_list(rows, search) or in_passing(rows, search)

    tables = _tables(rows, asked, conventions.document)
    own_rows = [row for row in rows if not row.elsewhere]
    period = Period(number=numbered(rows))
    dated_at: set[str] = set()
    # Then the period's dates, which tell this week's column from last week's.
    for labels in sorted(asked, key=lambda each: each.field.of_range is None):
        field = labels.field
        search = Search(labels, asked, conventions, Period() if field.of_range else period)
        sightings = list(_sightings(own_rows, tables, search))
        is_a_period = field.type == "date" and field.of_range
        if is_a_period and all(each.weight is Weight.ASIDE for each in sightings):
            sightings += spanned(own_rows, search)
        if field.whole and sightings:
            sightings = by_destination(sightings, own_rows, search)
            sightings = within_sections(sightings, rows, dated_at, search)
        elif not is_a_period:
            sightings = by_fullness(sightings, conventions.document)
        by_label = settle(sightings, labels.spoken) if sightings else in_passing(rows, search)
        finding = as_pointed(by_label, rows, search)
        if field.whole and isinstance(finding, Value):
            finding = covered(finding, own_rows, search)
        if field.whole and isinstance(finding, Value):
            finding = unamended(finding, own_rows, search)
        if is_a_period and isinstance(finding, Value):
            period = replace(period, days=period.days | {date.fromisoformat(finding.value)})
            dated_at.add(finding.locator)
        findings[field.name] = finding
    return {field.name: each for field in fields if (each := findings[field.name])}


def key_fields(fields: Sequence[Field]) -> list[Field]:
    """What tells one record from the next: its number, or else its period, or else its date."""
    texts = [field for field in fields if field.type == "text"]
    dates = [field for field in fields if field.type == "date"]
    return (
        [field for field in texts if labels_of(field).is_an_id]
        or [field for field in dates if field.of_range]
        or dates[:1]
        or texts[:1]
    )


def keys_seen(
    rows: Sequence[Row], fields: Sequence[Field], conventions: Conventions
) -> dict[int, str]:
    """By the row's index, wherever a label or a title gives the first key that the rows have."""
    asked = [labels_of(field) for field in fields if field.type != "list"]
    tables = _tables(rows, asked, conventions.document)
    own_rows = [row for row in rows if not row.elsewhere]
    indexes = {row: at for at, row in enumerate(rows)}
    for field in key_fields(fields):
        keys = {
            indexes[each.row]: " ".join(value.value for value in each.candidates)
            for each in _sightings(own_rows, tables, Search(labels_of(field), asked, conventions))
            if each.row and each.candidates and not _is_a_sentence(each.row, each.weight)
        }
        if keys:
            return keys
    return {}


def _is_a_sentence(row: Row, weight: Weight) -> bool:
    return weight is not Weight.STATED and row.line.text.endswith(".")


def _tables(
    rows: Sequence[Row], asked: Sequence[Labels], document: Document
) -> list[list[TableRow]]:
    return list(shaped_tables(rows, asked, run_on=document.format in ("pdf", "text", "eml")))


def _sightings(
    rows: Sequence[Row], tables: Sequence[Sequence[TableRow]], search: Search
) -> Iterator[Sighting]:
    for table in tables:
        yield from tabulated(table, search)
    for row in rows:
        if row.line.table is None and search.may_be_in(row.cells[0], row):
            yield from stated(row.cells[0], row, search)
    yield from stacked(rows, search, is_paged=search.conventions.document.format == "pdf")
    if search.labels.field.type == "date":
        yield from dated(rows, search)
