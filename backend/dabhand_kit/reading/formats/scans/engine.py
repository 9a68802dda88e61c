"""RapidOCR, whose models come in its package: turning a page upright, and reading it."""

import os
import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import cv2
import numpy as np
from PIL import Image

from dabhand_kit.reading.document import Box
from dabhand_kit.reading.formats.scans.ink import Pixels, is_smudged, phrases_on
from dabhand_kit.reading.formats.scans.levelling import levelled
from dabhand_kit.reading.formats.scans.phrases import (
    UNCLEAR,
    Guess,
    Phrase,
    believed,
    judged_together,
    without_numbers,
)

_DETECTED_AREA = 700_000
"""In pixels. The detector's memory grows with it, and a sandbox has 512 MB."""
_LEGIBLE = 0.5


@dataclass(frozen=True)
class Sheet:
    phrases: list[Phrase]
    height: int
    to_shown: Pixels
    """From a place on the upright page to fractions of the picture as it was given."""

    def as_shown(self, left: float, top: float, right: float, bottom: float) -> Box:
        corners = [(x, y, 1) for x in (left, right) for y in (top, bottom)]
        xs, ys = np.clip(self.to_shown @ np.transpose(corners), 0, 1).round(4).tolist()
        return min(xs), min(ys), max(xs), max(ys)


def recognise(picture: Image.Image) -> Sheet:
    given = np.asarray(picture.convert("L"))
    outlines = _detect(given)
    if not len(outlines):
        return Sheet([], 0, np.eye(2, 3))
    slant = _slant(outlines)
    turns = (_turned(given, outlines, angle) for angle in (slant, slant + 180))
    page, boxes, turn = max(turns, key=lambda each: _legibility(*each[:2]))
    page, places = phrases_on(*levelled(page, boxes))
    phrases = [replace(place, text=_read(page, place)) for place in places]
    to_shown = cv2.invertAffineTransform(turn) / [[picture.width], [picture.height]]
    return Sheet(judged_together(phrases), len(page), to_shown)


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime would report to Microsoft.
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Det.limit_side_len": 32,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def _detect(page: Pixels) -> Pixels:
    """Four corners for each piece of text."""
    scale = min((_DETECTED_AREA / page.size) ** 0.5, 1)
    small = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    boxes = _engine()(small, use_det=True, use_cls=False, use_rec=False).boxes
    return np.zeros((0, 4, 2)) if boxes is None else np.asarray(boxes, dtype=float) / scale


def _slant(outlines: Pixels) -> float:
    """In degrees, the way that the longest pieces run. It cannot tell a page from its reverse."""
    across, down = outlines[:, 1] - outlines[:, 0], outlines[:, 3] - outlines[:, 0]
    is_across = np.hypot(*across.T) >= np.hypot(*down.T)
    sides = np.where(is_across[:, None], across, down)
    lengths, angles = np.hypot(*sides.T), np.degrees(np.arctan2(sides[:, 1], sides[:, 0]))
    usual = is_across == (lengths[is_across].sum() >= lengths.sum() / 2)
    longest = np.argsort(-lengths[usual])[:9]
    return float(np.median(angles[usual][longest]))


def _turned(page: Pixels, outlines: Pixels, angle: float) -> tuple[Pixels, list[Phrase], Pixels]:
    height, width = page.shape
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = turn @ np.transpose([(x, y, 1) for x in (0, width - 1) for y in (0, height - 1)])
    turn[:, 2] -= corners.min(axis=1)
    size = [round(side) + 1 for side in np.ptp(corners, axis=1)]
    upright = cv2.warpAffine(
        page, turn, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    moved = np.clip(outlines @ turn[:, :2].T + turn[:, 2], 0, size).round().astype(int)
    return upright, [Phrase(*x.min(axis=0).tolist(), *x.max(axis=0).tolist()) for x in moved], turn


def _legibility(page: Pixels, boxes: list[Phrase]) -> float:
    widest = sorted(boxes, key=lambda box: box.left - box.right)[:3]
    cuts = (replace(box, right=min(box.right, box.left + box.height * 8)) for box in widest)
    guesses = (_guess(page[x.top : x.bottom, x.left : x.right]) for x in cuts)
    return sum(score**4 for guess in guesses for score in guess.confidences)


def _read(page: Pixels, place: Phrase) -> str:
    """The first crop is wide enough to hold a minus sign that was too faint to count as ink."""
    guess = _guess(_crop(page, place, beside=0.85, border=0.15, stretch=1))
    if re.search(r"\d", guess.text):
        text = believed(guess, _guess(_crop(page, place, beside=0.3, border=0, stretch=1.25)))
        return without_numbers(text) if is_smudged(page, place) else text
    is_legible = np.mean(guess.confidences or [0]) > _LEGIBLE and guess.text.strip("OoIl| ")
    return guess.text.strip() if is_legible else UNCLEAR


def _crop(page: Pixels, place: Phrase, beside: float, border: float, stretch: float) -> Pixels:
    above, left = round(place.height * 0.15) + 1, round(place.height * beside)
    rows = page[max(place.top - above, 0) : place.bottom + above]
    cut = rows[:, max(place.left - left, 0) : place.right + left]
    framed = np.pad(cut, round(place.height * border), constant_values=255)
    return cv2.resize(framed, None, fx=stretch, fy=1)


def _guess(crop: Pixels) -> Guess:
    if not crop.size:
        return Guess("", [])
    engine = _engine()
    engine.return_word_box = True  # Only then does it give a confidence for each character.
    found = engine.recognize_txt([cv2.cvtColor(crop, cv2.COLOR_GRAY2BGR)])
    engine.return_word_box = False
    return Guess(found.txts[0], found.word_results[0].confs if found.txts[0] else [])
