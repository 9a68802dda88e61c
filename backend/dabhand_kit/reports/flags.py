"""A failed check as the review screen shows it. One that a person has accepted is passed over."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.records import Record, called, documents_of, listed
from dabhand_kit.script import Flag


def flag_each(
    failed: Sequence[Record],
    values: Sequence[ReportValue],
    fault: str,
    shown: Callable[[Record], str],
    check: str = "",
) -> Iterator[Flag]:
    """One for each document. `fault` follows "has"."""
    check, by_document = check or fault, defaultdict(list)
    is_of_rows = any(value.is_column for value in values)
    for one in (one for one in failed if check not in one.document.accepted):
        by_document[id(one.document)].append(one)
    for records in by_document.values():
        document = records[0].document
        if is_of_rows:
            each = [f"{one.locator} ({shown(one)})".removesuffix(" ()") for one in records]
            where = f", in {listed(each)}"
        else:
            where = f": {shown(records[0])}".removesuffix(": ")
        fields = [value.id for value in values if not value.is_column]
        reason = f"{called(document)} has {fault}{where}."
        yield Flag(document.file, reason, document.part, fields, check)


def flag_together(records: Sequence[Record], reason: str, check: str) -> Iterator[Flag]:
    documents = documents_of(records)
    if not all(check in one.accepted for one in documents):
        yield from (Flag(one.file, reason, one.part, check=check) for one in documents)
