"""Choosing this report's value among those that a table sets beside or below one label."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.rules.breakdowns import (
    add_up_to,
    are_all_parts,
    are_one_weeks_days,
    is_a_total,
)
from dabhand_kit.reading.rules.entry_scopes import Entry, days_of, scopes_of
from dabhand_kit.reading.rules.headings import is_a_name, names_a_part
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, words
from dabhand_kit.reading.rules.scope import Scope
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight, aside, several
from dabhand_kit.reading.rules.tables import CORNERS
from dabhand_kit.reading.rules.values import looks_like_value

MOST_ENTRIES = 60
_ONE_THING = re.compile(r"\w+[^\Ws]", re.IGNORECASE)


def choose(
    label: str, entries: Sequence[Entry], search: Search, *, lone: bool, corner: str = ""
) -> Sighting:
    """With `lone`, an only value is taken even if its heading says nothing that is understood.

    `corner` is the heading over the entries' own headings.
    """
    spoken, advice = search.labels.spoken, how_to_state(search.labels.field)
    scoped = list(zip(entries, scopes_of(label, entries, search), strict=True))
    possible = [entry for entry, scope in scoped if scope is not Scope.OTHER]
    this = [entry for entry, scope in scoped if scope is Scope.THIS]
    plain = [entry for entry, scope in scoped if scope is Scope.PLAIN]
    offered = (
        x
        for entry in possible or entries
        for x in search.offer(entry.text, entry.row, column=entry.column)
    )
    if not possible:
        return aside(f"gives {spoken} only for another period, or as a target. {advice}", offered)
    if total := _total(possible, corner, search):
        sighting = search.sight_anywhere(label, total.text, total.row, column=total.column)
        return replace(sighting, weight=min(sighting.weight, Weight.IMPLIED))
    if this:
        chosen = this
    elif len(possible) == 1:
        chosen = possible if lone and not _is_a_parts(possible[0], corner, search) else plain
    elif len(plain) == 1 and _is_the_value_column(plain[0]):
        chosen = plain
    else:
        chosen = possible if len(plain) == len(possible) else []
    if len(entries) <= MOST_ENTRIES and len(chosen) == 1:
        return search.sight(label, chosen[0].text, chosen[0].row, column=chosen[0].column)
    if len(possible) == 1:
        problem = f"gives {spoken} only for one item of a list."
        return aside(f"{problem} {advice}", offered, labelled=lone)
    # An export has a row for each "Ticket", and "Yes" or "No" under "Escalated".
    is_an_export = search.labels.field.whole and (
        (len(possible) > 2 and _ONE_THING.fullmatch(label) is not None)
        or not any(looks_like_value(entry.text) for entry in possible)
    )
    problem = several(spoken, [entry.text for entry in chosen or possible])
    return aside(
        f"{problem} Make clear which one is meant. {advice}", offered, labelled=not is_an_export
    )


def _total(entries: Sequence[Entry], corner: str, search: Search) -> Entry | None:
    """The stated total of a week's days or of all its parts, if they add up to it."""
    totals = [entry for entry in entries if is_a_total(entry.headings[-1:])]
    if len(totals) != 1 or not search.labels.field.whole:
        return None
    parts = [entry for entry in entries if entry is not totals[0]]
    names = [next(filter(None, reversed(part.headings)), "") for part in parts]
    days = [days_of(part, search) for part in parts]
    is_whole = are_all_parts(names, corner) or are_one_weeks_days(names, days, search)
    return totals[0] if is_whole and add_up_to(totals[0].text, [x.text for x in parts]) else None


def _is_a_parts(entry: Entry, corner: str, search: Search) -> bool:
    """Under "Metric | Leeds", a count is that office's."""
    is_headed = entry.headings and words(corner[:LONGEST_LABEL]) in CORNERS
    if not (is_headed and search.labels.field.whole):
        return False
    heading = entry.headings[-1][:LONGEST_LABEL]
    return names_a_part(heading, search.asked) or is_a_name(heading)


def _is_the_value_column(entry: Entry) -> bool:
    """Not a total, which may add up several weeks, or only the top of a list."""
    return bool(entry.headings) and words(entry.headings[-1]) in [("value",), ("result",)]
