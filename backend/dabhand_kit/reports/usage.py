"""What a report most likely does with a value, so that pointing at it is enough."""

import re
from dataclasses import dataclass

from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reports.parts import ReportGroup, ReportTotal, ReportValue
from dabhand_kit.wording import in_a_sentence

_AVERAGED = frozenset(
    words(
        "average mean median rate ratio percent percentage score rating price temperature "
        "satisfaction occupancy utilisation utilization level per pressure humidity nps csat"
    )
)
_IDENTIFIER = re.compile(
    r"(?:\b(?:id|no|nr|number|ref|reference|code|sku|phone|postcode|zip|year|week|cent(?:re|er)|room)\.?|nummer|#)$"
    r"|^n[°º]",
    re.IGNORECASE,
)
_FREE_TEXT = frozenset(words("description note comment remark summary detail subject address"))


@dataclass(frozen=True)
class Usage:
    total: ReportTotal | None = None
    group: ReportGroup | None = None


def is_an_identifier(label: str) -> bool:
    """As "Order no." is, though it is followed by digits."""
    return bool(_IDENTIFIER.search(label)) and not re.search(
        r"\b(?:this|last|per|a|total) \w+$", label, re.IGNORECASE
    )


def usage_of(value: ReportValue) -> Usage:
    said = set(words(value.name))
    if value.is_dated:
        return Usage(group=ReportGroup(value.id, chart="line"))
    if not value.is_number:
        is_telling = not (is_an_identifier(value.name) or said & _FREE_TEXT)
        return Usage(group=ReportGroup(value.id) if is_telling else None)
    is_a_score = any("(out of" in label for label in value.labels)
    if value.unit not in ("%", "°C", "°F") and not is_a_score and not said & _AVERAGED:
        return Usage(ReportTotal(value.id, value.name, "sum", value.id))
    name = value.name if "average" in said else f"Average {in_a_sentence(value.name)}"
    return Usage(ReportTotal(value.id, name, "mean", value.id))
