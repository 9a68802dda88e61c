"""Where the phrases on an upright page begin and end, judged by its ink.

The detector's own boxes run neighbouring cells together, part "1 204", and miss a lone digit.
"""

from collections.abc import Iterator
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dabhand_kit.reading.formats.scans.phrases import Phrase

Pixels = NDArray[Any]

_COLUMN_GAP = 1.1
"""In heights of the ink. A space is under half of one, and nearly one in a typewriter face."""


def phrases_on(page: Pixels, detected: list[Phrase]) -> tuple[Pixels, list[Phrase]]:
    """The page without its tables' rules, and the places of its phrases."""
    size = round(median(box.height for box in detected))
    page = _dark_on_light(page, detected)
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((size | 1, size | 1), np.uint8))
    page = cv2.divide(page, paper, scale=255)
    ink = cv2.threshold(page, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    across, down = _straight(ink, (1, size * 4)), _straight(ink, (size * 6 // 5, 1))
    for box in detected:
        if box.height > size * 1.2:  # The stem of a tall heading's letter is no rule.
            down[box.top : box.bottom, box.left : box.right] = 0
    page[(across | down) > 0], ink[(across | down) > 0] = 255, 0
    found = [part for box in _with_missed(detected, ink, size) for part in _parts(box, ink, down)]
    return page, [*_joined(found, down)]


def _dark_on_light(page: Pixels, detected: list[Phrase]) -> Pixels:
    """A table's header is often white on a dark band."""
    page = page.copy()
    for box in detected:
        area = page[box.top : box.bottom, box.left : box.right]
        ground = np.median(area) if area.size else 255
        if ground < 150 and ground < (int(area.min()) + int(area.max())) / 2:
            area[:] = 255 - np.clip((area.astype(int) - ground) * 255 / (255 - ground), 0, 255)
    return page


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
        if size * 0.35 < height < size and 2 < width < size * 3 and min(x, y) > 2
    )
    middles = np.array([box.middle for box in detected])
    return detected + [mark for mark in marks if min(abs(middles - mark.middle)) < size / 4]


def _parts(box: Phrase, ink: Pixels, down: Pixels) -> Iterator[Phrase]:
    """The box drawn tight round its ink, and cut at each rule and wide gap."""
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


def _joined(parts: list[Phrase], down: Pixels) -> Iterator[Phrase]:
    done: list[Phrase] = []
    for part in sorted(parts, key=lambda each: each.left):
        for index, before in enumerate(done):
            height = max(before.height, part.height)
            is_near = part.left - before.right < height * _COLUMN_GAP
            is_level = abs(part.middle - before.middle) < height / 2
            if (
                is_near
                and is_level
                and not down[round(part.middle), before.right : part.left].any()
            ):
                top, bottom = min(before.top, part.top), max(before.bottom, part.bottom)
                done[index] = Phrase(before.left, top, max(before.right, part.right), bottom)
                break
        else:
            done.append(part)
    yield from done
