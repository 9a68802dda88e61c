"""A bare label gives way to a fuller one: "Date" to "Invoice date", "Total" to "Grand total"."""

from collections.abc import Sequence
from dataclasses import replace

from dabhand_kit.reading.document import Document
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reading.rules.sightings import Sighting, Weight

_BARE = [{"date"}, {"total"}]
_AFTER_PAYMENTS = {"due", "payable", "balance", "pay"}


def by_fullness(sightings: Sequence[Sighting], document: Document) -> list[Sighting]:
    labels = [set(words(each.label)) for each in sightings if each.weight is Weight.STATED]
    is_mail = document.format in ("eml", "msg")

    def gives_way(each: Sighting) -> bool:
        own = set(words(each.label))
        if is_mail and each.row and each.row.line.locator == "header":
            return True  # It says when the email was sent, and not the invoice in it.
        return own in _BARE and any(own < x and x.isdisjoint(_AFTER_PAYMENTS) for x in labels)

    return [
        replace(each, weight=min(each.weight, Weight.IMPLIED)) if gives_way(each) else each
        for each in sightings
    ]
