"""Reading a value that a person typed."""

from dabhand.errors import BadInput
from dabhand.figures.review.decision import spoken
from dabhand.wording import shortened
from dabhand_kit import formulas
from dabhand_kit.reading.conventions import Conventions, UnclearDate
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.numbers import AmbiguousNumber, sole_number

_UNAIDED = Conventions(Document("text", ()))


def read_typed(text: str, field: Field) -> str:
    """A plain decimal, an ISO date, or text."""
    if not (text := " ".join(text.split())):
        raise BadInput(f"Give a value for {spoken(field.name)}.")
    if field.type == "number":
        return _number(text, field)
    return _date(text, field) if field.type == "date" else text


def _number(text: str, field: Field) -> str:
    written = sole_number("0" if text.casefold() in ("none", "nil", "zero") else text)
    if written is None:
        raise BadInput(f"“{shortened(text, 40)}” is not a number. Write one, such as 1204.")
    try:
        return f"{formulas.number(_UNAIDED.number(written, field)):f}"
    except AmbiguousNumber:
        small, large = sorted(written.readings.values(), key=abs)
        raise BadInput(
            f"“{text}” could mean two things. Write {large:f}, or for the fraction {small:f}0."
        ) from None
    except ValueError as error:
        raise BadInput(f"{error}. Give the exact figure for {spoken(field.name)}.") from None


def _date(text: str, field: Field) -> str:
    example = "Write it like 8 November 2026."
    match dates_in(text):
        case [written] if not any(map(str.isdigit, text[: written.start] + text[written.end :])):
            try:
                first, last = _UNAIDED.days(written, field)
            except UnclearDate as error:
                raise BadInput(f"“{text}” {error}. {example}") from None
            if first == last or field.of_range:
                return (first if field.of_range == "first" else last).isoformat()
    raise BadInput(f"“{shortened(text, 40)}” is not one date. {example}")
