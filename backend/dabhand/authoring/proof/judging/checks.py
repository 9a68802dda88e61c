"""The checks that code can judge."""

import re
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import lru_cache

from dabhand.authoring.proof.cases import (
    AllTraced,
    Check,
    Fails,
    FigureIs,
    GoesToReview,
    HasText,
    MakesFile,
    OutputIs,
)
from dabhand.authoring.proof.judging.evidence import Evidence, is_like
from dabhand.authoring.proof.judging.figures import NUMBER, figure_faults
from dabhand.authoring.proof.judging.outputs import expected_in_words, output_faults
from dabhand.text import folded
from dabhand.wording import counted, last_line, listed, shortened


async def faults_of(checks: Sequence[Check], evidence: Evidence) -> list[str]:
    """A run that stopped short is told by that alone, since all else follows from it."""
    if evidence.error and not any(isinstance(check, Fails) for check in checks):
        return [f"It stopped with an error. {shortened(last_line(evidence.error), 600)}"]
    if evidence.review and not any(isinstance(check, GoesToReview) for check in checks):
        return [f"It went to review. {item.reason}" for item in evidence.review]
    faults = list(figure_faults([one for one in checks if isinstance(one, FigureIs)], evidence))
    for check in checks:
        if isinstance(check, HasText):
            faults += [fault async for fault in _text_faults(check, evidence)]
        else:
            faults += _faults(check, evidence)
    return list(dict.fromkeys(faults))


def in_words(check: Check) -> str:
    match check:
        case OutputIs():
            return expected_in_words(check)
        case FigureIs():
            return f"{check.name} is {check.equals}"
        case HasText():
            verb = "says" if check.type == "contains" else "does not say"
            place = _file(check.file, "The") if check.file else "The answer"
            return f"{place} {verb} {_quoted(check.text)}"
        case MakesFile():
            return f"{_file(check.name)} is made"
        case AllTraced():
            return "Every figure is traced to its source"
        case GoesToReview():
            return f"{check.file or 'Something'} goes to review"
        case Fails():
            return f"It stops with an error{f' that says {_quoted(check.text)}' * bool(check.text)}"


def _faults(check: Check, evidence: Evidence) -> Iterator[str]:
    match check:
        case OutputIs():
            yield from output_faults(check, evidence.outputs)
        case MakesFile() if not evidence.documents_like(check.name):
            yield _not_made(check.name, evidence)
        case AllTraced():
            yield from _tracing_faults(evidence)
        case GoesToReview(file=file):
            if not any(is_like(item.file, file or "*") for item in evidence.review):
                yield f"{file or 'Something'} should have gone to review, and did not."
        case Fails() if not evidence.error:
            yield "It should have stopped with an error, and did not."
        case Fails(text=text) if not says(evidence.error or "", text):
            yield f"Its error should say {_quoted(text)}, and is {_quoted(evidence.error or '')}."


def _tracing_faults(evidence: Evidence) -> Iterator[str]:
    everywhere = evidence.figures_in()
    if untraced := [one.text for checked in everywhere for one in checked.untraced]:
        numbers = counted(len(untraced), "number")
        yield f"{numbers} cannot be traced to a source: {listed(untraced)}."
    elif not any(checked.traced for checked in everywhere):
        yield "It should show figures that are traced to their sources, and shows none."


async def _text_faults(check: HasText, evidence: Evidence) -> AsyncIterator[str]:
    if not check.file:
        place, texts = "The answer", [evidence.answer]
    elif documents := evidence.documents_like(check.file):
        place, texts = documents[0].path, [await one.text() for one in documents]
    else:
        yield _not_made(check.file, evidence)
        return
    is_there = any(says(text, check.text) for text in texts)
    if check.file and not any(map(str.strip, texts)):
        yield f"{place} has no text that can be read."
    elif check.type == "lacks" and is_there:
        yield f"{place} should not say {_quoted(check.text)}, and does."
    elif check.type == "contains" and not is_there:
        instead = _instead_of(check.text, texts[0]) or ("" if check.file else evidence.answer)
        now = f" It says {_quoted(instead)}." * bool(instead)
        yield f"{place} should say {_quoted(check.text)}, and does not.{now}"


def _instead_of(words: str, text: str) -> str:
    """The one line that begins as they do, and goes on with another number."""
    for number in reversed(list(NUMBER.finditer(words))):
        start = words[: number.start()].removesuffix("-")
        if start.strip() and text.count(start) == 1:
            return start[-80:] + text.partition(start)[2].partition("\n")[0]
    return ""


def says(text: str, words: str) -> bool:
    """A number must stand whole: 412 is not in 1,412, in 412.5 or in -412."""
    text, words = _plain(text), _plain(words)
    before = r"(?<!\d)(?<!\d[.,])(?<!(?<!\w)[-−])" if words[:1].isdigit() else ""
    after = r"(?![.,]?\d)" if words[-1:].isdigit() else ""
    start = text.find(words)
    return start >= 0 and bool(re.compile(before + re.escape(words) + after).search(text, start))


@lru_cache(maxsize=4)  # One long text meets hundreds of checks in a row.
def _plain(text: str) -> str:
    return " ".join(folded(text).split())


def _not_made(pattern: str, evidence: Evidence) -> str:
    made = listed([one.path for one in evidence.documents], 3)
    return f"{_file(pattern)} was not made.{f' It made {made}.' * bool(made)}"


def _file(pattern: str, article: str = "A") -> str:
    return f"{article} {pattern[1:]} file" if pattern.startswith("*.") else pattern


def _quoted(text: str) -> str:
    return f"“{shortened(' '.join(text.split()), 200)}”"
