"""What this workbook calls things, and its other settings, from customise.json."""

from pathlib import Path

from dabhand_kit.customised import names_in, settings
from dabhand_kit.wording import in_a_sentence

SKILL = Path(__file__).parents[1]
SETTINGS = settings(SKILL)

named = names_in(SETTINGS)
"""As a heading has it: `named.supplier` is "Supplier"."""
spoken = names_in(SETTINGS, in_a_sentence)
"""As the middle of a sentence has it."""
