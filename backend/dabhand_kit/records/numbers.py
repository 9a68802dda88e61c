"""A column's numbers, and the number format that shows them as they were written."""

import re
from decimal import Decimal

from dabhand_kit.reading.numbers import DecimalMark, WrittenNumber, sole_number

_CODE = re.compile(r"0\d[\d ]*|\d{16,}|\+\d[\d ]{6,}|\d+[eE]\d+")
_NAMING = re.compile(
    r"(?<![a-z])(id|code|postcode|zip|phone|year|ref|sku|no\.?|number|#)$", re.IGNORECASE
)
_UNIT = re.compile(r"%|[A-Z]{0,2}\$|[£€¥₹]|[A-Z]{3}|kr|zł")
_MOST_PLACES = 4


def written_numbers(texts: list[str]) -> dict[str, WrittenNumber]:
    """None, if any text is a code such as 00123. "3M" and "5k" are as likely to be names."""
    if any(map(_CODE.fullmatch, texts)):
        return {}
    return {text: n for text in texts if text[-1] not in "kMnd" and (n := sole_number(text))}


def units_of(written: dict[str, WrittenNumber]) -> set[str]:
    return {unit[0] for unit in map(_UNIT.search, written) if unit}


def values_of(
    name: str, written: dict[str, WrittenNumber], mark: DecimalMark | None
) -> tuple[dict[str, Decimal], str]:
    """With their format. `mark` is the file's, for a column that shows none of its own."""
    marks = {next(iter(n.readings)) for n in written.values() if len(n.readings) == 1}
    mark = marks.pop() if len(marks) == 1 else mark
    if not mark and (unclear := [text for text, number in written.items() if number.ambiguous]):
        raise ValueError(
            f"In '{name}', {unclear[0]} could have thousands or decimals. "
            'Set `decimal_mark` to "." or ",", asking the user if nothing shows which.'
        )
    numbers = {text: number.value(mark) for text, number in written.items()}
    values = {text: n / 100 if written[text].percent else n for text, n in numbers.items()}
    return values, _format(name, numbers, "".join(units_of(written)))


def _format(name: str, numbers: dict[str, Decimal], unit: str) -> str:
    places = max(map(_places, numbers.values()))
    digits = "0" + ("." + "0" * (places if places <= _MOST_PLACES else 2)) * (places > 0)
    if unit == "%":
        return f"{digits}%"
    if unit and any(text.lstrip("-(−").startswith(unit) for text in numbers):
        return f'"{unit}{" " * unit.isalpha()}"#,##{digits}'
    if unit:
        return f'#,##{digits}" {unit}"'
    if places > _MOST_PLACES and any(0 < abs(n) < Decimal("0.01") for n in numbers.values()):
        return "General"
    is_years = all(re.fullmatch(r"(19|20)\d\d", text) for text in numbers)
    return digits if is_years or _NAMING.search(name) else f"#,##{digits}"


def _places(number: Decimal) -> int:
    """Zeros at the end count only as far as cents."""
    given, needed = (-int(n.as_tuple().exponent) for n in (number, number.normalize()))
    return min(given, max(needed, 2))
