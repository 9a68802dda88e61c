"""How a document writes dates and numbers, and what the others in its folder settle for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dabhand_kit.reading.date_order import agreed, has_two_way_dates, orders_shown
from dabhand_kit.reading.document import DateOrder, Document
from dabhand_kit.reading.numbers import DecimalMark, decimal_mark_of, numbers_in
from dabhand_kit.reading.years import dated_months, months_near, yearless_months

_WORKBOOKS = ("xlsx", "xlsb", "xls", "ods")
_TYPED_NUMBER = re.compile(r"-?\d+\.\d+%?")
_THREE_AFTER_A_MARK = re.compile(r"\d[.,]\d{3}(?!\d)")


@dataclass(frozen=True)
class Hints:
    orders: tuple[DateOrder, ...] = ()
    mark: DecimalMark | None = None
    months: tuple[int, ...] = ()

    def given_to(self, document: Document) -> Document:
        return replace(
            document, usual_orders=self.orders, usual_mark=self.mark, usual_months=self.months
        )


@dataclass(frozen=True)
class Habits:
    """Of a document's content alone, so that they can be kept by its hash."""

    shown: Hints = Hints()
    lacks_order: bool = False
    lacks_mark: bool = False
    yearless: tuple[int, ...] = ()
    """The months (1 to 12) of the dates whose year it does not show."""

    @property
    def lacks_any(self) -> bool:
        return self.lacks_order or self.lacks_mark or bool(self.yearless)


def habits_of(document: Document) -> Habits:
    orders = tuple(sorted(orders_shown(document), key=repr))
    mark, months = mark_shown(document), dated_months(document)
    return Habits(
        Hints(orders, mark, tuple(sorted(months))),
        lacks_order=not orders and has_two_way_dates(document),
        lacks_mark=not mark and _has_two_way_numbers(document),
        yearless=tuple(sorted(x for x in yearless_months(document) if not months_near(x, months))),
    )


def hints_for(folder: Sequence[Habits]) -> list[Hints]:
    """For each document, only what it lacks, so that a new neighbour seldom changes them."""
    orders = agreed(order for each in folder for order in each.shown.orders)
    marks = [each.shown.mark for each in folder if each.shown.mark]
    # One foreign file must not speak for a folder.
    mark = marks[0] if len(set(marks)) == 1 and 2 * len(marks) >= len(folder) else None
    months = {month for each in folder for month in each.shown.months}
    return [
        Hints(
            orders if each.lacks_order else (),
            mark if each.lacks_mark else None,
            tuple(sorted(near for month in each.yearless for near in months_near(month, months))),
        )
        for each in folder
    ]


def mark_shown(document: Document) -> DecimalMark | None:
    return decimal_mark_of(_written_values(document))


def _written_values(document: Document) -> Iterator[str]:
    # Not running text or, but for commas, first cells: 2.1 may be a section or a version.
    for line in document.lines:
        yield from (cell for cell in line.cells[:1] if "," in cell)
        for text in line.cells[1:] or line.text.split(": ")[1:]:
            if not (document.format in _WORKBOOKS and _TYPED_NUMBER.fullmatch(text)):
                yield text


def _has_two_way_numbers(document: Document) -> bool:
    texts = (line.text for line in document.lines if _THREE_AFTER_A_MARK.search(line.text))
    return any(number.ambiguous for text in texts for number in numbers_in(text))
