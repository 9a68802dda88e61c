"""A matter as it now stands, with what has been decided since the run ended."""

from collections.abc import Sequence

from dabhand.figures.review.adding import adds_up
from dabhand.figures.review.decision import Decision
from dabhand.figures.review.matters import Matter
from dabhand.figures.review.pile import Paper
from dabhand.figures.review.schemas import (
    Action,
    Case,
    CaseField,
    CaseFile,
    CaseValue,
    DecisionMade,
)
from dabhand_kit import formulas
from dabhand_kit.reading.fields import Field, Value
from dabhand_kit.references import render


def case_of(matter: Matter, run: str, since: Sequence[Decision], can_omit: bool) -> Case:
    """`can_omit`: the run that follows can be told to do without something."""
    made = [
        one
        for one in since
        if (one.run, one.case) == (run, matter.id) or any(_touches(one, p) for p in matter.papers)
    ]
    files = [_file(matter, paper, made) for paper in matter.papers]
    still_open = [file for file in files if not file.settled]
    # Of files that disagree, the last one standing is the one to use.
    is_last = len(files) > len(still_open) == 1 and not any(map(_is_wanted, still_open[0].fields))
    return Case(
        id=matter.id,
        name=matter.name,
        reason=matter.reason,
        files=files,
        actions=_actions(matter, can_omit),
        settled=bool(made) and (is_last or not still_open),
        decisions=[DecisionMade.of(one) for one in made],
    )


def _touches(decision: Decision, paper: Paper) -> bool:
    """It bears on this document, whichever case it was made in."""
    match decision.kind:
        case "correct" | "pick" | "leave_out" | "prefer":
            return decision.subjects[-1].covers(paper.subject)
        case "supply":
            return decision.text == paper.subject.file
    return decision.id in paper.under_labels


def _actions(matter: Matter, can_omit: bool) -> list[Action]:
    is_read = bool(matter.papers and matter.pile.fields)
    are_rivals = is_read and len(matter.papers) > 1 and all(p.values for p in matter.papers)
    offered: dict[Action, bool] = {
        "accept": bool(matter.check and matter.pile.fields) or (can_omit and not matter.papers),
        "correct": is_read,
        "point": is_read and any(paper.readable for paper in matter.papers),
        "leave_out": is_read or (can_omit and bool(matter.papers)),
        "use": are_rivals,
        "add_together": are_rivals and any(map(adds_up, matter.pile.fields)),
    }
    return [action for action, is_offered in offered.items() if is_offered]


def _file(matter: Matter, paper: Paper, made: Sequence[Decision]) -> CaseFile:
    own = [one for one in made if any(s.covers(paper.subject) for s in one.subjects)]
    given = {one.field: one.value for one in own if one.value}
    for label in (one for one in made if one.id in paper.under_labels):
        given = paper.under_labels[label.id] | given
    is_dealt_with = any(one.kind in ("leave_out", "prefer", "add") for one in own) or any(
        one.kind == "supply" and one.text == paper.subject.file for one in made
    )
    is_touched = bool(given) or any(one.kind == "accept" for one in own)
    in_question = matter.in_question(paper)
    return CaseFile(
        name=paper.subject.name,
        file=paper.subject.file,
        sha256=paper.subject.sha256,
        readable=paper.readable,
        settled=is_dealt_with or (is_touched and matter.lacking(paper) <= given.keys()),
        fields=[
            _field(field, paper, (paper.values | given).get(field.name), field.name in in_question)
            for field in matter.pile.fields
            if field.type != "list"
        ],
    )


def _field(field: Field, paper: Paper, found: Value | None, in_question: bool) -> CaseField:
    assert field.type != "list"
    doubt = paper.doubts.get(field.name)
    return CaseField(
        name=field.name,
        type=field.type,
        in_question=in_question,
        adds_up=adds_up(field),
        found=found and _value(field, found),
        candidates=[_value(field, one) for one in doubt.candidates] if doubt else [],
    )


def _value(field: Field, found: Value) -> CaseValue:
    return CaseValue(
        value=found.value,
        text=render(formulas.scalar(field.type, found.value)),
        locator=found.locator,
        quote=found.quote,
        ocr=found.ocr,
        cell=found.cell,
    )


def _is_wanted(field: CaseField) -> bool:
    return field.in_question and not field.found
