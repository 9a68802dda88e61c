"""What this report calls things, and its other settings, from customise.json."""

from pathlib import Path
from types import SimpleNamespace

from dabhand_kit.customised import in_a_sentence, settings

SKILL = Path(__file__).parents[1]
SETTINGS = settings(SKILL)

named = SimpleNamespace(**SETTINGS)
"""As a heading has it: `named.tickets` is "Tickets"."""
spoken = SimpleNamespace(
    **{key: in_a_sentence(name) for key, name in SETTINGS.items() if isinstance(name, str)}
)
"""As the middle of a sentence has it."""
