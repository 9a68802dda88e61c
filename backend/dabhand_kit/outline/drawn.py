"""What the picture of a chart shows of its layout, which its description does not hold."""

from dataclasses import replace

import numpy
from PIL.Image import Image

from dabhand_kit.outline.charts import MARGINS, PANEL, WIDTH
from dabhand_kit.outline.colours import MUTED, RULE
from dabhand_kit.outline.model import Chart

_LEAST_CHROMA = 40


def with_layout_of(picture: Image, chart: Chart) -> Chart:
    panels = round((picture.height / picture.width * WIDTH - MARGINS) / PANEL)
    return replace(chart, panels=panels > 1, muted=_muted(picture, len(chart.labels)))


def _muted(picture: Image, points: int) -> int:
    """The points share the grid lines' length evenly, and the grey ones come before any colour."""
    pixels = numpy.asarray(picture.convert("RGB"))
    is_grey = (pixels == list(bytes.fromhex(MUTED))).all(axis=2)
    # A line is thinner than its pixels, and so paler than its colour.
    is_rule = abs(pixels[..., 0].astype(int) - bytes.fromhex(RULE)[0]) < 20
    lines = numpy.flatnonzero(is_rule.mean(axis=1) > 0.3)
    if not len(lines) or is_grey.mean() < 1e-5:
        return 0
    across = numpy.flatnonzero(is_rule[lines].any(axis=0))
    plot = pixels[lines[0] :, across[0] : across[-1]]
    has_colour = (numpy.ptp(plot, axis=2) > _LEAST_CHROMA).any(axis=0)
    return int(has_colour.argmax() * points // len(has_colour))
