"""Labels such as "Sent to the depot", which give the whole only if nothing is sent elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from dabhand_kit.reading.rules.labels import LONGEST_LABEL, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight, aside


def by_destination(
    sightings: Sequence[Sighting], rows: Sequence[Row], search: Search
) -> list[Sighting]:
    """A label with a destination gives way to one without."""
    if not any("to" in words(each.label) for each in sightings):
        return list(sightings)
    spoken = search.labels.spoken
    is_split = len(_destinations(rows, search)) > 1
    split = f"gives {spoken} only in parts. Give their total."

    def weighed(each: Sighting) -> Sighting:
        lighter = replace(each, weight=min(each.weight, Weight.IMPLIED))
        return aside(split, each.candidates) if is_split else lighter

    return [weighed(each) if "to" in words(each.label) else each for each in sightings]


def _destinations(rows: Sequence[Row], search: Search) -> set[tuple[str, ...]]:
    places = set()
    for row in (row for row in rows if search.labels.may_be_in(row.line.text)):
        for cell in row.filled:
            if not row.line.cells and cell.endswith(".") and ":" not in cell:
                continue  # A sentence.
            found = words(cell[: 4 * LONGEST_LABEL])
            for at in (at for at, word in enumerate(found) if word == "to" and at):
                if search.labels.match(found[at - 1]):
                    places.add(found[at + 1 : at + 3])
    return places
