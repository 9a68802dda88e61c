"""Comparing what was found in one record with what was found in another."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from dabhand_kit.reading.fields import Doubt, Field, Finding, Value

Findings = Mapping[str, Finding]
"""Of one record, by field."""


class Slip(Doubt):
    """A doubt that may be the model's fault, and not the document's."""


def gist(field: Field, found: Value) -> Decimal | str:
    """Equal for values that are only written differently."""
    return Decimal(found.value) if field.type == "number" else found.value.casefold()


def values_in(record: Findings, fields: Sequence[Field]) -> Iterator[tuple[Field, Value]]:
    for field in fields:
        if isinstance(found := record.get(field.name), Value):
            yield field, found


def identity(record: Findings, fields: Sequence[Field]) -> tuple[object, ...]:
    """Its dates and names, which tell it from the document's other records."""
    return tuple((f.name, gist(f, v)) for f, v in values_in(record, fields) if f.type != "number")
