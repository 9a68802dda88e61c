"""A workbook from any code. It is changed in place, so its macros and pictures are kept."""

from dabhand_kit.handing.xlsx.filling import fill
from dabhand_kit.handing.xlsx.surveying import survey

__all__ = ["fill", "survey"]
