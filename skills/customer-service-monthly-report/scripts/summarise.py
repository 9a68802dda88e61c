"""Check the weekly figures that `extract` read, total them, and outline the report."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import sentences
from dabhand_kit import figures
from dabhand_kit.script import finish, today
from folder import REPORT_NAME, Folder
from layout import outline
from months import Month, joined, span
from report import compile_report
from validate import validate
from weeks import Fault

_OUTLINE = "monthly-report-outline.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extracted", help="the `file` that extract returned")
    parser.add_argument("--month", type=Month.parse, required=True, metavar="YYYY-MM")
    parser.add_argument("--through", type=Month.parse, metavar="YYYY-MM")
    parser.add_argument("--leave-out", "--leave_out", action="append", default=[])
    asked = parser.parse_args()
    if asked.through and asked.through < asked.month:
        sys.exit(
            f"The last month ({asked.through}) is before the first ({asked.month}). Swap them."
        )
    months = asked.month.through(asked.through or asked.month)
    documents = figures.load(asked.extracted, everything=True)
    judged = [document.file for document in documents if document.status == "review"]
    try:
        folder = Folder(documents, asked.leave_out)
    except ValueError as error:
        sys.exit(str(error))

    checked = validate(folder, months, today())
    empty = [month for month in months if month not in folder.months]
    if empty and not checked.has_undated_report:
        sys.exit(_no_reports(empty, folder.months))
    weeks = [
        {"week_ending": str(w.ending), "tickets": int(w.tickets), "escalations": int(w.escalations)}
        for w in checked.weeks
    ]
    if checked.review:
        if empty and folder.months:
            file, reason = checked.review[-1]
            checked.review[-1] = file, f"{reason} {_no_reports(empty, folder.months)}"
        message = f"I have not totalled {span(months)}, because some things need your review first."
        finish(
            {"weeks": weeks, "totals": None, "message": message},
            did="Checked the weeks, and found things to review",
            review=_by_file(checked.review),
            cleared=judged,
        )
    if empty := [m for m in months if all(Month.of(w.ending) != m for w in checked.weeks)]:
        sys.exit(f"Every week of {joined(empty)} was left out, so there is nothing to report.")

    report = compile_report(folder, checked, months, today())
    Path(_OUTLINE).write_text(json.dumps(outline(report), ensure_ascii=False), encoding="utf-8")
    result = {
        "weeks": weeks,
        "totals": {
            "tickets": int(report.whole.tickets),
            "escalations": int(report.whole.escalations),
        },
        "message": sentences.message(report),
        "outline": _OUTLINE,
        "report": f"{REPORT_NAME}, {span(months)}.docx",
    }
    finish(
        result,
        did=f"Checked and totalled {len(weeks)} week{'s' * (len(weeks) > 1)}",
        cleared=judged,
    )


def _no_reports(empty: Sequence[Month], present: Sequence[Month]) -> str:
    if not present:
        return (
            "No weekly figures were found in these files. Each report needs a “Week ending” date, "
            "“Tickets” and “Escalations”, or a model to read it."
        )
    which = joined(empty) if len(empty) <= 6 else f"{len(empty)} of those months"
    return f"There are no weekly reports for {which}. The files cover {joined(present)}."


def _by_file(faults: Sequence[Fault]) -> list[Fault]:
    reasons = defaultdict(list)
    for file, reason in dict.fromkeys(faults):
        reasons[file].append(reason)
    return [
        (file, " ".join(reasons[file]).replace(f". '{file}' gives", ". It gives"))
        for file in sorted(reasons)
    ]


if __name__ == "__main__":
    main()
