"""Deciding what a column of texts holds, and how a spreadsheet should show it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

from dabhand_kit.reading.numbers import DecimalMark, WrittenNumber, sole_number
from dabhand_kit.values import decimal_mark_of, read_date

Value = str | bool | Decimal | date | time | None

_NO_VALUE = re.compile(r"[-–—?]|#?n/?a|null|nan|none|tb[acd]|#[a-z/0]+[!?]", re.IGNORECASE)
_CODE = re.compile(r"0\d[\d ]*|\d{16,}|\+\d[\d ]{6,}|\d+[eE]\d+")
_NAMING = re.compile(
    r"(?<![a-z])(id|code|postcode|zip|phone|year|ref|sku|no\.?|number|#)$", re.IGNORECASE
)
_TIME = re.compile(
    r"(?:^|[ T])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])m)?(?:Z|\+00:?00)?$", re.IGNORECASE
)
_CURRENCY = re.compile(r"[A-Z]{0,2}\$|[£€¥₹]|[A-Z]{3}|kr|zł")
_LEAST_SHARE = 0.8


class Ambiguous(ValueError):
    """The message says which option settles it."""


@dataclass(frozen=True)
class Column:
    name: str
    values: list[Value]
    format: str = "General"
    """An Excel number format."""
    note: str = ""


def typed(
    name: str, cells: Sequence[str], mark: DecimalMark | None, month_first: bool | None
) -> Column:
    """A cell that is not of its column's kind stays text, and is noted. Raises `Ambiguous`."""
    texts = [text for text in dict.fromkeys(cells) if text and not _NO_VALUE.fullmatch(text)]
    found = _truths(texts) or _dates(name, texts, month_first) or _numbers(name, texts, mark)
    values, format = found or ({}, "General")
    odd = [text for text in dict.fromkeys(cells) if text and text not in values] if found else []
    note = f"'{name}' has text among its values, which totals leave out: {odd[:3]}." * bool(odd)
    if len(_units(texts)) > 1 and all(map(sole_number, texts)):
        note = f"'{name}' mixes currencies or percentages, so it was kept as text."
    return Column(name, [values.get(text, text or None) for text in cells], format, note)


_Reading = tuple[dict[str, Value], str] | None


def _truths(texts: list[str]) -> _Reading:
    if texts and {text.lower() for text in texts} <= {"true", "false"}:
        return {text: text.lower() == "true" for text in texts}, "General"
    return None


def _dates(name: str, texts: list[str], month_first: bool | None) -> _Reading:
    if not _mostly(texts[:50], [t for t in texts[:50] if _moment(t, False) or _moment(t, True)]):
        return None
    orders = (False, True) if month_first is None else (month_first,)
    readings = [{t: moment for t in texts if (moment := _moment(t, order))} for order in orders]
    values: dict[str, Value] = {**max(readings, key=len)}
    if len(readings[0]) == len(readings[-1]) and readings[0] != readings[-1]:
        text = next(text for text in values if readings[0].get(text) != readings[-1].get(text))
        raise Ambiguous(
            f"In '{name}', {text} could have the day or the month first. "
            "Set `month_first` to true or false, asking the user if nothing shows which."
        )
    kinds = {type(value) for value in values.values()}
    format = "hh:mm" if kinds == {time} else "d mmm yyyy" + " hh:mm" * (datetime in kinds)
    return (values, format) if values else None


def _moment(text: str, month_first: bool) -> date | time | None:
    if text.isdigit():
        return None
    if not (clock := _TIME.search(text)):
        # A date with more after it, such as a time zone or a remark, would lose that.
        return (
            None if re.search(r":|[^\W\d]\W*$", text) else read_date(text, month_first=month_first)
        )
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    with suppress(ValueError):
        hours = time(hour, int(clock[2]), int(clock[3] or 0))
        if not clock.start():
            return hours
        if day := read_date(text[: clock.start()].rstrip(","), month_first=month_first):
            return day if hours == time.min else datetime.combine(day, hours)
    return None


def _numbers(name: str, texts: list[str], mark: DecimalMark | None) -> _Reading:
    if any(map(_CODE.fullmatch, texts)) or len(units := _units(texts)) > 1:
        return None
    # "3M" and "5k" are as likely to be names as numbers.
    written = {t: n for t in texts if (n := sole_number(t)) and not re.search(r"(k|M|n|d)$", t)}
    if not _mostly(texts, [*written]):
        return None
    mark = decimal_mark_of(written) or mark
    numbers = {text: _value(name, number, mark) for text, number in written.items()}
    exponents = [
        (n.as_tuple().exponent, n.normalize().as_tuple().exponent) for n in numbers.values()
    ]
    places = max(min(-int(given), max(-int(needed), 2)) for given, needed in exponents)
    digits = "0" + ("." + "0" * (places if places <= 4 else 2)) * (places > 0)
    values: dict[str, Value] = {t: n / 100 if written[t].percent else n for t, n in numbers.items()}
    unit = "".join(units)
    if unit == "%":
        return values, f"{digits}%"
    if unit:
        leads = next(text for text in written if unit in text).lstrip("-(−").startswith(unit)
        gap = " " * unit.isalpha()
        return values, f'"{unit}{gap}"#,##{digits}' if leads else f'#,##{digits}" {unit}"'
    is_years = all(re.fullmatch(r"(19|20)\d\d", text) for text in written)
    is_tiny = places > 4 and any(0 < abs(number) < Decimal("0.01") for number in numbers.values())
    return values, "General" if is_tiny else "#,##" * (
        not _NAMING.search(name) and not is_years
    ) + digits


def _value(name: str, number: WrittenNumber, mark: DecimalMark | None) -> Decimal:
    if number.ambiguous and not mark:
        raise Ambiguous(
            f"In '{name}', {number.text} could have thousands or decimals. "
            'Set `decimal_mark` to "." or ",", asking the user if nothing shows which.'
        )
    return number.value(mark)


def _units(texts: list[str]) -> set[str]:
    marked = (t for t in texts if not t[-1].isdigit() or not t.lstrip("-")[:1].isdigit())
    found = (re.search(f"%|{_CURRENCY.pattern}", text) for text in marked if sole_number(text))
    return {unit[0] for unit in found if unit}


def _mostly(texts: list[str], read: list[str]) -> bool:
    return bool(read) and (
        len(read) >= _LEAST_SHARE * len(texts) or len(read) >= len(texts) - 1 > 1
    )
