"""Reports that follow one another: a sheet, a slide, a page or a section for each."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.fields import Doubt, Field, Value
from dabhand_kit.reading.rules.find import found_in, keys_seen
from dabhand_kit.reading.rules.parts import Part, figures_among, filled_in, is_the_sum
from dabhand_kit.reading.rules.rows import Row, rows_in

_CONTAINER = re.compile(
    r"(?:(?:attachment|file) [^,]+(?:, |$))?"
    r"(?:(?:hidden )?sheet .+?(?=, row \d+$|$)|(?:slide|page) \d+)?"
)
_HEADER_OF_A_MAIL = re.compile(r"(?:From|To|Cc|Sent|Date|Subject): ")


def sections_of(fields: Sequence[Field], conventions: Conventions) -> list[Part]:
    """Of the ways to cut the document between its reports, the one that reads best."""
    lines = conventions.document.lines
    rows = rows_in(lines, fields)
    keys = keys_seen(rows, fields, conventions)
    if len(set(keys.values())) < 2:
        return []
    ways: list[Callable[[int], bool]] = [
        lambda at: _container(lines[at]) != _container(lines[at - 1]),
        lambda at: at in keys,
        lambda at: at - 1 in keys,
        lambda at: rows[at].line.heading,
        lambda at: rows[at].is_title,
        lambda at: lines[at].after_gap or lines[at].table != lines[at - 1].table,
    ]
    cuts = dict.fromkeys(filter(None, (_starts(rows, keys, opens) for opens in ways)))
    readings = [_read(starts, keys, fields, conventions) for starts in cuts]
    return max(readings, key=lambda parts: _merit(parts, fields), default=[])


def _container(line: Line) -> str:
    match = _CONTAINER.match(line.locator)
    return match[0].removesuffix(", ") if match else ""


def _stands_apart(lines: Sequence[Line], at: int) -> bool:
    """A report may run on to the next page or slide, but seldom to another sheet or file."""
    one, other = (
        re.sub(r"(?:^|, )(?:slide|page) \d+$", "", _container(x)) for x in lines[at - 1 : at + 1]
    )
    return one != other


def _starts(
    rows: Sequence[Row], keys: dict[int, str], opens: Callable[[int], bool]
) -> tuple[int, ...]:
    """Where each section begins, or nowhere if two reports would share one."""
    lines = [row.line for row in rows]
    edges = [0, *(at for at in range(1, len(rows)) if opens(at) or _stands_apart(lines, at))]
    starts, current = {0}, None
    for start, end in pairwise([*edges, len(rows)]):
        own = {keys[at] for at in range(start, end) if at in keys}
        if len(own) > 1:
            return ()
        if start and _stands_apart(lines, start):
            starts.add(start)
            current = None
        if own and own != current:
            while start not in starts and start - 1 not in keys and _leads_in(rows[start - 1]):
                if _container(lines[start - 1]) != _container(lines[start]):
                    break
                start -= 1
            starts.add(start)
            current = own
    return tuple(sorted(starts))


def _leads_in(row: Row) -> bool:
    return row.is_title or bool(_HEADER_OF_A_MAIL.match(row.line.text))


def _read(
    starts: Sequence[int], keys: dict[int, str], fields: Sequence[Field], conventions: Conventions
) -> list[Part]:
    lines = conventions.document.lines
    keyed: list[Part] = []
    others: list[Part] = []
    opening = Part("", {})
    for (start, end), name in zip(
        pairwise([*starts, len(lines)]), _names(starts, lines), strict=True
    ):
        part = Part(name, found_in(lines[start:end], fields, conventions))
        if not keys.keys().isdisjoint(range(start, end)):
            keyed.append(part)
        elif not start and not _stands_apart(lines, end):
            opening = part
        else:
            others.append(part)
    if not keyed or _is_shifted(opening, keyed, fields):
        return []
    figures = figures_among(fields)
    keyed = [x for x in keyed if not figures or any(f.name in x.findings for f in figures)]
    if len(keyed) < 2:
        return []
    parts = filled_in(keyed, fields) if figures else keyed
    # A sheet whose date was forgotten must be asked about, but not one that sums the others up.
    undated = [x for x in (opening, *others) if x.values(figures) and filled_in([x], fields)]
    parts += [x for x in undated if not is_the_sum(x, parts, fields)]
    shared = opening.values([field for field in fields if field.type == "text"])
    return [Part(part.name, {**shared, **part.findings}) for part in parts]


def _is_shifted(opening: Part, parts: Sequence[Part], fields: Sequence[Field]) -> bool:
    """Each report's first values were left with the one before it."""
    return any(
        name in parts[0].findings and name not in parts[-1].values(fields)
        for name in opening.values(fields)
    )


def _names(starts: Sequence[int], lines: Sequence[Line]) -> Iterator[str]:
    containers = [_container(lines[start]) for start in starts]
    for start, container in zip(starts, containers, strict=True):
        is_its_own = container and containers.count(container) == 1
        yield container if is_its_own else f"from {lines[start].locator}"


def _merit(parts: Sequence[Part], fields: Sequence[Field]) -> int:
    findings = [part.findings.get(field.name) for part in parts for field in fields]
    disputes = sum(isinstance(each, Doubt) and each.disputed for each in findings)
    return sum(isinstance(each, Value) for each in findings) - disputes
