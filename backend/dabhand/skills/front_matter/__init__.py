"""Reading a SKILL.md as its author meant it."""

from dabhand.skills.front_matter.names import standard_name
from dabhand.skills.front_matter.reader import read_skill

__all__ = ["read_skill", "standard_name"]
