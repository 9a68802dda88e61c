"""The words that are printed on a PDF's pages, and where: in points from the top left, as seen."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import pdfplumber
from pdfplumber.utils.clustering import cluster_objects
from pdfplumber.utils.text import extract_words
from pypdf import PdfWriter

import command
from dabhand_kit.reading.formats.direction import as_read
from layers import as_seen, size_of

_BLANK = re.compile(r"[_…]+|\.{3,}")
_GAP = 0.7
"""In heights of the type. A wider one parts two labels."""


@dataclass(frozen=True)
class Label:
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Printed:
    def __init__(self, pdf: PdfWriter) -> None:
        self._pdf = pdf
        self._read = pdfplumber.open(io.BytesIO(command.bytes_of(pdf)))
        self.on = cache(self._labels)

    def _labels(self, number: int) -> list[Label]:
        """Lines, parted at wide gaps and at blanks to fill in."""
        page, own = self._read.pages[number], self._pdf.pages[number]
        whole = self.seen(number, [*map(float, own.mediabox)])
        across, down = whole.left - page.bbox[0], whole.top - page.bbox[1]
        blanks = {
            id(char)
            for found in _BLANK.finditer("".join(char["text"][:1] or " " for char in page.chars))
            for char in page.chars[found.start() : found.end()]
        }
        level = [char for char in page.chars if id(char) not in blanks and _is_level(char)]
        words = extract_words(level, x_tolerance_ratio=0.15)
        labels: list[Label] = []
        for line in cluster_objects(words, "bottom", 3):
            for n, word in enumerate(sorted(line, key=lambda word: word["x0"])):
                text, left = word["text"], word["x0"] + across
                if n and left - labels[-1].right < word["height"] * _GAP:
                    before = labels.pop()
                    text, left = f"{before.text} {text}", before.left
                labels.append(
                    Label(
                        text, left, word["top"] + down, word["x1"] + across, word["bottom"] + down
                    )
                )
        return [replace(label, text=as_read(label.text)) for label in labels]

    def seen(self, number: int, box: Sequence[float]) -> Label:
        """Where a box in the page's own coordinates is."""
        page = self._pdf.pages[number]
        xs, ys = zip(*(as_seen(page).apply_on([x, y]) for x, y in (box[:2], box[2:])), strict=True)
        height = size_of(page)[1]
        return Label("", min(xs), height - max(ys), max(xs), height - min(ys))

    def beside(self, number: int, box: Sequence[float], *, after: bool) -> str:
        """The label of a field: before it or above it, or `after` it for a tick box."""
        field = self.seen(number, box)

        def distance(label: Label) -> float:
            if label.top < field.bottom and label.bottom > field.top + 1:
                is_after = label.left > field.left
                gap = max(label.left - field.right if is_after else field.left - label.right, 0)
                return gap / 6 if is_after == after else gap + 15
            is_over = (
                label.left < field.right and label.right > field.left and label.top < field.top
            )
            return (field.top - label.bottom) * 2 + 8 if is_over else 999

        nearest = min(self.on(number), key=distance, default=None)
        return nearest.text[:120] if nearest and distance(nearest) < 60 else ""


def _is_level(char: dict[str, Any]) -> bool:
    """A watermark is no label."""
    across, up, *_ = char["matrix"]
    return bool(abs(up) <= abs(across) / 10)
