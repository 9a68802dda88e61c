"""Surveying and filling in a deck."""

from dabhand_kit.handing.pptx.filling import fill
from dabhand_kit.handing.pptx.passages import survey

__all__ = ["fill", "survey"]
