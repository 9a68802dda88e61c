"""Making one document's values out of several, such as two regions' reports for one week."""

import re
from collections.abc import Sequence

from dabhand.figures.extraction.extracted import Values
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.review.decision import Decision, spoken
from dabhand.runs.context import RunContext
from dabhand.wording import listed
from dabhand_kit.reading.fields import Field

_NO_SUM = re.compile(
    r"%|\b(?:average|avg|mean|median|rate|ratio|percent(?:age)?|share|score|rating|csat|nps|per"
    r"|price|response|time|longest|shortest|highest|lowest|max(?:imum)?|min(?:imum)?|peak"
    r"|id|year|(?:week|invoice|order|account) (?:number|no))\b"
)


def adds_up(field: Field) -> bool:
    """Counts and amounts do. Two averages, rates or times do not."""
    return field.type == "number" and not _NO_SUM.search(spoken(field.name).casefold())


async def added_together(
    run: RunContext,
    ledger: Ledger,
    fields: Sequence[Field],
    decision: Decision,
    parts: Sequence[Values],
) -> Values:
    """Unknown: a number or required list that only some give, and averages that differ."""
    files = listed([subject.name for subject in decision.subjects])
    values: Values = {}
    for field in fields:
        found = [part[field.name] for part in parts if field.name in part]
        figures = [one for one in found if isinstance(one, Figure)]
        if not found or (len(found) < len(parts) and field.type == "list" and field.required):
            continue
        if field.type == "list":
            values[field.name] = [row for rows in found if isinstance(rows, list) for row in rows]
        elif field.type != "number":
            values[field.name] = figures[0]
        elif len(figures) < len(parts):
            continue
        elif adds_up(field):
            label = f"{figures[0].label} of {files}, added together"
            formula = ["sum", *(["figure", figure.id] for figure in figures)]
            values[field.name] = await ledger.compute(run, formula, label, by_model=False)
        elif figures[0].given or len({figure.scalar for figure in figures}) == 1:
            values[field.name] = figures[0]
    return values
