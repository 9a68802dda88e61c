"""Surveying and filling in a PDF."""

from dabhand_kit.handing.pdf.filling import fill
from dabhand_kit.handing.pdf.passages import survey

__all__ = ["fill", "survey"]
