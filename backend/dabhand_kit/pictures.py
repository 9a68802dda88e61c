"""The job that makes a picture, or a page of a PDF, fit to send to a model."""

import io
from typing import Any

import pypdfium2
from PIL import Image, ImageOps

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.reading.document import Unreadable

_LONGEST_SIDE = 1568
"""Providers scale anything larger down themselves."""
_MOST_PNG_BYTES = 500_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_HEIC = (b"ftyphei", b"ftyphev", b"ftypmif1")


@job
def scale(page: int) -> str:
    """Gives the media type. What a camera recorded, such as where it was, is left behind."""
    with INPUT.open("rb") as file:
        start = file.read(1024)
    is_pdf = b"%PDF-" in start
    try:
        picture = _on_white(_pdf_page(page) if is_pdf else _picture(page))
    except Image.DecompressionBombError:
        raise Unreadable("is too large a picture. Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, pypdfium2.PdfiumError):
        if start[4:].startswith(_HEIC):
            raise Unreadable("is an HEIC photo, which cannot be opened. Save it as JPEG.") from None
        raise Unreadable(
            "is damaged, locked, or not a picture. Save it as PNG, JPEG or PDF."
        ) from None
    # Charts and screenshots stay sharp as PNG. A photo would be ten times the size.
    picture.save(png := io.BytesIO(), "PNG", compress_level=3)
    if png.tell() <= _MOST_PNG_BYTES:
        OUTPUT.write_bytes(png.getvalue())
        return "image/png"
    picture.save(OUTPUT, "JPEG", quality=85)
    return "image/jpeg"


def _picture(page: int) -> Image.Image:
    picture: Image.Image = Image.open(INPUT, formats=_FORMATS)
    if page > 1:
        _require_page(page, getattr(picture, "n_frames", 1))
        picture.seek(page - 1)
    picture.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.mode not in ("RGB", "RGBA", "L") or picture.has_transparency_data:
        picture = picture.convert("L" if picture.mode == "1" else "RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return ImageOps.exif_transpose(picture)


def _pdf_page(page: int) -> Image.Image:
    document: Any = pypdfium2.PdfDocument(INPUT)  # type: ignore[no-untyped-call]
    document.init_forms()
    _require_page(page, len(document))
    sheet = document[page - 1]
    drawn: Image.Image = sheet.render(scale=(_LONGEST_SIDE - 1) / max(sheet.get_size())).to_pil()
    return drawn


def _require_page(page: int, pages: int) -> None:
    if page > pages:
        raise Unreadable(f"has no page {page}. Its last is page {pages}.")


def _on_white(picture: Image.Image) -> Image.Image:
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return flat
