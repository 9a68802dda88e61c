"""Making a nearly upright page's lines truly level, so that no label meets another row's number.

In a photo taken at an angle they also fan out: the slope changes down the page.
"""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from dabhand_kit.reading.formats.scans.ink import Pixels
from dabhand_kit.reading.formats.scans.phrases import Phrase

_SLOPES = np.linspace(-0.04, 0.04, 41)
_FANS = np.linspace(-0.16, 0.16, 17)
"""How much the slope changes over the height of the page."""
_PREFERENCE = 0.3
"""For the least change, where several would do as well."""
_MOST_POINTS = 8000


def levelled(page: Pixels, boxes: list[Phrase]) -> tuple[Pixels, list[Phrase]]:
    xs, ys = _strokes(page, boxes)
    if not xs.size:
        return page, boxes
    centre_x, centre_y = float(xs.mean()), float(ys.mean())

    def drop(x: Pixels, y: Pixels, slope: float, fan: float) -> Pixels:
        return (x - centre_x) * (slope + fan * (y - centre_y) / len(page))

    def sharpness(way: tuple[float, float]) -> float:
        heights = ys - drop(xs, ys, *way)
        counts = np.bincount(((heights - heights.min()) / 2).astype(int))
        return float(counts @ counts) * (1 - _PREFERENCE * (abs(way[0]) + abs(way[1])))

    way = max(product(_SLOPES.tolist(), _FANS.tolist()), key=sharpness)
    columns, rows = np.meshgrid(*(np.arange(n, dtype=np.float32) for n in page.shape[::-1]))
    sources = rows + drop(columns, rows, *way)
    level = cv2.remap(page, columns, sources, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    middles = np.transpose([((box.left + box.right) / 2, box.middle) for box in boxes])
    drops = drop(middles[0], middles[1], *way).round().astype(int).tolist()
    return level, [
        replace(box, top=max(box.top - by, 0), bottom=max(box.bottom - by, 0))
        for box, by in zip(boxes, drops, strict=True)
    ]


def _strokes(page: Pixels, boxes: list[Phrase]) -> tuple[Pixels, Pixels]:
    """Points on the edges of letters, whether those are dark or light."""
    edges = np.zeros(page.shape, bool)
    for box in boxes:
        area = np.s_[box.top : box.bottom, box.left : box.right]
        steps = abs(np.diff(page[area].astype(int), prepend=page[area][:, :1]))
        edges[area] = steps > steps.max(initial=0) / 2
    ys, xs = np.nonzero(edges)
    chosen = np.random.default_rng(0).permutation(len(xs))[:_MOST_POINTS]
    # Points on a grid of pixels would line up best when they are left exactly as they are.
    return xs[chosen], ys[chosen] + np.random.default_rng(0).random(len(chosen))
