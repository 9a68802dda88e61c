"""What the report covers, once the weeks are known to be sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from folder import Folder
from further import Further, gather
from measures import Measure
from months import Month, span
from totals import Issue, Totals, top_issues
from validate import Validated, validate
from weeks import Week


@dataclass(frozen=True)
class Report:
    months: Sequence[Month]
    whole: Totals
    by_month: dict[Month, Totals]
    """With the month before the first, if all its weeks are there and sound."""
    issues: list[Issue]
    is_in_progress: bool
    is_month_before_flawed: bool
    weeks_left_out: Sequence[date]
    weeks_awaited: Sequence[date]
    files_left_out: Sequence[str]
    not_used: Sequence[str]
    further: list[Further]
    unread: list[Further]
    """Those that were wanted too, but that no week gives."""

    @property
    def all_weeks(self) -> list[Week]:
        """With those of the month before."""
        return [week for totals in self.by_month.values() for week in totals.weeks]

    @property
    def last(self) -> Totals:
        return self.by_month[self.months[-1]]

    @property
    def before_last(self) -> Totals | None:
        return self.by_month.get(self.months[-1].previous)


def compile_report(
    folder: Folder,
    sound: Validated,
    months: Sequence[Month],
    today: date,
    measures: Sequence[Measure],
) -> Report:
    month_before = months[0].previous
    before = validate(folder, [month_before], today)
    is_comparable = bool(before.weeks) and not before.review and not before.weeks_left_out
    weeks = [*(before.weeks if is_comparable else []), *sound.weeks]
    by_month = {
        month: Totals(str(month), [week for week in weeks if Month.of(week.ending) == month])
        for month in sorted({Month.of(week.ending) for week in weeks})
    }
    wanted, endings = [gather(one, weeks) for one in measures], {w.ending for w in sound.weeks}
    return Report(
        months=months,
        whole=Totals(span(months), sound.weeks),
        by_month=by_month,
        issues=top_issues(sound.weeks),
        is_in_progress=today <= months[-1].last_day,
        is_month_before_flawed=month_before in folder.months and not is_comparable,
        weeks_left_out=sound.weeks_left_out,
        weeks_awaited=sound.weeks_awaited,
        files_left_out=folder.files_left_out,
        not_used=sound.not_used,
        further=[one for one in wanted if endings & one.by_week.keys()],
        unread=[one for one in wanted if not endings & one.by_week.keys()],
    )
