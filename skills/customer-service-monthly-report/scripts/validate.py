"""Sorting the documents into sound weeks and things to review, before anything is totalled."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import rhythm
from dabhand_kit.figures import Document
from file_names import months_named
from folder import MISSING_WEEK, Folder
from months import Month, spelled, weeks_ending
from weeks import Fault, Week, called, faults_of, is_unrelated, speaks_of_counts, week_from


@dataclass
class Validated:
    weeks: list[Week] = field(default_factory=list)
    review: list[Fault] = field(default_factory=list)
    weeks_left_out: list[date] = field(default_factory=list)
    weeks_awaited: list[date] = field(default_factory=list)
    """Over, in a month that is not, and with no report yet."""
    not_used: list[str] = field(default_factory=list)
    has_undated_report: bool = False


def validate(folder: Folder, months: Sequence[Month], today: date) -> Validated:
    dated = {day: docs for day, docs in folder.by_week.items() if Month.of(day) in months}
    reports = {day: docs for day, docs in folder.reports.items() if day in dated} or dict(dated)
    others = folder.reports.keys() - dated.keys()
    absent = rhythm.missing(sorted(reports), months[0].first_day, months[-1].last_day, others)
    # Where a report is missing, any file with that week's date is taken to be it.
    reports |= {day: dated[day] for day in absent if day in dated}

    result = Validated()
    result.weeks_left_out = sorted(filter(folder.is_left_out, {*reports, *absent}))
    endings = sorted(day for day in reports if day not in result.weeks_left_out)
    for ending in endings:
        if faults := faults_of(ending, reports[ending]):
            result.review += faults
        else:
            result.weeks.append(week_from(ending, reports[ending]))
    for one, other in rhythm.overlapping(endings):
        result.review += _overlap({day: reports[day][0] for day in (one, other)})

    # The latest weeks of a month in progress are not late.
    due = max([*reports, Month.of(today).previous.last_day])
    absent = [day for day in absent if day not in (*reports, *result.weeks_left_out)]
    result.weeks_awaited = [day for day in absent if due < day < today]
    used = {document.file for documents in reports.values() for document in documents}
    result.not_used = [
        document.file
        for day, documents in folder.by_week.items()
        for document in documents
        if day in dated or _is_misnamed(document, day, months)
    ]
    _place_undated(result, folder, months, gaps=[day for day in absent if day <= due])
    result.not_used = [file for file in dict.fromkeys(result.not_used) if file not in used]
    return result


def _overlap(reports: dict[date, Document]) -> list[Fault]:
    (one, first), (other, second) = reports.items()
    reason = (
        f"{called(first)} and {called(second)} cover nearly the same week "
        f"(ending {spelled(one)} and {spelled(other)}). Leave one out."
    )
    return [(first.file, reason), (second.file, reason)]


def _is_misnamed(document: Document, ending: date, months: Sequence[Month]) -> bool:
    """Its name puts it in this period, and its text does not."""
    named = months_named(document.file, months)
    return Month.of(ending) not in named and not named.isdisjoint(months)


def _place_undated(
    result: Validated, folder: Folder, months: Sequence[Month], gaps: Sequence[date]
) -> None:
    """A file with no week blocks the report if it may be one of this period's."""
    any_missing = bool(gaps or result.weeks_awaited) or not (result.weeks or result.review)
    missing = f"There is no report for {weeks_ending(gaps)}." if gaps else ""
    for document in folder.undated:
        named = months_named(document.file, months)
        has_counts = speaks_of_counts(document) and not is_unrelated(document)
        is_broken = document.status == "review" and not document.readable
        may_be_missing_one = any_missing and (bool(named) or speaks_of_counts(document))
        is_from_another_month = bool(named) and named.isdisjoint(months)
        if (has_counts or is_broken or may_be_missing_one) and not is_from_another_month:
            result.review.append((document.file, f"{_why_undated(document)} {missing}".strip()))
            result.has_undated_report = True
        else:
            result.not_used.append(document.file)
    for day in () if result.has_undated_report else gaps:
        reason = f"There is no report for {weeks_ending([day])}. Add it, or leave the week out."
        result.review.append((f"{MISSING_WEEK}{day}", reason))


def _why_undated(document: Document) -> str:
    if not document.readable:
        return document.reason
    doubts = document.doubts
    unsaid = f"{called(document)} does not say which week it covers. Give its “Week ending” date."
    return doubts.get("week_ending") or doubts.get("week_starting") or unsaid
