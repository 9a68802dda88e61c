"""A document that holds several records: a row, a column or a section for each."""

from collections import Counter
from collections.abc import Sequence

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Doubt, Field, Value
from dabhand_kit.reading.rules.find import found_in, key_fields
from dabhand_kit.reading.rules.labels import labels_of
from dabhand_kit.reading.rules.parts import Part, figures_among, is_the_sum
from dabhand_kit.reading.rules.record_rows import records_of
from dabhand_kit.reading.rules.record_sections import sections_of
from dabhand_kit.reading.rules.record_tables import record_tables
from dabhand_kit.reading.rules.rows import rows_in

__all__ = ["Part", "find_records"]


def find_records(document: Document, fields: Sequence[Field]) -> list[Part]:
    """There is always at least one."""
    conventions = Conventions(document)
    parts = _tabulated(fields, conventions) or sections_of(fields, conventions)
    if len(parts) > 1:
        return _named_apart(parts)
    return [Part("", parts[0].findings if parts else found_in(document.lines, fields, conventions))]


def _tabulated(fields: Sequence[Field], conventions: Conventions) -> list[Part]:
    lines = conventions.document.lines
    asked = [labels_of(field) for field in fields if field.type != "list"]
    tables = list(record_tables(rows_in(lines, fields), asked))
    read = [(x, records_of(x, asked, conventions)) for x in tables if len(x.strips) > 1]
    read = [(table, parts) for table, parts in read if any(_key(x, fields) for x in parts)]
    parts = _joined([parts for _, parts in read], fields)
    # One row and its total are for the rules that know this week's row from last week's.
    if not parts or (
        len(parts) == 1 and len(read[0][0].strips) == 2 and _is_read(fields, conventions)
    ):
        return []
    used = {id(row.line) for table, _ in read for row in table.rows}
    rest = Part("", found_in([x for x in lines if id(x) not in used], fields, conventions))
    if _is_one_report(rest, parts, fields):
        return []
    shared = rest.values(
        [field for field in fields if field.type != "number" and not field.of_range]
    )
    figures = figures_among(fields)
    is_a_row = any(_figures(rest, figures).items() <= _figures(x, figures).items() for x in parts)
    above = [] if is_a_row or is_the_sum(rest, parts, fields) else [Part("the rest", rest.findings)]
    return [Part(part.name, {**shared, **part.findings}) for part in parts] + above


def _is_read(fields: Sequence[Field], conventions: Conventions) -> bool:
    whole = Part("", found_in(conventions.document.lines, fields, conventions))
    return bool(_key(whole, fields) and whole.values(figures_among(fields)))


def _is_one_report(rest: Part, parts: Sequence[Part], fields: Sequence[Field]) -> bool:
    """It names its own week or number, so the table is its trend, its days or its items."""
    for finding in (rest.findings.get(field.name) for field in key_fields(fields)):
        if isinstance(finding, Value):
            return True
        if isinstance(finding, Doubt) and finding.labelled and finding.candidates:
            return bool(rest.values(figures_among(fields)))
    stated = rest.values(fields)
    return all(
        x.name in stated for x in fields if x.type != "number" and x.name in parts[0].findings
    )


def _key(part: Part, fields: Sequence[Field]) -> tuple[str, ...]:
    """What tells it from the others, even if that is yet to be settled."""
    found = (part.findings.get(field.name) for field in fields if field.type in ("date", "text"))
    readings = (
        [x] if isinstance(x, Value) else x.candidates for x in found if isinstance(x, Value | Doubt)
    )
    return tuple(value.value for each in readings for value in each)


def _figures(part: Part, figures: Sequence[Field]) -> dict[str, str]:
    return {name: value.value for name, value in part.values(figures).items()}


def _joined(tables: Sequence[Sequence[Part]], fields: Sequence[Field]) -> list[Part]:
    """Two tables may each give some of the same records' figures."""
    numbers = {field.name for field in fields if field.type == "number"}
    joined: list[Part] = []
    by_key: dict[tuple[str, ...], Part] = {}
    for part in (part for parts in tables for part in parts):
        earlier = by_key.get(key := _key(part, fields))
        if key and earlier and not numbers & earlier.findings.keys() & part.findings.keys():
            earlier.findings.update(part.findings | earlier.findings)
        else:
            joined.append(by_key.setdefault(key, part) if not earlier else part)
    return joined


def _named_apart(parts: Sequence[Part]) -> list[Part]:
    """A slide's rows, for one, all have the slide's locator."""
    counts, seen = Counter(part.name for part in parts), Counter[str]()
    named = []
    for part in parts:
        seen[part.name] += 1
        number = f", record {seen[part.name]}" if counts[part.name] > 1 else ""
        named.append(Part((part.name or "the opening") + number, part.findings))
    return named
