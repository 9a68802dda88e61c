"""One of the records in a document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from dabhand_kit.reading.fields import Doubt, Field, Finding, Value

_UNREAD = re.compile("formula|too faint")


@dataclass(frozen=True)
class Part:
    name: str
    """Such as "row 5" or "sheet Week 45", and unique. Empty for an ordinary document."""
    findings: dict[str, Finding]

    def values(self, fields: Sequence[Field]) -> dict[str, Value]:
        found = ((field.name, self.findings.get(field.name)) for field in fields)
        return {name: each for name, each in found if isinstance(each, Value)}


def figures_among(fields: Sequence[Field]) -> list[Field]:
    """The numbers that every record should have."""
    numbers = [field for field in fields if field.type == "number"]
    return [field for field in numbers if field.required] or numbers


def filled_in(parts: Sequence[Part], fields: Sequence[Field]) -> list[Part]:
    """Less those at either end that a template holds ready: dated, but blank or all zeros."""
    filled = [at for at, part in enumerate(parts) if not _is_empty(part, fields)]
    return list(parts[filled[0] : filled[-1] + 1]) if filled else []


def is_the_sum(whole: Part, parts: Sequence[Part], fields: Sequence[Field]) -> bool:
    figures = figures_among(fields)
    each = [part.values(figures) for part in parts]
    return all(
        Decimal(total.value) == sum(Decimal(x[name].value) for x in each if name in x)
        for name, total in whole.values(figures).items()
    )


def _is_empty(part: Part, fields: Sequence[Field]) -> bool:
    if part.values([field for field in fields if field.type == "text"]):
        return False
    for finding in (part.findings.get(field.name) for field in figures_among(fields)):
        if isinstance(finding, Value) and Decimal(finding.value):
            return False
        if isinstance(finding, Doubt) and (finding.candidates or _UNREAD.search(finding.reason)):
            return False
    return True
