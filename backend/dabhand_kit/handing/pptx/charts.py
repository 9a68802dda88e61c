"""The values of a native chart, as it keeps them for drawing."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from dabhand_kit.handing.numbers import plain
from dabhand_kit.workbook.display import shown
from dabhand_kit.workbook.package import Element


@dataclass(frozen=True)
class Point:
    series: str
    category: str
    value: str
    text: str


def points_of(chart: Element) -> Iterator[Point]:
    for series in chart.iter("{*}ser"):
        name = " ".join(v.text or "" for v in series.iterfind("{*}tx//{*}v"))
        categories = _entries(series, "cat") or _entries(series, "xVal")
        for tag in ("val", "yVal", "bubbleSize"):
            format = series.findtext(f"{{*}}{tag}//{{*}}formatCode")
            for index, written in _entries(series, tag).items():
                if (number := _number(written)) is not None:
                    category = categories.get(index, "")
                    yield Point(name, category, plain(written), shown(number, format))


def names_in(chart: Element) -> list[str]:
    """Of its series and categories."""
    named = (v for tag in ("tx", "cat") for v in chart.iterfind(f".//{{*}}{tag}//{{*}}v"))
    return [v.text for v in named if v.text]


def _entries(series: Element, tag: str) -> dict[str, str]:
    """Of categories in several levels, the innermost come first and are kept."""
    entries: dict[str, str] = {}
    for point in series.iterfind(f"{{*}}{tag}//{{*}}pt"):
        entries.setdefault(point.get("idx"), point.findtext("{*}v") or "")
    return entries


def _number(written: str) -> Decimal | None:
    try:
        number = Decimal(written)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None
