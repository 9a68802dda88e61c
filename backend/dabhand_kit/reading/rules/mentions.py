"""A field's words in a sentence, where no label and value could be found."""

import re
from collections.abc import Sequence
from itertools import islice

from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.fields import Doubt
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import distinct

_SENTENCE_END = re.compile(r"(?<=[.!?])\s(?=[A-Z])")
_MOST_ROWS = 8


def in_passing(rows: Sequence[Row], search: Search) -> Doubt | None:
    labels = search.labels
    mentions = (
        x for x in rows if labels.may_be_in(x.line.text) and any(map(labels.occur_in, x.cells))
    )
    found = sorted(islice(mentions, _MOST_ROWS), key=lambda row: row.elsewhere)
    if not found:
        return None
    offered = (
        value
        for row in found
        for sentence in _SENTENCE_END.split(row.line.text)
        if labels.field.type != "text" and labels.occur_in(sentence)
        for value in search.offer(sentence, row, sentence)
    )
    return Doubt(
        f"mentions {labels.spoken} ({found[0].line.locator}), but not with a plain label "
        f"and value. {how_to_state(labels.field)}",
        labelled=False,
        candidates=distinct(offered),
    )
