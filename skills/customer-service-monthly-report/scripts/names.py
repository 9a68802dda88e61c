"""What this report calls things, and its other settings, from customise.json."""

import re
from pathlib import Path

from dabhand_kit.customised import in_a_sentence, names_in, settings

SKILL = Path(__file__).parents[1]
SETTINGS = settings(SKILL)


def escaped(name: str) -> str:
    """A star in an outline's text would begin emphasis."""
    return re.sub(r"([*\\])", r"\\\1", name)


shown = names_in(SETTINGS)
"""As the finished report has it: `shown.tickets` is "Tickets"."""
named = names_in(SETTINGS, escaped)
"""For a heading or a cell of the outline."""
spoken = names_in(SETTINGS, lambda name: escaped(in_a_sentence(name)))
"""For the middle of a sentence."""
