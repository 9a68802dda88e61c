"""What came of reading one report, as the monthly report would take it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.rules.records import Part, find_records
from tests.kit.reading.asking import WEEKLY

from .report import Report
from .weeks import MEASURES

Outcome = Literal["read", "review", "missed", "wrong"]
"""It is missed if a week is absent, or the file is not used, and nobody is asked."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    why: str = ""


def judge(report: Report, content: bytes, name: str) -> Verdict:
    try:
        parts = find_records(read_document(content, name), WEEKLY)
    except Unreadable as error:
        return Verdict("review", str(error))
    if wrong := next(filter(None, (_fault(part, report) for part in parts)), None):
        return Verdict("wrong", wrong)
    findings = [each for part in parts for each in part.findings.values()]
    if all(isinstance(each, Doubt) and not each.labelled for each in findings):
        return Verdict("missed", "not used")
    if question := next(filter(None, map(_question, parts)), None):
        return Verdict("review", question)
    if absent := {week.ending for week in report.weeks} - set(map(_ending, parts)):
        return Verdict("missed", f"no week ending {min(absent)}")
    return Verdict("read")


def _ending(part: Part) -> date | None:
    for name, days in (("week_ending", 0), ("week_starting", 6)):
        if isinstance(found := part.findings.get(name), Value):
            return date.fromisoformat(found.value) + timedelta(days)
    return None


def _fault(part: Part, report: Report) -> str:
    """Any value that was taken and is not true, even where another sends the part to review."""
    ending = _ending(part)
    weeks = [x for x in report.mentioned or report.weeks if ending in (None, x.ending)]
    if not weeks:
        return f"week ending {ending}"
    for name in MEASURES:
        found = part.findings.get(name)
        if isinstance(found, Value) and all(str(x.counts[name]) != found.value for x in weeks):
            return f'{name} {found.value} from "{found.quote}"'
    return ""


def _question(part: Part) -> str:
    for name in MEASURES if _ending(part) else ("week_ending",):
        found = part.findings.get(name)
        if not isinstance(found, Value):
            return found.reason if isinstance(found, Doubt) else f"gives no {name}"
    return ""
