"""A document that holds several records: a row, a column or a section for each."""

from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field, Finding
from dabhand_kit.reading.rules.find import find


@dataclass(frozen=True)
class Part:
    name: str
    """Such as "row 5" or "sheet Week 45", and unique. Empty for an ordinary document."""
    findings: dict[str, Finding]


def find_records(document: Document, fields: Sequence[Field]) -> list[Part]:
    """There is always at least one."""
    return [Part("", find(document, fields))]
