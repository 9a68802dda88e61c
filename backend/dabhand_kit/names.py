"""Matching a name that a model gives to one in a person's file."""

import re


def key(name: object) -> str:
    """What "Unit price", "unit_price" and "UNIT PRICE:" have in common. "VAT %" is not "VAT"."""
    return re.sub(r"""[\s_.,:*?!()/'‘’"“”–-]+""", "", str(name)).casefold()


def index_of(name: str, headings: list[str]) -> int:
    for spelt in (str, key):
        if spelt(name) in (known := [*map(spelt, headings)]):
            return known.index(spelt(name))
    raise ValueError(f"There is no column '{name}'. There are: {', '.join(headings)}.")
