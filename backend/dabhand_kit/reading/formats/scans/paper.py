"""Telling a page of print from a photo or a logo, without reading it."""

import numpy as np
from PIL import Image

_GLANCE = (800, 800)
_FEWEST_STROKES = 12
"""Down strokes that a line of print crosses: four or five letters' worth and more."""
_FEWEST_LINES = 2


def is_printed_paper(page: Image.Image) -> bool:
    """It is mostly of one light tone, with lines of fine marks across it or down it."""
    small = page.convert("L")
    small.thumbnail(_GLANCE)
    levels = np.asarray(small, dtype=np.int16)
    paper = np.median(levels)
    if paper < 128 or np.mean(abs(levels - paper) < 30) < 0.6:
        return False
    ink = levels < paper - 60
    for marks in (ink, ink.T):
        is_print = (marks[:, 1:] & ~marks[:, :-1]).sum(axis=1) >= _FEWEST_STROKES
        if (is_print[1:] & ~is_print[:-1]).sum() >= _FEWEST_LINES:
            return True
    return False
