"""Printing a long document a few thousand cells at a time, so that it fits in a sandbox."""

import io
from collections.abc import Iterable, Sequence

from pypdf import PdfWriter

from house_style import HouseStyle, Part
from typesetting.press import MOST_CELLS, Press

MOST_IN_ALL = 100_000


def print_parts(parts: Iterable[Part], style: HouseStyle, press: Press) -> PdfWriter:
    first, *others = _volumes(list(parts))
    content = press.print(style.pages(first, 1), apart=bool(others))
    pdf = PdfWriter(clone_from=io.BytesIO(content))
    for volume in others:
        pdf.append(io.BytesIO(press.print(style.pages(volume, len(pdf.pages) + 1), apart=True)))
    return pdf


def _volumes(parts: Sequence[Part]) -> list[list[Part]]:
    if not parts:
        raise ValueError("There is nothing to put in the PDF. Give it some text.")
    if (total := sum(part.cells for part in parts)) > MOST_IN_ALL:
        raise ValueError(
            f"It has {total:,} cells and paragraphs, and a PDF takes {MOST_IN_ALL:,} at most. "
            "Split it, or make a workbook."
        )
    volumes: list[list[Part]] = [[]]
    weight = 0
    for part in parts:
        # The slack lets a long table start on the page that has its heading.
        if weight + part.weight > MOST_CELLS * 1.25 and volumes[-1]:
            volumes.append([])
            weight = 0
        volumes[-1].append(part)
        weight += part.weight
    return volumes
