"""`⟦month⟧`: a place in a text for a value that changes from run to run."""

import json
import re
from typing import Any

SLOT = re.compile(r"⟦(\w+)⟧")


def slot(name: str) -> str:
    return f"⟦{name}⟧"


def pieces(text: str) -> list[tuple[str, bool]]:
    """Each stretch of plain text and each slot's name, with whether it is a name."""
    return [(piece, bool(n % 2)) for n, piece in enumerate(SLOT.split(text)) if piece]


def json_in(text: str) -> Any:
    """The object or the list that it spells, if it does."""
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None
