"""Checks that hold for what a run produced, and fail if that changes."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import date
from posixpath import dirname, join, splitext
from typing import Any, TypeVar

from dabhand.authoring.proof.cases import (
    AllTraced,
    Check,
    FigureIs,
    GoesToReview,
    HasText,
    MakesFile,
    OutputIs,
    TaskTest,
)
from dabhand.authoring.proof.judging.checks import says
from dabhand.authoring.proof.judging.evidence import Document, Evidence, is_like
from dabhand.authoring.proof.judging.figures import NUMBER, worth_checking
from dabhand.conversations.paths import DRIVE, is_within
from dabhand.figures.handing.checked import Checked
from dabhand.storage.rows import now
from dabhand.wording import shortened

T = TypeVar("T")

_MOST_CHECKS, _MOST_OF_AN_AGENTS, _MOST_LINES = 400, 10, 8
_MOST_OUTPUT_CHARACTERS = 50_000
_PIECE = re.compile(r"(?m).{1,300}(?:$|(?<![\d.,-]))")
"""A line, or as much of a long one as ends outside a number."""


async def expecting(test: TaskTest, evidence: Evidence) -> TaskTest:
    """An agent never words things the same way twice, so less is asked of it."""
    if test.is_for_the_agent:
        checks = list(_of_an_agent(evidence))
    else:
        checks = await _exact(evidence, _stamps_of(test.today))
    checks += [GoesToReview(file=item.file or None) for item in evidence.review]
    has_figures = any(isinstance(check, FigureIs) for check in checks)
    if has_figures and not any(checked.untraced for checked in evidence.figures_in()):
        checks.append(AllTraced())
    changes: dict[str, object] = {"checks": checks, "from_trial": True}
    if test.is_for_the_agent and not has_figures:
        same = f"The answer comes to the same as this one: {shortened(evidence.answer, 2000)}"
        changes["assertions"] = [same]
    return test.model_copy(update=changes)


def _of_an_agent(evidence: Evidence) -> Iterator[Check]:
    endings = dict.fromkeys(splitext(document.path)[1] for document in evidence.documents)
    yield from (MakesFile(name=f"*{ending}") for ending in endings)
    traced = [one for checked in evidence.figures_in() for one in checked.traced]
    for check in worth_checking(traced)[:_MOST_OF_AN_AGENTS]:
        yield FigureIs(name=check.name, equals=check.equals)


async def _exact(evidence: Evidence, stamps: re.Pattern[str]) -> list[Check]:
    checks: list[Check] = []
    handed = [one for one in evidence.documents if not is_within(one.path, DRIVE)]
    texts_handed = [await one.text() for one in handed]
    for document in evidence.documents:
        is_saved, text = is_within(document.path, DRIVE), await document.text()
        file = _pattern_for(document, evidence.documents if is_saved else handed)
        checks.append(MakesFile(name=file))
        if not (is_saved and text in texts_handed):
            checks += _of_a_text(text, document.figures, file, stamps)
    outputs = evidence.outputs
    named = outputs if isinstance(outputs, dict) else {} if outputs is None else {"": outputs}
    of_outputs = [one for name, value in named.items() for one in _of_output(name, value, stamps)]
    checks += _from_both_ends(of_outputs)
    is_told = of_outputs if evidence.is_a_result else handed
    if not is_told:
        checks += _of_a_text(evidence.answer, evidence.figures, None, stamps)
    return checks


def _pattern_for(document: Document, among: Sequence[Document]) -> str:
    """A name may hold a date or a number, so its ending stands for it where that is enough."""
    folder = dirname(document.path) if is_within(document.path, DRIVE) else ""
    pattern = join(folder, f"*{splitext(document.path)[1]}")
    return pattern if sum(is_like(one.path, pattern) for one in among) == 1 else document.path


def _of_a_text(text: str, shown: Checked, file: str | None, stamps: re.Pattern[str]) -> list[Check]:
    """Its traced figures, and the words round each other number. Failing those, how it begins."""
    figures = worth_checking(shown.traced, file)
    pieces = [one for one in dict.fromkeys(_PIECE.findall(stamps.sub("\n", text))) if one.strip()]
    if figures:
        untraced = {number for one in shown.untraced for number in NUMBER.findall(one.text)}
        pieces = [one for one in pieces if untraced.intersection(NUMBER.findall(one))]
    else:
        pieces = [one for one in pieces if any(map(str.isdigit, one))] or pieces[:_MOST_LINES]
    lines = [HasText(text=one, file=file) for one in _from_both_ends(pieces) if says(text, one)]
    return [*figures[:_MOST_CHECKS], *lines]


def _of_output(name: str, value: Any, stamps: re.Pattern[str]) -> Iterator[OutputIs]:
    """One that is too long, or holds the time of the trial, is checked part by part."""
    written = json.dumps(value)
    if len(written) <= _MOST_OUTPUT_CHARACTERS and not stamps.search(written):
        yield OutputIs(name=name, equals=value)
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if "." not in str(key):
                yield from _of_output(f"{name}.{key}" if name else str(key), part, stamps)


def _from_both_ends(many: list[T]) -> list[T]:
    """Totals stand at one end or the other."""
    half = _MOST_CHECKS // 2
    return many if len(many) <= _MOST_CHECKS else [*many[:half], *many[-half:]]


def _stamps_of(today: date) -> re.Pattern[str]:
    """Code that reads the clock writes something else the next time. A sandbox's is in UTC."""
    days = {today, now().date()}
    spellings = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%-d %B %Y", "%B %-d, %Y")
    dates = "|".join(re.escape(day.strftime(one)) for day in days for one in spellings)
    return re.compile(rf"(?<!\d)0?(?:{dates})(?:\D{{1,4}}\d\d?:\d\d[\d:.+]*)?")
