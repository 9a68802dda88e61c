"""Pictures in a form that any browser shows, and no larger than a screen."""

import io
from base64 import b64encode

from PIL import Image, ImageOps

from dabhand_kit.reading.document import Unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "ICO", "AVIF")
_LONGEST_SIDE = 1600
_MOST_SVG_BYTES = 4_000_000


def shrunk(data: bytes) -> tuple[str, bytes] | None:
    """Its media type and content, or None if it is no picture that can be drawn."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as original:
            original.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            is_photo = original.format == "JPEG" or len(data) > 1_000_000
            picture = ImageOps.exif_transpose(original)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    kind = "jpeg" if is_photo and not picture.has_transparency_data else "png"
    picture = picture.convert("RGB" if kind == "jpeg" else "RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.save(content := io.BytesIO(), kind)
    return f"image/{kind}", content.getvalue()


def as_address(data: bytes) -> str | None:
    return _address(*picture) if (picture := shrunk(data)) else None


def of_svg(data: bytes) -> str:
    """In an <img>, a drawing runs no script and fetches nothing."""
    if len(data) > _MOST_SVG_BYTES:
        raise Unreadable("is too large a drawing to preview. Download it to open it.")
    return _address("image/svg+xml", data)


def _address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
