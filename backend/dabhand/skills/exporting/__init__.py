"""Giving a skill back in the standard's form, and undoing that when it returns."""

from dabhand.skills.exporting.archive import export
from dabhand.skills.exporting.stowing import listed_packages, restored

__all__ = ["export", "listed_packages", "restored"]
