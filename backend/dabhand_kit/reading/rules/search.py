"""The search for one field in one document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.reading.rules.candidates import readings_in
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, is_label, names_a_span, words
from dabhand_kit.reading.rules.period import Period
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import Scope, heads_days, scope_of
from dabhand_kit.reading.rules.sightings import Sighting, Weight, aside
from dabhand_kit.reading.rules.values import Unclear, Unrelated, read_value

_UNITS = {"second", "minute", "hour", "day"}


@dataclass(frozen=True)
class Search:
    labels: Labels
    asked: Sequence[Labels]
    """Every field that has one value, this one included."""
    conventions: Conventions
    period: Period = field(default_factory=Period)
    """As far as it has been found."""

    @cached_property
    def figures(self) -> list[Labels]:
        return [labels for labels in self.asked if labels.field.type == "number"]

    def is_any_label(self, text: str) -> bool:
        # "This week" may label a date, but in a table it is far more often a heading.
        return is_label(text, self.asked) and scope_of(text) is not Scope.THIS

    def may_be_in(self, text: str, row: Row) -> bool:
        return self.labels.may_be_in(text) or self._is_titled(row)

    def label(self, text: str, row: Row) -> str | None:
        """The field's label in full, if `text` is one, or makes one with the title above it."""
        if len(text) > LONGEST_LABEL:
            return None
        titled = f"{row.title} {text}"
        if any(self.labels.match(text + unit) for unit in self._units):
            # Under the title "Returns", "Orders: 5" counts returned orders.
            is_anothers = is_label(titled, self.figures) and not self.labels.match(titled)
            return None if is_anothers and not row.is_title else text
        completes = self._is_titled(row) and set(words(text)) - {"week", "period"}
        return titled if completes and self.labels.match(titled) else None

    @cached_property
    def _units(self) -> list[str]:
        """A label may leave its unit to the value: "Wait: 3 hours" for "Wait (hours)"."""
        units = self.labels.vocabulary & _UNITS if self.labels.field.type == "number" else ()
        return ["", *(f" {unit}" for unit in units)]

    def _is_titled(self, row: Row) -> bool:
        return self.labels.field.type == "number" and not row.is_title and self._is_ours(row.title)

    @cached_property
    def _is_ours(self) -> Callable[[str], bool]:
        """Remembered, because every row below a title asks about it."""
        return cache(self.labels.match)

    def sight(
        self, label: str, text: str, row: Row, quote: str | None = None, column: int | None = None
    ) -> Sighting:
        if self.labels.field.type == "number" and heads_days(row.title):
            return aside(f"gives {self.labels.spoken} only by the day. Give their total.")
        return self.sight_anywhere(label, text, row, quote, column)

    def sight_anywhere(
        self, label: str, text: str, row: Row, quote: str | None = None, column: int | None = None
    ) -> Sighting:
        field = self.labels.field
        try:
            value = read_value(text, label, self.labels, self.conventions)
        except Unclear as error:
            offered = [row.citing(x, quote, column) for x in error.readings]
            offered = offered or self.offer(text, row, quote, column)
            if isinstance(error, Unrelated):
                return aside(error.reason(field), offered, labelled=not names_a_span(words(label)))
            doubt = Doubt(error.reason(field), candidates=tuple(offered))
            return Sighting(doubt, Weight.STATED, text, label, row)
        number = next(numbers_in(text), None) if field.type == "number" else None
        cited = replace(row.citing(value, quote, column), rounded=bool(number and number.rounded))
        return Sighting(cited, Weight.STATED, text, label, row)

    def offer(
        self, text: str, row: Row, quote: str | None = None, column: int | None = None
    ) -> list[Value]:
        """All that the field could be in a text, for a person to choose from."""
        readings = readings_in(text, self.labels.field, self.conventions)
        return [row.citing(reading, quote, column) for reading in readings]
