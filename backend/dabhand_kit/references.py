"""`{{f17}}` and `{{f17:.1%}}`: how text refers to a figure, and how the figure is then written."""

import re
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext

from dabhand_kit.formulas import Scalar

REFERENCE = re.compile(r"\{\{\s*(?P<id>f\d{1,9})\s*(?::(?P<format>[^{}]{0,20}))?\}\}")

_NUMBER_FORMAT = re.compile(r"\+?,?(\.\d[f%]|[df%])?")
DATE_FORMATS = {
    "": "{0.day} {0:%B} {0.year}",
    "short": "{0.day} {0:%b}",
    "month": "{0:%B} {0.year}",
    "iso": "{0:%Y-%m-%d}",
}


def render(value: Scalar, format: str = "") -> str:
    """Raises `ValueError` for a format that does not suit the value."""
    format = format.strip()
    if isinstance(value, Decimal):
        return _number(value, format)
    if isinstance(value, date):
        if format not in DATE_FORMATS:
            raise ValueError(f"'{format}' is not a date format. Use short, month or iso.")
        return DATE_FORMATS[format].format(value)
    return value


def _number(value: Decimal, format: str) -> str:
    if not _NUMBER_FORMAT.fullmatch(format):
        raise ValueError(f"'{format}' is not a number format. Use one like ,.0f ,.2f .1% or +.1%.")
    if format.endswith("%") and "." not in format:
        format = format.replace("%", ".0%")
    elif format.endswith("d"):
        format = format.replace("d", ".0f")
    elif "." not in format:
        format = f"{'+' * format.startswith('+')},.{_places(value)}f"
    with localcontext(rounding=ROUND_HALF_UP):
        # "z" writes a negative number that rounds to zero without its minus.
        return f"{value:{'+' * format.startswith('+')}z{format.lstrip('+')}}"


def _places(value: Decimal) -> int:
    """As many as it was written with. A long quotient gets two, or two that are not zero."""
    places = -min(int(value.as_tuple().exponent), 0)
    return places if places <= 6 else max(2, 1 - value.adjusted())
