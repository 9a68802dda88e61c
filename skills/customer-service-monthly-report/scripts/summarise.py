"""Check the weekly figures that `extract` read, total them, and outline the report."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sentences
from dabhand_kit import figures
from dabhand_kit.script import finish, today
from dabhand_kit.wording import as_file_name
from flags import flags_for
from folder import Folder
from layout import outline
from measures import RESPONSE
from months import Month, joined, span
from names import SETTINGS, SKILL, shown
from options import Options, add_options, read_options, with_settings
from report import Report, compile_report
from revision import Revision
from template import copy_template, values_for
from validate import validate

_OUTLINE, _CHANGES = "monthly-report-outline.json", "monthly-report-changes.json"
_TEMPLATE, _VALUES = "monthly-report-template.docx", "monthly-report-values.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extracted", help="the `file` that extract returned")
    parser.add_argument("--month", type=Month.parse, required=True, metavar="YYYY-MM")
    parser.add_argument("--through", type=Month.parse, metavar="YYYY-MM")
    parser.add_argument("--leave-out", "--leave_out", action="append", default=[])
    parser.add_argument("--report", help="an edited report, to change in place")
    add_options(parser)
    try:
        _summarise(parser.parse_args())
    except ValueError as error:
        sys.exit(str(error))


def _summarise(asked: argparse.Namespace) -> None:
    if asked.through and asked.through < asked.month:
        sys.exit(
            f"The last month ({asked.through}) is before the first ({asked.month}). Swap them."
        )
    months, changes = asked.month.through(asked.through or asked.month), read_options(asked)
    options = changes if asked.report else with_settings(changes)
    documents = figures.load(asked.extracted, everything=True)
    sought = json.loads(Path(asked.extracted).read_bytes()).get("fields", [])
    if unread := [one.label for one in options.measures if one.field not in (*sought, RESPONSE)]:
        sys.exit(f"{joined(unread)} must be read first: run scripts/plan.py, and then extract.")
    judged = [document.file for document in documents if document.status == "review"]
    revision = Revision(asked.report, options) if asked.report else None
    folder = Folder([one for one in documents if one.file != asked.report], asked.leave_out)
    if revision and not folder.reports:
        if revision.needs_figures:
            sys.exit("That change needs the weekly reports. Attach them, or name their folder.")
        message = "I have changed the report, and kept your edits."
        unchecked: dict[str, Any] = {"weeks": [], "totals": None, "message": message}
        finish(unchecked | _revised(revision, None), did="Worked out the changes", cleared=judged)

    report, weeks = _checked(folder, months, options, judged)
    totals: dict[str, Any] = {
        "tickets": int(report.whole.tickets),
        "escalations": int(report.whole.escalations),
    }
    # What was customised changes the report, and never the outputs that scripts rely on.
    asked_for = {measure.field for measure in changes.measures}
    for further in (one for one in report.unread if one.field in asked_for):
        why = " ".join(["Give it as the weekly reports label it.", *[*further.doubts.values()][:1]])
        sys.exit(f"“{further.label}” could not be read for any week of {report.whole.name}. {why}")
    for further in (one for one in report.further if one.field in asked_for):
        for row, week in zip(weeks, report.whole.weeks, strict=True):
            row[further.field] = _plain(further.by_week.get(week.ending))
        totals[further.field] = _plain(further.over(report.whole.weeks, report.whole.name))
    writing = _revised(revision, report) if revision else _afresh(report, options)
    message = sentences.message(report)
    if folder.own_reports and not (revision or changes.are_usual):
        message += (
            f"\n\nThis was made afresh, without any edits in '{folder.own_reports[0]}'. "
            "To keep those, give that file as the report to change."
        )
    result = {"weeks": weeks, "totals": totals, "message": message, **writing}
    did = f"Checked and totalled {len(weeks)} week{'s' * (len(weeks) > 1)}"
    finish(result, did=did, cleared=judged)


def _checked(
    folder: Folder, months: Sequence[Month], options: Options, judged: Sequence[str]
) -> tuple[Report, list[dict[str, Any]]]:
    """It ends the script if anything needs review."""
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
            review=flags_for(checked.review, folder.documents),
            cleared=judged,
        )
    if empty := [m for m in months if all(Month.of(w.ending) != m for w in checked.weeks)]:
        sys.exit(f"Every week of {joined(empty)} was left out, so there is nothing to report.")
    return compile_report(folder, checked, months, today(), options.measures), weeks


def _afresh(report: Report, options: Options) -> dict[str, Any]:
    name = f"{as_file_name(shown.title)}, {span(report.months)}.docx"
    if not SETTINGS["template"]:
        _save(_OUTLINE, outline(report, options))
        args = [_OUTLINE, name]
        return {"outline": _OUTLINE, "report": name, "script": "scripts/build.py", "args": args}
    # The skill `docx` cannot see this skill's files.
    blanks = copy_template(SKILL / SETTINGS["template"], _TEMPLATE)
    _save(_VALUES, values_for(blanks, report, outline(report, options)))
    return {"report": name, "script": "scripts/fill.py", "args": [_TEMPLATE, _VALUES, name]}


def _revised(revision: Revision, report: Report | None) -> dict[str, Any]:
    _save(_CHANGES, revision.changes(report))
    name = revision.path.rpartition("/")[2] if revision.path.startswith("drive/") else revision.path
    return {"report": name, "script": "scripts/edit.py", "args": [revision.path, _CHANGES, name]}


def _save(path: str, content: object) -> None:
    Path(path).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def _plain(figure: figures.Figure | None) -> int | float | None:
    return None if figure is None else int(figure) if figure.value % 1 == 0 else float(figure)


def _no_reports(empty: Sequence[Month], present: Sequence[Month]) -> str:
    if not present:
        return (
            "No weekly figures were found in these files. Each report needs a “Week ending” date, "
            "“Tickets” and “Escalations”, or a model to read it."
        )
    which = joined(empty) if len(empty) <= 6 else f"{len(empty)} of those months"
    return f"There are no weekly reports for {which}. The files cover {joined(present)}."


if __name__ == "__main__":
    main()
