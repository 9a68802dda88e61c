"""JSON from code or a host, as a value that can be stored and shown."""

import json
import math
from typing import Any

from dabhand.text import well_formed

_MOST_DEPTH = 100


def parsed(text: str) -> Any:
    """Raises `ValueError`."""
    try:
        value = json.loads(text, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    level = [value]
    for _ in range(_MOST_DEPTH):
        lists = (one.values() if isinstance(one, dict) else one for one in level if _is_nest(one))
        if not (level := [part for parts in lists for part in parts]):
            return well_formed(value)
    raise ValueError("it is nested too deeply")


def _is_nest(value: object) -> bool:
    return isinstance(value, dict | list)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("NaN and infinity are not JSON")
    return number
