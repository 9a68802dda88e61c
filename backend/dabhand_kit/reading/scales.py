"""Scores such as "4.5/5". Anywhere else that is a fraction, or a date."""

import re

from dabhand_kit.reading.fields import Field

_IN_A_LABEL = re.compile(r"out of (\d+)")
_AFTER_A_SCORE = re.compile(r"(?<=\d) ?(?:/|out of) ?(\d+)(?!\d|[/.,]\d)")


def without_scale(text: str, field: Field) -> str:
    """Blanks a scale that one of the field's labels names, so that every offset holds."""
    scales = _IN_A_LABEL.findall(" ".join(field.labels))
    return _AFTER_A_SCORE.sub(lambda m: " " * len(m[0]) if m[1] in scales else m[0], text)
