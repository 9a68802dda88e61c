"""Laying one page over or under another, each as a viewer shows it: cropped and turned."""

from dataclasses import replace

from pdfminer.utils import apply_matrix_rect
from pypdf import PageObject, Transformation

from dabhand_kit.pdf.marks import marks_on, put_marks


def size_of(page: PageObject) -> tuple[float, float]:
    width, height = abs(page.cropbox.width), abs(page.cropbox.height)
    return (height, width) if page.rotation % 180 else (width, height)


def as_seen(page: PageObject) -> Transformation:
    """From the page's own coordinates to those of a plain page that looks the same."""
    left, bottom, right, top = map(float, page.cropbox)
    width, height = size_of(page)
    centred = Transformation().translate(-(left + right) / 2, -(bottom + top) / 2)
    return centred.rotate(-page.rotation).translate(width / 2, height / 2)


def lay(layer: PageObject, page: PageObject, *, over: bool) -> None:
    """The layer is stretched to the page's size."""
    (width, height), (own_width, own_height) = size_of(page), size_of(layer)
    left, bottom, right, top = map(float, page.cropbox)
    placed = (
        as_seen(layer)
        .scale(width / own_width, height / own_height)
        .translate(-width / 2, -height / 2)
        .rotate(page.rotation)
        .translate((left + right) / 2, (bottom + top) / 2)
    )
    page.merge_transformed_page(layer, placed, over=over)
    page.compress_content_streams()
    moved = [
        replace(mark, boxes=tuple(apply_matrix_rect(placed.ctm, box) for box in mark.boxes))
        for mark in marks_on(layer)
    ]
    put_marks(page, [*marks_on(page), *moved])
