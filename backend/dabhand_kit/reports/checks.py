"""Holding records against a recipe's checks. Whatever fails goes to review."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from dabhand_kit.reading.numbers import plain
from dabhand_kit.records.columns import is_blank
from dabhand_kit.reports.currencies import other_currencies
from dabhand_kit.reports.flags import flag_each
from dabhand_kit.reports.parts import ReportCheck, ReportValue
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import Record
from dabhand_kit.reports.repeats import counted_twice, not_unique
from dabhand_kit.script import Flag
from dabhand_kit.wording import in_a_sentence


def failures(plan: Plan, records: Sequence[Record]) -> Iterator[Flag]:
    for value in plan.values.values():
        yield from _gaps(value, records)
        if value.is_number:
            yield from other_currencies(value, records)
            yield from _bare_shares(value, records)
    repeated = list[Flag]()
    for check in plan.checks:
        values = [plan.values[id] for id in (check.of, check.other) if id]
        whole = [one for one in records if all(one.get(value) is not None for value in values)]
        match check.kind:
            case "range":
                yield from _out_of_range(check, values[0], whole)
            case "not_above":
                yield from _above(values, whole)
            case "unique":
                repeated += not_unique(values, whole)
    yield from repeated or counted_twice([*plan.values.values()], records)


def _gaps(value: ReportValue, records: Sequence[Record]) -> Iterator[Flag]:
    name, empty = in_a_sentence(value.name), [one for one in records if one.get(value) is None]
    yield from flag_each(
        [one for one in empty if not is_blank(one.written(value))],
        [value],
        f"{name} that cannot be read",
        lambda one: f"“{one.written(value)[:40]}”",
    )
    if value.required:
        blank = [one for one in empty if is_blank(one.written(value))]
        yield from flag_each(blank, [value], f"no {name}", lambda _: "")


def _bare_shares(value: ReportValue, records: Sequence[Record]) -> Iterator[Flag]:
    """Beside 45%, a 0.45 may be the same or a hundredth of it."""
    known = [one for one in records if one.get(value)]
    if value.is_column:
        bare = [one for one in known if not one.written(value).endswith("%")]
        bare *= len(bare) < len(known)
    else:
        small = [one for one in known if value.unit == "%" and abs(_as_typed(one, value)) <= 1]
        bare = [one for one in small if (said := one.wording(value)) and "%" not in "".join(said)]
    fault = f"{in_a_sentence(value.name)} with no % sign"
    yield from flag_each(bare, [value], fault, lambda one: one.written(value))


def _out_of_range(
    check: ReportCheck, value: ReportValue, records: Sequence[Record]
) -> Iterator[Flag]:
    for bound, side, word in ((check.least, -1, "below"), (check.most, 1, "above")):
        if bound is not None:
            limit = Decimal(str(bound))
            failed = [one for one in records if side * (_as_typed(one, value) - limit) > 0]
            fault = f"{in_a_sentence(value.name)} {word}"
            accepted = f"{fault} its limit"
            said = f"{fault} {plain(limit)}"
            yield from flag_each(failed, [value], said, lambda one: one.written(value), accepted)


def _as_typed(record: Record, value: ReportValue) -> Decimal:
    """A cell of 12% holds 0.12, but a person gives its limit as 12."""
    is_share = value.is_column and record.written(value).endswith("%")
    return Decimal(str(record.get(value))) * (100 if is_share else 1)


def _above(values: Sequence[ReportValue], records: Sequence[Record]) -> Iterator[Flag]:
    value, other = values
    pairs: Iterable[tuple[Record, Any, Any]] = ((r, r.get(value), r.get(other)) for r in records)
    word = "above" if value.is_number else "after"
    yield from flag_each(
        [record for record, one, limit in pairs if one > limit],
        values,
        f"{in_a_sentence(value.name)} {word} {in_a_sentence(other.name)}",
        lambda one: f"{one.written(value)} against {one.written(other)}",
    )
