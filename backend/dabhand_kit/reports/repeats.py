"""What would be counted twice: a second version of a document, or rows that two exports share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from dabhand_kit.names import key
from dabhand_kit.reports.flags import flag_together
from dabhand_kit.reports.papers import paper_of
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.records import Record, called, documents_of, listed
from dabhand_kit.reports.usage import is_an_identifier
from dabhand_kit.script import Flag
from dabhand_kit.wording import in_a_sentence

T = TypeVar("T")


def not_unique(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    if not any(value.is_column for value in values):
        records = _documents(records)
    by_files = defaultdict(list)
    for same in _alike(records, lambda one: _cells(one, values)):
        by_files[tuple(dict.fromkeys(called(one.document) for one in same))].append(same)
    for files, sets in by_files.items():
        shown = [", ".join(same[0].written(value) for value in values) for same in sets]
        places = listed([one.locator for one in sets[0] if one.locator]) * (len(files) == 1)
        reason = f"The same {_names(values)} comes more than once in {listed(files)}: "
        reason += listed(shown) + (f" ({places})." if places and len(sets) == 1 else ".")
        yield from flag_together(sets[0], reason, f"the same {_names(values)} more than once")


def counted_twice(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    """The three ways overlap, so a file is flagged by the first that finds it."""
    for way in (_versions, _same_tables, _shared_rows):
        yield from (flags := [*way(values, records)])
        flagged = {one.file for one in flags}
        records = [one for one in records if one.rows and one.document.file not in flagged]


def _versions(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    keys = [one for one in values if not (one.is_number or one.is_column)]
    telling = [one for one in keys if one.is_dated or is_an_identifier(one.name)]
    known = [one for one in _documents(records) if any(one.get(value) for value in telling)]
    for alike in _alike(known, lambda one: _cells(one, keys)):
        for same in _not_told_apart(alike, values):
            if len({one.document.file for one in same}) > 1:
                files = listed([called(one.document) for one in same])
                shown = ", ".join(filter(None, map(same[0].written, keys)))
                reason = (
                    f"{files} have the same {_names(keys)} ({shown}), so they may be versions of "
                    "one document. Leave one out, or accept them if each counts."
                )
                yield from flag_together(same, reason, f"the same {_names(keys)} more than once")


def _same_tables(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    """As an export that was saved twice has, or a sheet that was copied."""
    tables = defaultdict(list)
    for one in records:
        tables[one.rows].append(one)
    for alike in _alike(tables.values(), lambda rows: tuple(_row(one, values) for one in rows)):
        for same in _not_told_apart([rows[0] for rows in alike], values):
            files = {one.document.file for one in same}
            names = [called(one.document) if len(files) > 1 else one.place for one in same]
            where = f"In {called(same[0].document)}, " * (len(files) == 1)
            reason = f"{where}{listed(names)} hold the same rows."
            yield from flag_together(same, reason, "tables with the same rows")


def _shared_rows(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    """Only a row with a date and a number of its own can be known again in another file."""
    dates = [one for one in values if one.is_dated]
    if len({one.document.file for one in records}) < 2:
        return
    known = [one for one in records if any(map(one.get, dates)) and one.identifiers]
    by_files = defaultdict(list)
    for alike in _alike(known, lambda one: _row(one, values)):
        if len({one.document.file for one in alike}) > 1:
            for same in _not_told_apart(alike, values):
                by_files[tuple(dict.fromkeys(called(one.document) for one in same))].append(same)
    for files, sets in by_files.items():
        if len(files) > 1:
            shown = listed([same[0].identifiers[0] for same in sets])
            reason = f"{listed(files)} have rows in common: {shown}."
            yield from flag_together(sets[0], reason, "rows that another file has too")


def _not_told_apart(records: Sequence[Record], values: Sequence[ReportValue]) -> list[list[Record]]:
    # With a date of the recipe's own, any other is when that version was written.
    by_dates, sets = not any(one.is_dated for one in values), list[list[Record]]()
    for one in records:
        paper = paper_of(one.document.file)
        for same in sets:
            if not paper.differs_from(paper_of(same[0].document.file), by_dates=by_dates):
                same.append(one)
                break
        else:
            sets.append([one])
    return [same for same in sets if len(same) > 1]


def _alike(things: Iterable[T], by: Callable[[T], Hashable]) -> list[list[T]]:
    sets = defaultdict(list)
    for one in things:
        sets[by(one)].append(one)
    return [same for same in sets.values() if len(same) > 1]


def _documents(records: Sequence[Record]) -> list[Record]:
    return [*map(Record, documents_of(records))]


def _cells(record: Record, values: Sequence[ReportValue]) -> tuple[Hashable, ...]:
    cells = map(record.get, values)
    return tuple(cell.casefold() if isinstance(cell, str) else cell for cell in cells)


def _row(record: Record, values: Sequence[ReportValue]) -> tuple[Hashable, ...]:
    return *_cells(record, values), *map(key, record.identifiers)


def _names(values: Sequence[ReportValue]) -> str:
    return listed([in_a_sentence(value.name) for value in values])
