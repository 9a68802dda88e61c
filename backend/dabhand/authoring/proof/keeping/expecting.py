"""Checks that hold for what a run produced, and fail if that changes."""

import json
from collections.abc import Iterator
from posixpath import splitext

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
from dabhand.authoring.proof.judging.evidence import Evidence
from dabhand.authoring.proof.judging.figures import worth_checking
from dabhand.wording import shortened

_MOST_FIGURES, _MOST_OF_AN_AGENTS = 80, 10
_MOST_LINES, _LONGEST_LINE = 8, 300
_MOST_OUTPUT_CHARACTERS = 50_000


async def expecting(test: TaskTest, evidence: Evidence) -> TaskTest:
    """An agent never words things the same way twice, so less is asked of it."""
    checks = list(_of_an_agent(evidence)) if test.is_for_the_agent else await _exact(evidence)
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


async def _exact(evidence: Evidence) -> list[Check]:
    checks: list[Check] = []
    for document in evidence.documents:
        ending = f"*{splitext(document.path)[1]}"
        file = ending if len(evidence.documents_like(ending)) == 1 else document.path
        checks.append(MakesFile(name=file))
        if figures := worth_checking(document.figures.traced, file):
            checks += figures[:_MOST_FIGURES]
        else:
            checks += [HasText(text=line, file=file) for line in _lines(await document.text())]
    outputs = list(_outputs(evidence))
    if evidence.documents or (outputs and evidence.is_a_result):
        return [*checks, *outputs]
    figures = worth_checking(evidence.figures.traced)[:_MOST_FIGURES]
    lines = [] if figures else _lines(evidence.answer)
    return [*outputs, *figures, *(HasText(text=line) for line in lines)]


def _outputs(evidence: Evidence) -> Iterator[OutputIs]:
    outputs = evidence.outputs
    named = outputs if isinstance(outputs, dict) else {} if outputs is None else {"": outputs}
    for name, value in named.items():
        if len(json.dumps(value)) <= _MOST_OUTPUT_CHARACTERS:
            yield OutputIs(name=name, equals=value)


def _lines(text: str) -> list[str]:
    """Those with numbers come first, since they are the likeliest to go wrong."""
    lines = dict.fromkeys(filter(None, map(str.strip, text.splitlines())))
    first = sorted(lines, key=lambda line: not any(map(str.isdigit, line)))[:_MOST_LINES]
    return [_start_of(line) for line in first]


def _start_of(line: str) -> str:
    start = line[:_LONGEST_LINE]
    return line if start == line else start.rpartition(" ")[0] or start
