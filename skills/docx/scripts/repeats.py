"""The parts of a template that come once for each record of a list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, takewhile
from typing import Any

from dabhand_kit.names import key
from dabhand_kit.word.package import W
from dabhand_kit.word.text import all_text, nearest, splice
from placeholders import Placeholder
from removal import is_blank, take_out
from values import Entry, Values, prefixes_of

_OPENS = re.compile(
    r"%(?:tr|p)?-?\s*for\s+(?P<variable>\w+)\s+in\s+(?P<list>[\w.]+)\s*-?%"
    r"|(?:#(?:each\s)?|TableStart:)\s*(?P<section>.+)"
)
_CLOSES = re.compile(r"%(?:tr|p)?-?\s*endfor\s*-?%|/.*|TableEnd:.*")
_SECTION_ITEM = "{http://schemas.microsoft.com/office/word/2012/wordml}repeatingSectionItem"


@dataclass(frozen=True)
class Repeat:
    models: list[list[Any]]
    """The elements of one round. Several such, as of a striped table, are used in turn."""
    records: Entry
    rounds: list[Values]


def next_repeat(found: Sequence[Placeholder], values: Values, root: Any) -> Repeat | None:
    return (
        _marked(found, values)
        or max(_implied(found, values, root), key=lambda pair: pair[0], default=(0, None))[1]
    )


def _marked(found: Sequence[Placeholder], values: Values) -> Repeat | None:
    """Between `{% for item in items %}` and `{% endfor %}`, or `{{#items}}` and `{{/items}}`."""
    for at, first in enumerate(found):
        if not (opening := _OPENS.fullmatch(first.names[0])):
            continue
        records, last = values.find([opening["list"] or opening["section"]]), _closing(found[at:])
        if not (records and isinstance(records.value, list) and last and first.span and last.span):
            continue
        if units := _between(first.element, last.element):
            splice(last.element, *last.span, "")
            splice(first.element, *first.span, "")
            bare = [u for u in dict.fromkeys((units[0], units[-1])) if _held_only_a_mark(u)]
            take_out(bare)
            kept = [unit for unit in units if unit not in bare]
            return Repeat([kept], records, list(values.rounds(records, opening["variable"] or "")))
    return None


def _closing(found: Sequence[Placeholder]) -> Placeholder | None:
    depth = 0
    for one in found:
        depth += bool(_OPENS.fullmatch(one.names[0])) - bool(_CLOSES.fullmatch(one.names[0]))
        if not depth:
            return one
    return None


def _between(first: Any, last: Any) -> list[Any]:
    """The rows or paragraphs from the one to the other. Marks in one row repeat that row."""
    row = nearest(first, f"{W}tr")
    in_one_cell = first is not last and first.getparent() is last.getparent()
    if row is not None and row is nearest(last, f"{W}tr") and not in_one_cell:
        return [row]
    for start in (first, *first.iterancestors()):
        for end in (last, *last.iterancestors()):
            if start.getparent() is end.getparent():
                following = [start, *start.itersiblings()]
                return following[: following.index(end) + 1]
    return []


def _held_only_a_mark(unit: Any) -> bool:
    return is_blank(unit) or (unit.tag == f"{W}tr" and not all_text(unit).strip())


def _implied(
    found: Sequence[Placeholder], values: Values, root: Any
) -> Iterator[tuple[int, Repeat]]:
    """A row or paragraph whose placeholders name a list's columns, and how many of them do."""
    for records in values.lists():
        inner = list(values.rounds(records))
        units: defaultdict[Any, set[str]] = defaultdict(set)
        for one in found:
            if not values.find(one.names) and _is_a_column(one, records, inner):
                units[_unit(one.element, root)].add(key(one.names[0]))
        units.pop(None, None)
        if units:
            best, names = max(units.items(), key=lambda pair: len(pair[1]))
            # Once the items have their table, a lone [Name] elsewhere is somebody else's.
            is_lone = len(names) == 1 and not min(names).startswith(tuple(prefixes_of(records)))
            if is_lone and id(records.value) in values.repeated:
                continue
            _, alike = next(groupby([best, *best.itersiblings(best.tag)], key=units.get))
            yield len(names), Repeat([[unit] for unit in alike], records, inner)


def _is_a_column(one: Placeholder, records: Entry, rounds: Sequence[Values]) -> bool:
    owner, dot, _ = one.names[0].partition(".")
    if not rounds:
        return bool(dot) and key(owner) in prefixes_of(records)
    return rounds[0].find(one.names) is not None


def _unit(element: Any, root: Any) -> Any:
    """What would be repeated round it, short of `root`, which is one round already."""
    around = list(takewhile(lambda e: e is not root, (element, *element.iterancestors())))
    items = (e for e in around if e.find(f"{W}sdtPr/{_SECTION_ITEM}") is not None)
    rows, paragraphs = ([e for e in around if e.tag == W + tag] for tag in ("tr", "p"))
    return next(chain(items, rows, paragraphs), None)
