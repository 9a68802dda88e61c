"""The search for one field in one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.fields import Doubt
from dabhand_kit.reading.rules.labels import Labels, is_label
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.sightings import Sighting, Weight, aside
from dabhand_kit.reading.rules.values import Unclear, Unrelated, read_value


@dataclass(frozen=True)
class Search:
    labels: Labels
    asked: Sequence[Labels]
    """Every field that has one value, this one included."""
    conventions: Conventions
    own_days: frozenset[date] = frozenset()
    """The first or last day of the period that the document reports on, where already found."""

    def is_any_label(self, text: str) -> bool:
        return is_label(text, self.asked)

    def sight(self, label: str, text: str, row: Row, quote: str | None = None) -> Sighting:
        try:
            value = read_value(text, label, self.labels, self.conventions)
        except Unrelated as error:
            return aside(str(error))
        except Unclear as error:
            return Sighting(Doubt(str(error)))
        return Sighting(row.citing(value, quote), Weight.STATED, text)
