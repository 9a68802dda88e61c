"""Sorting the documents into sound weeks and things to review, before anything is totalled."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from pathlib import PurePosixPath

from dabhand_kit.figures import Document
from file_names import is_named_for_another
from months import Month, spelled, weeks_ending
from weeks import Fault, Week, ending_of, faults_of, speaks_of_counts, week_from

REPORT_NAME = "Customer service report"

_WEEK = timedelta(7)
_SLACK_DAYS = 3  # A team may move its weeks' end from Sunday to Friday.


@dataclass
class Validated:
    weeks: list[Week] = field(default_factory=list)
    review: list[Fault] = field(default_factory=list)
    weeks_left_out: list[date] = field(default_factory=list)
    not_used: list[str] = field(default_factory=list)
    has_undated_report: bool = False


class Folder:
    """The documents that were read, by the week that each is about."""

    def __init__(self, documents: Sequence[Document], leave_out: Collection[str] = ()) -> None:
        named = [document for document in documents if _is_named(document.file, leave_out)]
        # Leaving out a copy would mean nothing if its original were still counted.
        self.files_left_out = sorted(
            {*(d.file for d in named), *(d.copy_of or d.file for d in named)}
        )
        self._days_left_out = {_day(name) for name in leave_out}
        for name in leave_out:
            if not _day(name) and not any(_is_named(file, [name]) for file in self.files_left_out):
                raise ValueError(
                    f"There is no file '{name}' to leave out. "
                    "Give a file's name, or a week's last day as YYYY-MM-DD."
                )
        self._by_week: defaultdict[date, list[Document]] = defaultdict(list)
        self._undated: list[Document] = []
        for document in documents:
            if document.status == "copy" or document.file in self.files_left_out:
                continue
            if _is_own_report(document):
                continue
            if ending := ending_of(document):
                self._by_week[ending].append(document)
            else:
                self._undated.append(document)

    @property
    def months(self) -> list[Month]:
        return sorted({Month.of(ending) for ending in self._by_week})

    def validate(self, months: Sequence[Month], today: date) -> Validated:
        result = Validated()
        dated = {day: docs for day, docs in self._by_week.items() if Month.of(day) in months}
        reports = {day: [*filter(speaks_of_counts, docs)] for day, docs in dated.items()}
        reports = {day: docs for day, docs in reports.items() if docs} or dict(dated)
        gaps = self._gaps(sorted(reports), months, today)
        # A file with a date and no word of the counts, such as a rota, is taken for a weekly
        # report only where one is missing.
        to_come = _every_week(max(reports), _WEEK, months[-1].last_day) if reports else []
        reports |= {day: dated[day] for day in (*gaps, *to_come) if day in dated}
        used = {document.file for documents in reports.values() for document in documents}
        result.not_used = [d.file for docs in dated.values() for d in docs if d.file not in used]
        result.weeks_left_out = sorted(d for d in {*reports, *gaps} if d in self._days_left_out)

        endings = sorted(day for day in reports if day not in result.weeks_left_out)
        for ending in endings:
            if faults := faults_of(ending, reports[ending]):
                result.review += faults
            else:
                result.weeks.append(week_from(ending, reports[ending]))
        result.review += self._overlaps(endings)
        gaps = [day for day in gaps if day not in (*reports, *result.weeks_left_out)]
        self._place_undated(result, months, gaps, any_missing=bool(gaps) or not reports)
        return result

    def _gaps(self, endings: Sequence[date], months: Sequence[Month], today: date) -> list[date]:
        """The weeks that should be there and are not, going by the rhythm of those that are."""
        if not endings:
            return []
        first, last = months[0].first_day, months[-1].last_day
        # The latest weeks of a month in progress are not late.
        last = max(endings[-1], min(last, Month.of(today).previous.last_day))
        expected = _every_week(endings[0], -_WEEK, first)[::-1]
        for ending, following in pairwise([*endings, last + timedelta(_SLACK_DAYS + 1)]):
            expected += _every_week(ending, _WEEK, following - timedelta(_SLACK_DAYS + 1))
        outside = [
            day
            for day, documents in self._by_week.items()
            if Month.of(day) not in months and any(map(speaks_of_counts, documents))
        ]
        return [d for d in expected if all(abs((d - o).days) > _SLACK_DAYS for o in outside)]

    def _overlaps(self, endings: Sequence[date]) -> list[Fault]:
        faults = []
        for one, other in pairwise(endings):
            if (other - one).days <= _SLACK_DAYS + 1:
                files = [self._by_week[day][0].file for day in (one, other)]
                reason = (
                    f"'{files[0]}' and '{files[1]}' cover nearly the same week (ending "
                    f"{spelled(one)} and {spelled(other)}). Leave one out."
                )
                faults += [(file, reason) for file in files]
        return faults

    def _place_undated(
        self, result: Validated, months: Sequence[Month], gaps: list[date], any_missing: bool
    ) -> None:
        """A file with no week blocks the report if it may be one of this period's."""
        missing = f"There is no report for {weeks_ending(gaps)}." if gaps else ""
        suspects = []
        for document in self._undated:
            has_counts = document.status != "unused" and speaks_of_counts(document)
            is_broken = document.status == "review" and not document.readable
            may_be_one = has_counts or is_broken or (any_missing and speaks_of_counts(document))
            if may_be_one and not is_named_for_another(document.file, months):
                suspects.append((document.file, f"{_why_undated(document)} {missing}".strip()))
            else:
                result.not_used.append(document.file)
        result.review += suspects
        result.has_undated_report = bool(suspects)
        if gaps and not suspects:
            advice = "Add it, or leave the week out."
            result.review += [
                (f"week ending {day}", f"There is no report for {weeks_ending([day])}. {advice}")
                for day in gaps
            ]


def _why_undated(document: Document) -> str:
    if not document.readable:
        return document.reason
    doubts = document.doubts
    unsaid = f"'{document.file}' does not say which week it covers. Add its week ending date."
    return doubts.get("week_ending") or doubts.get("week_starting") or unsaid


def _every_week(start: date, step: timedelta, end: date) -> list[date]:
    return [start + step * count for count in range(1, (end - start) // step + 1)]


def _is_named(file: str, names: Collection[str]) -> bool:
    return any(file == name or file.endswith(f"/{name}") for name in names)


def _is_own_report(document: Document) -> bool:
    """People keep last month's report in the same folder."""
    return document.readable and PurePosixPath(document.file).name.startswith(f"{REPORT_NAME}, ")


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
