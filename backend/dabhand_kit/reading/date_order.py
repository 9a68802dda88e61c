"""Whether the day or the month comes first, as a document shows and as its neighbours do."""

import re
from collections.abc import Iterable, Iterator

from dabhand_kit.reading.document import DateOrder, Document

IN_DIGITS = re.compile(r"(?<![\d./-])(\d\d?)([-./])(\d\d?)\2((?:19|20)?\d\d)(?!\d|[./]\d)")


def orders_shown(document: Document) -> set[DateOrder]:
    """By the dates that can be read in only one way."""
    return {
        DateOrder(mark, month_first=other > 12)
        for one, mark, other, year in _in_digits(document)
        if 0 < min(one, other) <= 12 < max(one, other) <= 31
        and (mark == "/" or len(year) == 4)  # 3.14.10 is a version.
    }


def has_two_way_dates(document: Document) -> bool:
    return any(one != other and max(one, other) <= 12 for one, _, other, _ in _in_digits(document))


def agreed(orders: Iterable[DateOrder]) -> tuple[DateOrder, ...]:
    """What several documents show, or nothing if they differ."""
    distinct = sorted(set(orders), key=lambda order: order.mark)
    return tuple(distinct) if len({order.month_first for order in distinct}) == 1 else ()


def _in_digits(document: Document) -> Iterator[tuple[int, str, int, str]]:
    for line in document.lines:
        for one, mark, other, year in IN_DIGITS.findall(line.text):
            yield int(one), mark, int(other), year
