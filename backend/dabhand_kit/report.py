"""The script of a report that was made in the wizard. Stored skills import `make_report`."""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from dabhand_kit import figures
from dabhand_kit.host import Refused
from dabhand_kit.reports import sentences
from dabhand_kit.reports.checks import failures
from dabhand_kit.reports.delivering import steps_for
from dabhand_kit.reports.gathering import gather
from dabhand_kit.reports.layout import Layout
from dabhand_kit.reports.periods import Span
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import quoted
from dabhand_kit.reports.summary import Figures, Summary, summarise
from dabhand_kit.reports.writing import styles_of
from dabhand_kit.script import finish

__all__ = ["make_report"]


def make_report(recipe: Path) -> NoReturn:
    """Follow a skill's `references/recipe.json`. The one argument is the file from `extract`."""
    try:
        _make(Plan.load(recipe), recipe.parents[1])
    except (OSError, ValueError, Refused) as error:
        sys.exit(str(error))


def _make(plan: Plan, skill: Path) -> NoReturn:
    given = _arguments(plan)
    span = Span.asked(given.get("month"), given.get("through")) if plan.period else None
    documents = figures.load(given["extracted"], everything=True)
    found, judged = gather(plan, documents, span, given["leave-out"]), [d.file for d in documents]
    if review := [*found.review, *failures(plan, [*found.records, *found.undated])]:
        finish({}, did="Checked the values", review=review, cleared=judged)
    if not found.records:
        when = f" for {span.in_months}" if span else ""
        raise ValueError(
            f"These files hold nothing to count{when}. "
            f"The report looks for {quoted(plan.values.values())}. "
            f"Check which files{' and months' * bool(span)} you gave."
        )
    summary = summarise(plan, found.records, span)
    styles, notes = styles_of(summary), [*sentences.notes(summary, found)]
    answers = {name: given[name] for name in plan.questions if given[name]}
    placed = {*map(plan.question_for, plan.blanks)}
    shown = {plan.questions[name]: one for name, one in answers.items() if name not in placed}
    layout = Layout(summary, styles, notes, shown)
    report, steps = steps_for(layout, skill, answers)
    said = [sentences.headline(summary, styles)]
    said += [sentences.extremes(one, styles) for one in summary.breakdowns[:1]]
    message = "\n\n".join([" ".join(filter(None, said)), *notes])
    result = {**_outputs(summary), "message": message, "steps": steps, "report": report}
    finish(result, did="Checked the values and totalled them", cleared=judged)


def _arguments(plan: Plan) -> dict[str, Any]:
    parser = argparse.ArgumentParser(description=plan.title.replace("%", "%%"), allow_abbrev=False)
    parser.add_argument("extracted")
    parser.add_argument("--leave-out", dest="leave-out", nargs="*", action="extend", default=[])
    for name in ("month", "through", *plan.questions):
        # A model may answer with `true`, which comes as an option with no value.
        parser.add_argument(f"--{name}", nargs="?", const="Yes")
    return vars(parser.parse_args())


def _outputs(summary: Summary) -> dict[str, Any]:
    totals, breakdowns = summary.plan.totals, summary.breakdowns
    keys = dict(zip((t.id for t in totals), _keys((t.name for t in totals), "name"), strict=True))

    def written(found: Figures) -> dict[str, str | None]:
        return {keys[id]: None if one is None else str(one) for id, one in found.items()}

    groups = [
        [{"name": one.name_of(group), **written(group.figures)} for group in one.groups]
        for one in breakdowns
    ]
    names = _keys(one.by.name for one in breakdowns)
    return {"totals": written(summary.figures), "groups": dict(zip(names, groups, strict=True))}


def _keys(names: Iterable[str], *taken: str) -> list[str]:
    """As `net_sales` for "Net sales"."""
    keys = [*taken]
    for name in names:
        key = "_".join(re.findall(r"[^\W_]+", name.casefold())) or "value"
        while key in keys:
            key += "_"
        keys.append(key)
    return keys[len(taken) :]
