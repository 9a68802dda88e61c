"""Times that carry their offset from UTC, as ticket systems export them."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

_ZONED = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]* ?[-+]\d\d:?\d\d")


def on_one_clock(texts: Sequence[str]) -> list[str]:
    """Each as the commonest offset among them shows it, so that their differences stay true."""
    zoned = {}
    for text in filter(_ZONED.fullmatch, texts):
        with suppress(ValueError):
            zoned[text] = datetime.fromisoformat(text)
    if not zoned:
        return [*texts]
    ((zone, _),) = Counter(moment.tzinfo for moment in zoned.values()).most_common(1)
    return [f"{zoned[t].astimezone(zone):%Y-%m-%d %H:%M:%S}" if t in zoned else t for t in texts]
