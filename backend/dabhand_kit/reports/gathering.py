"""The records in what `extract` read, and the files that cannot give theirs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath

from dabhand_kit.figures import Document
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.members import content_at
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import tables_in
from dabhand_kit.reports.papers import paper_of
from dabhand_kit.reports.periods import Span
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import Gathered, Record, quoted
from dabhand_kit.reports.tables import Rows, best_tables, order_shown, rows_of
from dabhand_kit.reports.wholeness import signs_in
from dabhand_kit.script import Flag

_DATA_FILES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
_AGAIN = "Replace the file with a corrected one, or leave it out."
_MOST_COMPARED = 20

Tables = dict[str | None, Table]


def gather(
    plan: Plan, documents: Sequence[Document], span: Span | None, leave_out: Collection[str]
) -> Gathered:
    """What is known to be outside `span` is passed over, sound or not. Raises `ValueError`."""
    for name in filter(str.strip, leave_out):
        if not any(_is_among(one.file, [name]) for one in documents):
            raise ValueError(f"There is no file '{name}' to leave out. Check its spelling.")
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
    found.review += _strangers(plan, found)
    records, found.records = [*filter(is_within, found.records)], []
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


def _strangers(plan: Plan, found: Gathered) -> Iterator[Flag]:
    """A file with none of the values may still be one of these documents, in other words."""
    used = [*dict.fromkeys(one.document.file for one in found.records)][:_MOST_COMPARED]
    needed = [one for one in plan.values.values() if one.required]
    for file in found.not_used:
        if like := next((one for one in used if paper_of(file).resembles(paper_of(one))), None):
            reason = f"'{file}' looks like '{like}', but has none of {quoted(needed)}. {_AGAIN}"
            yield Flag(file, reason, fields=[one.id for one in needed if not plan.columns])


def _from_tables(plan: Plan, by_file: dict[str, list[Document]], found: Gathered) -> None:
    every = {file: _tables_of(file, parts) for file, parts in by_file.items()}
    best = {file: best_tables(tables, plan.columns) for file, tables in every.items()}
    shown = {order_shown(one) for each in best.values() for one in each.values()} - {None}
    month_first = shown.pop() if len(shown) == 1 else plan.month_first
    for file, parts in by_file.items():
        flags = [flag for one in parts for flag in _doubts(plan, one)]
        read = [rows_of(one, part, plan.columns, month_first) for part, one in best[file].items()]
        is_theirs = plan.has_own_values and any(one.values for one in parts)
        if not (read or flags or is_theirs or file.lower().endswith(_DATA_FILES)):
            found.not_used.append(file)
            continue
        owners = [_owner(rows, parts) if plan.has_own_values else parts[0] for rows in read]
        faults = [fault for rows in read for fault in _faults(plan, rows)]
        if not (read or flags):
            faults.append(f"has no table with {quoted(plan.columns)}.")
        if None in owners:
            faults.append("holds several documents, and it is not clear whose its table is.")
        if faults:
            flags.append(Flag(file, f"'{file}' {' It '.join(dict.fromkeys(faults))} {_AGAIN}"))
        if not flags:
            others = {part: one for part, one in every[file].items() if part not in best[file]}
            flags += [
                Flag(file, f"'{file}' {sign}", parts[0].part, check=check)
                for sign, check in signs_in(read, others, plan.summed)
                if check not in parts[0].accepted
            ]
            found.records += [
                Record(own, rows, index)
                for own, rows in zip(owners, read, strict=True)
                for index in range(len(rows.locators))
                if own
            ]
        found.review += flags


def _tables_of(file: str, parts: Sequence[Document]) -> Tables:
    try:
        return tables_in(content_at(Path(file)), file) if parts[0].readable else {}
    except Unreadable:
        return {}


def _owner(rows: Rows, parts: Sequence[Document]) -> Document | None:
    """The one whose own values hold for these rows."""
    named = [one for one in parts if one.part == rows.table.place]
    values = {tuple(sorted((id, f.value) for id, f in one.values.items())) for one in parts}
    return named[0] if named else parts[0] if len(values) == 1 else None


def _faults(plan: Plan, rows: Rows) -> Iterator[str]:
    for value in plan.columns:
        if column := rows.columns.get(value.id):
            yield from filter(None, [column.question])
        elif value.required:
            yield f"has no column {quoted([value])}."
