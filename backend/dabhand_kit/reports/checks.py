"""Holding records against a recipe's checks. Whatever fails goes to review."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from dabhand_kit.reading.numbers import CURRENCY, numbers_in, plain
from dabhand_kit.records.columns import is_blank
from dabhand_kit.reports.parts import ReportCheck, ReportValue
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import Record, called, listed
from dabhand_kit.reports.usage import in_a_sentence
from dabhand_kit.script import Flag

_CURRENCY = re.compile(CURRENCY)
_SIGNS = {"GBP": "£", "EUR": "€", "EURO": "€", "EUROS": "€", "USD": "$", "US$": "$", "JPY": "¥"}


def failures(plan: Plan, records: Sequence[Record]) -> Iterator[Flag]:
    for value in plan.values.values():
        yield from _gaps(value, records)
        if value.is_number:
            yield from _other_currencies(value, records)
    for check in plan.checks:
        values = [plan.values[id] for id in (check.of, check.other) if id]
        whole = [one for one in records if all(one.get(value) is not None for value in values)]
        test = {"range": _out_of_range, "not_above": _above, "unique": _repeats}[check.kind]
        yield from test(check, values, whole)
    yield from _same_rows(plan, records)


def currency_in(text: str) -> str:
    return found[0] if (found := _CURRENCY.search(text)) else ""


def _gaps(value: ReportValue, records: Sequence[Record]) -> Iterator[Flag]:
    name, empty = in_a_sentence(value.name), [one for one in records if one.get(value) is None]
    yield from _flags(
        [one for one in empty if not is_blank(one.written(value))],
        [value],
        f"{name} that cannot be read",
        lambda one: f"“{one.written(value)[:40]}”",
    )
    if value.required:
        blank = [one for one in empty if is_blank(one.written(value))]
        yield from _flags(blank, [value], f"no {name}", lambda _: "")


def _other_currencies(value: ReportValue, records: Sequence[Record]) -> Iterator[Flag]:
    units = {one: unit for one in records if (unit := _currency_of(one, value))}
    stated = _sign(currency_in(value.unit))
    if usual := stated or next(iter(Counter(units.values()).most_common(1)), [""])[0]:
        others = [one for one, unit in units.items() if unit != usual]
        fault = f"{in_a_sentence(value.name)} in another currency than {usual}"
        yield from _flags(others, [value], fault, units.__getitem__)


def _currency_of(record: Record, value: ReportValue) -> str:
    if record.get(value) is None:
        return ""
    if value.is_column:
        return _sign(currency_in(record.written(value)))
    numbers = numbers_in(record.document.quotes.get(value.id, ""))
    own = (one.text for one in numbers if record.get(value) in one.readings.values())
    return _sign(currency_in(next(own, "")))


def _sign(currency: str) -> str:
    return _SIGNS.get(currency.upper(), currency)


def _out_of_range(
    check: ReportCheck, values: Sequence[ReportValue], records: Sequence[Record]
) -> Iterator[Flag]:
    value = values[0]
    for bound, side, word in ((check.least, -1, "below"), (check.most, 1, "above")):
        if bound is not None:
            limit = Decimal(str(bound))
            failed = [one for one in records if side * (_as_typed(one, value) - limit) > 0]
            fault = f"{in_a_sentence(value.name)} {word}"
            accepted = f"{fault} its limit"
            said = f"{fault} {plain(limit)}"
            yield from _flags(failed, values, said, lambda one: one.written(value), accepted)


def _as_typed(record: Record, value: ReportValue) -> Decimal:
    """A cell of 12% holds 0.12, but a person gives its limit as 12."""
    is_share = value.is_column and record.written(value).endswith("%")
    return Decimal(str(record.get(value))) * (100 if is_share else 1)


def _above(
    _: ReportCheck, values: Sequence[ReportValue], records: Sequence[Record]
) -> Iterator[Flag]:
    value, other = values
    pairs: Iterable[tuple[Record, Any, Any]] = ((r, r.get(value), r.get(other)) for r in records)
    word = "above" if value.is_number else "after"
    yield from _flags(
        [record for record, one, limit in pairs if one > limit],
        values,
        f"{in_a_sentence(value.name)} {word} {in_a_sentence(other.name)}",
        lambda one: f"{one.written(value)} against {one.written(other)}",
    )


def _repeats(
    _: ReportCheck, values: Sequence[ReportValue], records: Sequence[Record]
) -> Iterator[Flag]:
    if not any(value.is_column for value in values):
        records = [*{id(one.document): Record(one.document) for one in records}.values()]
    alike = defaultdict(list)
    for one in records:
        alike[tuple(_compared(one.get(value)) for value in values)].append(one)
    names = listed([in_a_sentence(value.name) for value in values])
    by_files = defaultdict(list)
    for same in (same for same in alike.values() if len(same) > 1):
        by_files[tuple(dict.fromkeys(called(one.document) for one in same))].append(same)
    for files, sets in by_files.items():
        shown = [", ".join(same[0].written(value) for value in values) for same in sets]
        places = listed([one.locator for one in sets[0] if one.locator]) * (len(files) == 1)
        reason = f"The same {names} comes more than once in {listed(files)}: {listed(shown)}"
        reason += f" ({places})." if places and len(sets) == 1 else "."
        yield from _together(sets[0], reason, f"the same {names} more than once")


def _compared(cell: object) -> object:
    return cell.casefold() if isinstance(cell, str) else cell


def _same_rows(plan: Plan, records: Sequence[Record]) -> Iterator[Flag]:
    """An export that was saved twice, as a CSV file and as a workbook, must not count twice."""
    by_file, alike = defaultdict(list), defaultdict(list)
    for one in (one for one in records if one.rows):
        by_file[one.document.file].append(one)
    for rows in by_file.values():
        alike[tuple(one.get(v) for one in rows for v in plan.values.values())].append(rows[0])
    for same in (same for same in alike.values() if len(same) > 1):
        reason = f"{listed([called(one.document) for one in same])} hold the same rows."
        yield from _together(same, reason, "files with the same rows")


def _together(records: Sequence[Record], reason: str, check: str) -> Iterator[Flag]:
    documents = [*{id(one.document): one.document for one in records}.values()]
    if not all(check in one.accepted for one in documents):
        yield from (Flag(one.file, reason, one.part, check=check) for one in documents)


def _flags(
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
