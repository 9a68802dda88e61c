"""A first guess at what goes in each of a template's placeholders."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dabhand.authoring.reports.recipe import Recipe
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reports.parts import FOR_THE_REPORT, Fill, ReportBlank

_NEUTRAL = frozenset(words("total the of all overall sum number report reporting by name"))
_GENERAL: dict[Fill, frozenset[str]] = {
    "title": frozenset(words("title heading subject")),
    "period": frozenset(words("period month quarter week year range subtitle")),
    "today": frozenset(words("date today current issued")),
}
_LOOP_MARK = re.compile(r"[%#/]|Table(?:Start|End):")


def guessed(blanks: Sequence[ReportBlank], recipe: Recipe) -> list[ReportBlank]:
    """What a person chose for the template before this one holds for a blank of the same name."""
    before = recipe.template.blanks if recipe.template else []
    earlier = {(one.name, one.row): one for one in before if not one.is_added}
    guesses = [_guess(one, blanks, recipe) for one in blanks]
    if any(one.fill in ("total", "table") for one in guesses):
        # It lays out the figures itself, so the place that was added for a report is not needed.
        guesses = [replace(b, fill="nothing") if b.is_added else b for b in guesses]
    return [
        replace(one, fill=old.fill, of=old.of)
        if (old := earlier.get((one.name, one.row))) and not one.is_added
        else one
        for one in guesses
    ]


def _guess(blank: ReportBlank, blanks: Sequence[ReportBlank], recipe: Recipe) -> ReportBlank:
    if FOR_THE_REPORT.fullmatch(blank.name):
        return replace(blank, fill="report")
    if _LOOP_MARK.match(blank.name):
        return replace(blank, fill="nothing")
    if total := _total_named(blank.name, recipe):
        return replace(blank, fill="total", of=total)
    return _by_its_words(blank, blanks, recipe)


def _by_its_words(blank: ReportBlank, blanks: Sequence[ReportBlank], recipe: Recipe) -> ReportBlank:
    said, groups = _telling(blank.name), {one.by for one in recipe.groups}
    named = [one for one in recipe.values if not one.is_number and _telling(one.name) <= said]
    if said <= _GENERAL["period"]:
        named += [one for one in recipe.values if one.is_dated]
    grouped = next((one.id for one in named if one.id in groups), "")
    beside = [one for one in blanks if one.row == blank.row and blank.row is not None]
    if grouped and any(_total_named(one.name, recipe) for one in beside):
        return replace(blank, fill="group", of=grouped)
    kinds: tuple[tuple[Fill, set[str]], ...] = (("table", {"table"}), ("chart", {"chart", "graph"}))
    for fill, signs in kinds:
        if said & signs and recipe.groups:
            return replace(blank, fill=fill, of=grouped or recipe.groups[0].by)
    for fill, general in _GENERAL.items():
        if said and said <= general:
            return replace(blank, fill=fill)
    if value := next((one for one in named if _telling(one.name) == said), None):
        return replace(blank, fill="value", of=value.id)
    return replace(blank, fill="answer")


def _total_named(name: str, recipe: Recipe) -> str | None:
    said = _telling(name)
    return next((one.id for one in recipe.totals if said and _telling(one.name) == said), None)


def _telling(name: str) -> frozenset[str]:
    """In `item.price`, only the last part says what it is."""
    found = frozenset(words(re.sub(r"^\w+\.(?=\w)", "", name).replace("_", " ")))
    return found - _NEUTRAL or found
