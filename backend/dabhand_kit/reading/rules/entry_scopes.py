"""Which of the values beside or below a label are this period's, going by their headings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from dabhand_kit.reading.conventions import UnclearDate
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.rules.breakdowns import is_a_total
from dabhand_kit.reading.rules.labels import LONGEST_LABEL
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import Scope, scope_of
from dabhand_kit.reading.rules.search import Search


@dataclass(frozen=True)
class Entry:
    text: str
    row: Row
    column: int
    headings: tuple[str, ...]
    """Of its column if it is beside the label, and of its row if below. The nearest is last."""


def scopes_of(label: str, entries: Sequence[Entry], search: Search) -> list[Scope]:
    days = [days_of(entry, search) for entry in entries]
    dated = sorted(max(each) for each in days if each)
    # Columns a week or more apart are this period and others. Closer ones are its days.
    # With a total, it is not clear whether the report is on one of them or on all.
    are_periods = all((later - earlier).days >= 7 for earlier, later in pairwise(dated))
    are_periods = are_periods and not any(is_a_total(entry.headings[-1:]) for entry in entries)
    period, scopes = search.period, []
    for entry, own in zip(entries, days, strict=True):
        headings = [heading[:LONGEST_LABEL] for heading in entry.headings] or [""]
        each = list(map(scope_of, headings))
        is_earlier = not own and len(entries) == 1 and any(map(period.is_not, headings))
        is_numbered = not own and period.is_named_in(headings[-1])
        if Scope.OTHER in each or is_earlier:
            scopes.append(Scope.OTHER)
        elif own and period.days and are_periods:
            scopes.append(Scope.THIS if own & period.days else Scope.OTHER)
        elif is_numbered or (Scope.THIS in each and (own or each[-1] is not Scope.UNKNOWN)):
            scopes.append(Scope.THIS)
        elif each[-1] is Scope.UNKNOWN and search.labels.match(f"{label} {headings[-1]}"):
            scopes.append(Scope.PLAIN)  # "Orders" by "Received" is "Orders received".
        else:
            scopes.append(each[-1])
    return scopes


def days_of(entry: Entry, search: Search) -> set[date]:
    for heading in entry.headings:
        for written in dates_in(heading[:LONGEST_LABEL]):
            with suppress(UnclearDate):
                return set(search.conventions.days(written, search.labels.field))
    return set()
