"""Finding labelled values by rule. A value is taken only where there can be no other."""

from collections.abc import Iterator, Sequence
from datetime import date

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field, Finding, Value
from dabhand_kit.reading.rules.cells import tabulated
from dabhand_kit.reading.rules.destinations import by_destination
from dabhand_kit.reading.rules.labels import Labels
from dabhand_kit.reading.rules.lists import take_list
from dabhand_kit.reading.rules.mentions import in_passing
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
    conventions = Conventions(document)
    rows = rows_in(document.lines, weekly=any("week" in field.name.lower() for field in fields))
    asked = [Labels(field) for field in fields if field.type != "list"]
    findings: dict[str, Finding | None] = {}

    # Lists go first, because their columns and totals may be named like other fields.
    for labels in (Labels(field) for field in fields if field.type == "list"):
        search = Search(labels, asked, conventions)
        findings[labels.field.name] = take_list(rows, search) or in_passing(rows, search)

    is_pdf = document.format == "pdf"
    tables = list(shaped_tables(rows, asked, run_on=is_pdf or document.format in ("text", "eml")))
    own_rows = [row for row in rows if not row.elsewhere]
    own_days: frozenset[date] = frozenset()
    dated_at: set[str] = set()
    # Then the period's dates, which tell this week's column from last week's.
    for labels in sorted(asked, key=lambda each: each.field.of_range is None):
        field = labels.field
        search = Search(labels, asked, conventions, frozenset() if field.of_range else own_days)
        sightings = list(_sightings(own_rows, tables, search, is_pdf=is_pdf))
        is_a_period = field.type == "date" and field.of_range
        if is_a_period and all(each.weight is Weight.ASIDE for each in sightings):
            sightings += spanned(own_rows, search)
        if field.whole and sightings:
            sightings = by_destination(sightings, own_rows, search)
            sightings = within_sections(sightings, rows, dated_at, search)
        finding = settle(sightings, labels.spoken) if sightings else in_passing(rows, search)
        if is_a_period and isinstance(finding, Value):
            own_days |= {date.fromisoformat(finding.value)}
            dated_at.add(finding.locator)
        findings[field.name] = finding
    return {field.name: each for field in fields if (each := findings[field.name])}


def _sightings(
    rows: Sequence[Row], tables: Sequence[Sequence[TableRow]], search: Search, *, is_pdf: bool
) -> Iterator[Sighting]:
    for table in tables:
        yield from tabulated(table, search)
    for row in rows:
        if row.line.table is None and search.may_be_in(row.cells[0], row):
            yield from stated(row.cells[0], row, search)
    # In a PDF, a number alone below a heading may be the page's.
    yield from stacked(rows, search, needs_colon=is_pdf)
    if search.labels.field.type == "date":
        yield from dated(rows, search)
