"""Keeping a section's own count ("Returns", then "Orders: 44") from passing for the report's."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.fields import Value
from dabhand_kit.reading.rules.headings import Subject, is_a_name, subject_of
from dabhand_kit.reading.rules.labels import GRAMMAR, LONGEST_LABEL, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight, aside
from dabhand_kit.reading.rules.values import excerpt

_NO_HEADING = re.compile(
    r"(?:hi|hello|hey|dear|good \w+|morning|thanks?|regards|confidential|internal|draft)\b"
    r"|(?:prepared|written|compiled|submitted|sent|reported)\b|by (?-i:[A-Z]\w+ [A-Z])",
    re.IGNORECASE,
)
_A_PERIOD = re.compile(rf"\b(?:20\d\d|week \d|{MONTH_NAME})", re.IGNORECASE)
_MOST_WORDS = 5


@dataclass(eq=False)
class _Heading:
    text: str
    is_title: bool
    """It opens the document, or the report's own date stands under it."""
    above: list["_Heading"] = field(default_factory=list)
    is_amid_a_table: bool = False
    """It may only be a label whose value was left blank."""
    level: int = 0


def within_sections(
    sightings: Sequence[Sighting], rows: Sequence[Row], dated_at: Collection[str], search: Search
) -> list[Sighting]:
    """The sightings of a count, with those that may be a section's own set aside."""
    headings = dict(zip((id(row) for row in rows), list(_headings(rows, dated_at)), strict=True))
    familiar = frozenset(words(rows[0].title[:LONGEST_LABEL])) | _wider_words(search)

    @cache
    def judged(heading: _Heading) -> tuple[Subject, str]:
        known = frozenset() if heading.is_title else familiar
        subject = subject_of(heading.text[: 2 * LONGEST_LABEL], search.labels.vocabulary, known)
        if heading.is_amid_a_table and subject is Subject.UNKNOWN:
            subject = Subject.LIKELY_WHOLE
        if subject is Subject.UNKNOWN and not heading.is_title:
            subject = Subject.PART if is_a_name(heading.text) else subject
        if not heading.is_title and search.period.is_not(heading.text[:LONGEST_LABEL]):
            subject = Subject.PART
        if subject is Subject.WHOLE and not heading.is_title and _may_be_elsewhere(heading.text):
            subject = Subject.LIKELY_WHOLE
        if heading.is_title and (subject is Subject.UNKNOWN or len(words(heading.text)) > 2):
            subject = min(subject, Subject.LIKELY_WHOLE)
        if heading.is_title and subject is Subject.LIKELY_WHOLE and "report" in words(heading.text):
            subject = Subject.WHOLE
        return subject, heading.text

    def place(each: Sighting) -> tuple[Subject, str]:
        heading = headings.get(id(each.row))
        over = [heading, *heading.above] if heading else []
        return max(map(judged, over), default=(Subject.WHOLE, ""))

    placed = [(each, *place(each)) for each in sightings]
    values = [x for x in placed if isinstance(x[0].outcome, Value)]
    firmest = max((each.weight for each, _, _ in values), default=Weight.ASIDE)
    is_settled = any(subject is Subject.WHOLE for _, subject, _ in values)
    if not is_settled and any(x.weight == firmest and _stands(x, about) for x, about, _ in values):
        return list(sightings)  # The other sections' counts are its rivals.
    return [
        _set_aside(each, heading, search) if subject >= Subject.UNKNOWN else each
        for each, subject, heading in placed
    ]


def _may_be_elsewhere(heading: str) -> bool:
    """As "Against target" and "October 2025" may."""
    return points_elsewhere(heading) or bool(_A_PERIOD.search(heading))


def _wider_words(search: Search) -> set[str]:
    """Those of the other counts, but for any that is a part of this one, as returned orders are."""
    return {
        word
        for other in search.figures
        if other.field.whole and not other.match(f"{other.spoken} {search.labels.spoken}")
        for word in other.vocabulary
    }


def _stands(sighting: Sighting, subject: Subject) -> bool:
    is_bare = len(set(words(sighting.label)) - GRAMMAR - {"number", "count", "quantity"}) < 2
    return subject < Subject.UNKNOWN or (subject is Subject.UNKNOWN and not is_bare)


def _set_aside(sighting: Sighting, heading: str, search: Search) -> Sighting:
    spoken = search.labels.spoken
    return aside(
        f'gives {spoken} ({excerpt(sighting.written) or "unclear"}) under "{excerpt(heading)}", '
        f"so it may be only a part. Put the total of {spoken} at the top, above that heading.",
        sighting.candidates,
    )


def _headings(rows: Sequence[Row], dated_at: Collection[str]) -> Iterator[_Heading | None]:
    """The nearest heading of each row."""
    marked: _Heading | None = None
    nearest: _Heading | None = None
    outline: list[_Heading] = []
    is_opening, before = True, None
    for row in rows:
        if row.line.locator.startswith(("header, ", "footer")):
            yield None
            continue
        follows_title = before is not None and before.is_title
        if row.line.heading:
            opens = before is None or row.line.locator == "header" or before.title == "Attachment"
            # Where levels are not known, a heading straight after another is a part of it.
            above = [nearest] if nearest and follows_title and not opens else []
            outline = [x for x in outline if 0 < x.level < row.line.level and not opens]
            marked = nearest = _Heading(row.title, opens, [*above, *outline], level=row.line.level)
            outline.append(marked)
            is_opening = opens
        elif row.is_title and _is_a_heading(row.title):
            outer = nearest if follows_title and nearest else marked
            is_amid = bool(
                row.line.cells and before and before.line.cells and not row.line.after_gap
            )
            nearest = _Heading(
                row.title, is_opening, [outer, *outer.above] if outer else [], is_amid
            )
        elif not row.is_title:
            is_opening = is_opening and not re.search(r"\d", row.line.text)
            if not any(row.cells):
                marked = nearest = None  # The heading was that of a list, which has been read.
            elif row.line.after_gap and not follows_title and not _goes_on(row, before):
                nearest = marked
        if nearest and row.line.locator in dated_at:
            for heading in (nearest, *nearest.above):
                heading.is_title = True
        is_opening = is_opening and not dates_in(row.line.text[: 2 * LONGEST_LABEL])
        before = row
        yield nearest


def _is_a_heading(text: str) -> bool:
    """Of a line that only looks like one, and may be a greeting or a part of a sentence."""
    return len(text.split()) <= _MOST_WORDS and not _NO_HEADING.match(text)


def _goes_on(row: Row, before: Row | None) -> bool:
    """Some documents have a blank line after every line, so that a gap ends nothing."""
    return before is not None and before.line.after_gap
