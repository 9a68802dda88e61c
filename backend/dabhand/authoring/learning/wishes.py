"""What the agent may ask to have kept."""

from typing import Annotated

from pydantic import Field, StringConstraints

from dabhand.authoring.learning.context import MOST_CONTEXT
from dabhand.skills.standard import LONGEST
from dabhand.tools.tool import Arguments

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class SkillWish(Arguments):
    name: Line
    reason: Line
    """One sentence, for the user."""
    description: str | None = Field(None, max_length=LONGEST["description"])
    """What it does and when to use it."""
    triggers: list[Line] | None = Field(None, max_length=30)
    """Phrases that ask for it."""
    instructions: str | None = Field(None, max_length=40_000)
    """Markdown: all of them, or what takes the place of `replacing`."""
    replacing: str | None = None
    """An exact passage of its instructions."""
    files: dict[str, str | None] = Field(default_factory=dict, max_length=50)
    """{"scripts/sum.py": a file of this conversation, or "" to delete it}"""
    draft: bool = False
    """Make it a draft in the Library. Needed to change a skill that was not learned."""
    remove: bool = False


class ContextWish(Arguments):
    text: str = Field("", max_length=MOST_CONTEXT)
    """A line to add, or what takes the place of `replacing`."""
    replacing: str | None = None
    """An exact passage to change or remove."""
