"""Picture files. One that shows a page is a document, and a photo or a logo is not."""

import io
from collections.abc import Iterator
from contextlib import suppress

from PIL import Image, ImageOps

from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.scans import ocr
from dabhand_kit.reading.formats.scans.paper import is_printed_paper
from dabhand_kit.reading.formats.scans.phrases import UNCLEAR

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SMALL = 160
"""In pixels, of the shorter side. An icon or a banner is not worth starting OCR for."""
_FEWEST_WORDS = 2


def is_small(data: bytes) -> bool:
    with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return min(Image.open(io.BytesIO(data), formats=_FORMATS).size) < _SMALL
    return False


def read(data: bytes, lines: Lines) -> None:
    try:
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Unreadable("is too large a picture. Save a smaller copy.") from None
    count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    is_paper = any(map(is_printed_paper, _pages(picture, min(count, 3))))
    if is_paper and not ocr.is_installed():
        raise Unreadable(f"is a scan. {ocr.HOW_TO_INSTALL}")
    if (is_paper or not is_small(data)) and ocr.is_installed():
        ocr.expect(count)
        for number, page in enumerate(_pages(picture, count), 1):
            ocr.read_page(page, f"page {number}", lines)
    if sum(len(line.text.replace(UNCLEAR, "").split()) for line in lines.kept) < _FEWEST_WORDS:
        raise NotADocument("is a picture, and has no text to read.")


def _pages(picture: Image.Image, count: int) -> Iterator[Image.Image]:
    for index in range(count):
        picture.seek(index)
        picture.draft("L", (ocr.LONGEST_SIDE * 2 // 3,) * 2)
        page = _grey(ImageOps.exif_transpose(picture))
        # A fax has half as many dots down the page as across it.
        across, down = map(float, picture.info.get("dpi", (1, 1)))
        if down and 1.5 < across / down < 2.5:
            page = page.resize((page.width, round(page.height * across / down)))
        page.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
        yield page


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    if not picture.has_transparency_data:
        return picture.convert("L")
    layers, page = picture.convert("RGBA"), Image.new("L", picture.size, "white")
    page.paste(layers.convert("L"), mask=layers.getchannel("A"))
    return page
