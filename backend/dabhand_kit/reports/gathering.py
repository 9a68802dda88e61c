"""The records in what `extract` read, and the files that cannot give theirs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath

from dabhand_kit.figures import Document
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.members import content_at
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import tables_in
from dabhand_kit.reports.periods import Span
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import Gathered, Record, listed
from dabhand_kit.reports.tables import Rows, best_tables, order_shown, rows_of
from dabhand_kit.script import Flag

_DATA_FILES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
_AGAIN = "Replace the file with a corrected one, or leave it out."

Tables = dict[str | None, Table]


def gather(
    plan: Plan, documents: Sequence[Document], span: Span | None, leave_out: Collection[str]
) -> Gathered:
    """What is known to be outside `span` is passed over, sound or not."""
    found, by_file = Gathered(), defaultdict(list)

    def is_within(record: Record) -> bool:
        day = record.day(plan.values[plan.period]) if span else None
        return not (span and day) or day in span

    for document in documents:
        if _is_among(document.file, leave_out):
            found.left_out += [document.file] * (document.file not in found.left_out)
        elif document.status != "copy" and not document.left_out and is_within(Record(document)):
            by_file[document.file].append(document)
    if plan.columns:
        _from_tables(plan, by_file, found)
    else:
        for file, parts in by_file.items():
            flags = [flag for one in parts for flag in _doubts(plan, one)]
            records = [Record(one) for one in parts if one.status == "read"]
            found.review += flags
            found.records += records
            found.not_used += [file] * (not flags and not records)
    records, found.records = filter(is_within, found.records), []
    for one in records:
        is_undated = span and not one.day(plan.values[plan.period])
        (found.undated if is_undated else found.records).append(one)
    return found


def _is_among(file: str, names: Collection[str]) -> bool:
    path = PurePosixPath(file.casefold())
    spellings = {name for one in (path, *path.parents[:-1]) for name in (str(one), one.name)}
    return any(name.strip().casefold() in spellings for name in names)


def _doubts(plan: Plan, document: Document) -> Iterator[Flag]:
    file, part = document.file, document.part
    doubted = [id for id in document.doubts if id in plan.values]
    numbers = {id for id, one in plan.values.items() if one.is_number and one.required}
    if document.status == "review":
        yield Flag(file, document.reason, part)
    elif document.status == "read":
        for id in (id for id in doubted if id not in document.in_passing):
            yield Flag(file, document.doubts[id], part, fields=[id])
    elif numbers and numbers.issubset(doubted):
        # It may be one of these documents, written as prose.
        yield Flag(file, document.doubts[min(numbers)], part, fields=doubted)


def _from_tables(plan: Plan, by_file: dict[str, list[Document]], found: Gathered) -> None:
    tables = {file: _tables_of(file, parts, plan) for file, parts in by_file.items()}
    shown = {order_shown(one) for each in tables.values() for one in each.values()} - {None}
    month_first = shown.pop() if len(shown) == 1 else plan.month_first
    has_own_values = len(plan.columns) < len(plan.values)
    for file, parts in by_file.items():
        flags = [flag for one in parts for flag in _doubts(plan, one)]
        is_theirs = has_own_values and any(one.values for one in parts)
        if not tables[file] and not flags:
            if not is_theirs and not file.lower().endswith(_DATA_FILES):
                found.not_used.append(file)
                continue
            names = listed([f"“{(*one.labels, one.name)[0]}”" for one in plan.columns])
            flags.append(Flag(file, f"'{file}' has no table with {names}. {_AGAIN}"))
        for part, table in tables[file].items():
            rows = rows_of(table, part, plan.columns, month_first)
            own = _owner(rows, parts) if has_own_values else parts[0]
            if faults := [*_faults(plan, rows)] or _MANY * (own is None):
                flags.append(Flag(file, f"'{file}' {' It '.join(faults)} {_AGAIN}"))
            elif own and not flags:
                found.records += [Record(own, rows, index) for index in range(len(rows.locators))]
        found.review += flags


_MANY = ["holds several documents, and it is not clear which of them its table belongs to."]


def _tables_of(file: str, parts: Sequence[Document], plan: Plan) -> Tables:
    if not parts[0].readable:
        return {}
    try:
        return best_tables(tables_in(content_at(Path(file)), file), plan.columns)
    except Unreadable:
        return {}


def _owner(rows: Rows, parts: Sequence[Document]) -> Document | None:
    """The one whose own values hold for these rows."""
    named = [one for one in parts if one.part == rows.place]
    values = {tuple(sorted((id, f.value) for id, f in one.values.items())) for one in parts}
    return named[0] if named else parts[0] if len(values) == 1 else None


def _faults(plan: Plan, rows: Rows) -> Iterator[str]:
    for value in plan.columns:
        if column := rows.columns.get(value.id):
            yield from filter(None, [column.question])
        elif value.required:
            yield f"has no column “{(*value.labels, value.name)[0]}”."
