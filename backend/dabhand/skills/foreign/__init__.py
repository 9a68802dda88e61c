"""Making sense of a skill that was written for another agent."""

from dabhand.skills.foreign.needs import Foreign, foreign_needs
from dabhand.skills.foreign.servers import is_same_server

__all__ = ["Foreign", "foreign_needs", "is_same_server"]
