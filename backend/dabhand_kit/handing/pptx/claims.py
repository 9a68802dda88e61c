"""How a deck holds a figure's value and still says which figure it is.

A run of text has the reference as its bookmark. A chart's description ends with its values'
references, series by series: "Chart of Spend: Sales, IT. Values: {{f1}}; {{f2}}."
"""

import re
from collections.abc import Iterable, Sequence

from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.package import Element

BOOKMARK = "bmk"

_VALUES = "Values: "


def claim_of(run: Element) -> str | None:
    font = run.find("{*}rPr")
    found = None if font is None else REFERENCE.fullmatch(font.get(BOOKMARK, ""))
    return found[0] if found else None


def with_values(description: str, values: Iterable[str]) -> str:
    """Each is a reference, or a number written out. A point that has no value is left out."""
    return f"{description}. {_VALUES}{'; '.join(values)}."


def values_in(description: str, count: int) -> list[str | None]:
    """The reference of each of a chart's `count` values, where its description gives one."""
    _, is_listed, listed = description.rpartition(_VALUES)
    values = (
        re.split(r"\s*;\s*|(?<=\}\}),?\s+", listed.strip().removesuffix(".")) if is_listed else []
    )
    if len(values) != count:
        values = [found[0] for found in REFERENCE.finditer(listed)]
    if len(values) != count:
        return [None] * count
    return [value if REFERENCE.fullmatch(value) else None for value in values]


def as_drawn(description: str, texts: Sequence[str]) -> str:
    """With the chart's own values in place of the references that claim them."""
    references = values_in(description, len(texts))
    shown = (text for text, reference in zip(texts, references, strict=True) if reference)
    start, opening, listed = description.rpartition(_VALUES)
    return start + opening + REFERENCE.sub(lambda found: next(shown, found[0]), listed)
