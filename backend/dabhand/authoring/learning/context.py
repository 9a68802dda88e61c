"""context.md: what every conversation is told. Beside skills, it goes by that name."""

from dabhand.accounts.preferences import EVERYONE, Preferences
from dabhand.errors import TooLarge
from dabhand.skills.contents import Contents
from dabhand.text import decode

CONTEXT = "context.md"
MOST_CONTEXT = 4000
"""Characters."""


class Context:
    """The text that a person last kept. The file of that name may be ahead of it."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    async def get(self, workspace: str) -> str:
        return await self._preferences.get(workspace, EVERYONE, CONTEXT) or ""

    async def set(self, workspace: str, text: str) -> None:
        await self._preferences.set(workspace, EVERYONE, CONTEXT, text.strip())


def as_contents(text: str) -> Contents | None:
    if len(text := text.strip()) > MOST_CONTEXT:
        raise TooLarge(
            f"{CONTEXT} may have {MOST_CONTEXT:,} characters, and this makes {len(text):,}. "
            "Shorten it, or move a procedure to a skill."
        )
    return Contents.of({CONTEXT: f"{text}\n".encode()}) if text else None


def text_in(contents: Contents | None) -> str:
    return decode(contents.files[CONTEXT].read()).strip() if contents else ""
