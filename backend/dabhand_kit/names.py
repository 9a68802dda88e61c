"""Matching a name that a model gives to one in a person's file."""

import re


def key(name: object) -> str:
    """What "Unit price", "unit_price" and "UNIT PRICE:" have in common. "VAT %" is not "VAT"."""
    return re.sub(r"""[\s_.,:*?!()/'‘’"“”–-]+""", "", str(name)).casefold()
