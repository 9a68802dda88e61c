"""Where the phrases on an upright page begin and end, judged by its ink.

The detector's own boxes run neighbouring cells together, part "1 204", and miss a lone digit.
"""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dabhand_kit.reading.formats.scans.phrases import Phrase

Pixels = NDArray[Any]

_SPACE = 0.95
"""In heights of the ink: a narrower gap is surely no more than a space."""
_FAINT = 0.92
"""Of the paper's lightness."""
_LEAST_SMEAR = 0.12
"""Of a square as high as the ink."""


def phrases_on(page: Pixels, detected: list[Phrase]) -> tuple[Pixels, list[Phrase]]:
    """The page without its tables' rules, and the places of its phrases."""
    size = max(round(median(box.height for box in detected)), 8)
    page = _dark_on_light(page, size)
    ink = cv2.threshold(page, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    across, down = _straight(ink, (1, size * 4)), _straight(ink, (size, 1))
    for box in detected:
        if box.height > size * 1.2:  # The stem of a tall heading's letter is no rule.
            down[box.top : box.bottom, box.left : box.right] = 0
    page[(across | down) > 0], ink[(across | down) > 0] = 255, 0
    found = [part for box in _with_missed(detected, ink, size) for part in _parts(box, ink, down)]
    return page, _joined(found, down)


def is_smudged(page: Pixels, place: Phrase) -> bool:
    """A smear or a blot may hide digits, and the engine would read the rest with confidence."""
    height, rows = place.height, page[place.top : place.bottom]
    start = max(place.left - height * 9 // 10, 0)
    strip = cv2.blur(rows[:, start : place.right + height * 9 // 10], (3, 3))
    is_marked = strip < np.percentile(strip, 75) * _FAINT
    edge = height // 5 + 1
    before = is_marked[:, : max(place.left - start - edge, 0)]
    after = is_marked[:, place.right - start + edge :]
    is_solid = strip < (int(strip.min()) + int(strip.max())) / 2
    blot = cv2.erode(
        is_solid.astype(np.uint8), np.ones((height * 2 // 3 + 1,) * 2, np.uint8), borderValue=0
    )
    return max(before.sum(), after.sum()) > height**2 * _LEAST_SMEAR or bool(blot.any())


def _dark_on_light(page: Pixels, size: int) -> Pixels:
    """Paper of any shade becomes white, and so does the dark band behind a table's header."""
    ground = cv2.medianBlur(page, min(size * 6 // 5, 254) | 1)
    is_dark = (ground < np.percentile(ground[::8, ::8], 90) * 0.55).astype(np.uint8)
    bands = cv2.morphologyEx(is_dark, cv2.MORPH_OPEN, np.ones((size * 2 // 3, size * 2), np.uint8))
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((size | 1, size | 1), np.uint8))
    plain = cv2.divide(page, paper, scale=255)
    reverse = cv2.divide(255 - page, 255 - ground, scale=255)
    edges = cv2.morphologyEx(bands, cv2.MORPH_GRADIENT, np.ones((size // 8 + 2,) * 2, np.uint8))
    return np.where(edges, 255, np.where(bands, reverse, plain))


def _straight(ink: Pixels, least: tuple[int, int]) -> Pixels:
    rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(least, np.uint8))
    return cv2.dilate(rules, np.ones((3, 3), np.uint8))


def _with_missed(detected: list[Phrase], ink: Pixels, size: int) -> list[Phrase]:
    """And any mark of a digit's size that stands in a line of text, but in no box."""
    rest = ink.copy()
    for box in detected:
        rest[box.top : box.bottom, box.left : box.right] = 0
    marks = (
        Phrase(x - 2, y - 2, x + width + 2, y + height + 2)
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(rest)[2][1:].tolist()
        if size * 0.28 < height < size and 2 < width < size * 3 and min(x, y) > 2
    )
    middles = np.array([box.middle for box in detected])
    return detected + [mark for mark in marks if min(abs(middles - mark.middle)) < size / 4]


def _parts(box: Phrase, ink: Pixels, down: Pixels) -> Iterator[Phrase]:
    """The box drawn tight round its ink, and cut at each gap."""
    area = ink[box.top : box.bottom, box.left : box.right]
    rows, columns = np.flatnonzero(area.any(axis=1)), np.flatnonzero(area.any(axis=0))
    if not rows.size:
        return
    bands = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    band = max(bands, key=len)  # The others are accents, or the edge of the next line.
    top, bottom = box.top + int(band[0]), box.top + int(band[-1]) + 1
    columns = np.flatnonzero(ink[top:bottom, box.left : box.right].any(axis=0)) + box.left
    for run in np.split(columns, np.flatnonzero(np.diff(columns) > 3) + 1):
        yield Phrase(int(run[0]), top, int(run[-1]) + 1, bottom)


def _joined(parts: list[Phrase], down: Pixels) -> list[Phrase]:
    done: list[Phrase] = []
    for part in sorted(parts, key=lambda each: each.left):
        for index, before in enumerate(done):
            if before.is_followed_by(part, _SPACE) and not _is_ruled(before, part, down):
                done[index] = before.with_(part, "")
                break
        else:
            reach = down[int(part.middle), max(part.left - part.height * 2, 0) : part.left]
            done.append(replace(part, after_rule=bool(reach.any())))
    return done


def _is_ruled(before: Phrase, after: Phrase, down: Pixels) -> bool:
    return bool(down[int(after.middle), before.right : after.left].any())
