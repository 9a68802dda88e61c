"""`⟦month⟧`: a place in a text for a value that changes from run to run."""

import re

SLOT = re.compile(r"⟦(\w+)⟧")


def slot(name: str) -> str:
    return f"⟦{name}⟧"


def pieces(text: str) -> list[tuple[str, bool]]:
    """Each stretch of plain text and each slot's name, with whether it is a name."""
    return [(piece, bool(n % 2)) for n, piece in enumerate(SLOT.split(text)) if piece]
