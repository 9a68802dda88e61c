"""What this report calls things, and its other settings, from customise.json."""

from pathlib import Path

from dabhand_kit.customised import names_in, settings
from dabhand_kit.wording import in_a_sentence, plain

SKILL = Path(__file__).parents[1]
SETTINGS = settings(SKILL)

shown = names_in(SETTINGS)
"""As the finished report has it: `shown.tickets` is "Tickets"."""
named = names_in(SETTINGS, plain)
"""For a heading or a cell of the outline."""
spoken = names_in(SETTINGS, lambda name: plain(in_a_sentence(name)))
"""For the middle of a sentence."""
