"""The job that tells a file's format by its content, and makes its preview."""

import io
import re
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.previews import mail, pictures, plain_grids, text, word
from dabhand_kit.previews.parts import Parts
from dabhand_kit.previews.wish import Wish
from dabhand_kit.previews.workbook import grid
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.mail import is_mail
from dabhand_kit.reading.formats.read import LARGEST_UNPACKED
from dabhand_kit.reading.formats.text import decode

_ZIP, _COMPOUND_FILE = (b"PK\3\4", b"PK\5\6"), b"\xd0\xcf\x11\xe0"
_SVG = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b")
_NEVER_TEXT = (".docx", ".xlsx", ".pptx", ".pdf", ".ods", ".png", ".jpg", ".jpeg")
_OLD_FORMATS = {
    "WordDocument": ("an old Word file (.doc)", ".docx"),
    "PowerPoint Document": ("an old PowerPoint file (.ppt)", ".pptx"),
    "__substg1.0_": ("an Outlook message", ".eml"),
}


@job
def preview(name: str, **wish: Any) -> dict[str, Any]:
    shown = preview_of(INPUT.read_bytes(), name, Wish(**wish))
    if shown["kind"] == "word":
        OUTPUT.write_bytes(shown.pop("content"))
    return shown


def preview_of(data: bytes, name: str, wish: Wish) -> dict[str, Any]:
    """Raises `Unreadable`."""
    if not data:
        raise Unreadable("is empty.")
    try:
        if data.startswith(_ZIP):
            return _of_package(data, wish)
        if data.startswith(_COMPOUND_FILE):
            return _of_compound_file(data, wish)
        if picture := pictures.as_address(data):
            return {"kind": "picture", "data": picture}
        return _of_text(data, PurePath(name).suffix.lower(), wish)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("is too large to preview. Download it to open it.") from None
    except Exception as error:
        # On a broken file, the parsers raise anything from KeyError to zlib.error.
        raise refusals.damaged() from error


def _of_package(data: bytes, wish: Wish) -> dict[str, Any]:
    archive = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise refusals.too_large(LARGEST_UNPACKED)
    parts = Parts(archive)
    if "META-INF/manifest.xml" in parts and "mimetype" in parts:
        if b"encryption-data" in parts.read("META-INF/manifest.xml"):
            raise refusals.locked()
        if b"spreadsheet" in parts.read("mimetype"):
            return plain_grids.of_other_workbook(data, wish)
        raise _no_preview("an OpenDocument text or presentation", "PDF")
    main = next(iter(parts.related("", "officeDocument")), "")
    if main.startswith("word/"):
        return word.preview(parts, main, wish)
    if main.startswith("ppt/"):
        parts.xml(main)
        return {"kind": "slides"}
    if main.endswith(".bin"):
        return plain_grids.of_other_workbook(data, wish)
    if main.startswith("xl/"):
        return grid.preview(data, parts, main, wish)
    raise _no_preview("a zip archive")


def _of_compound_file(data: bytes, wish: Wish) -> dict[str, Any]:
    if "EncryptedPackage\0".encode("utf-16-le") in data:
        raise refusals.locked()
    for stream, (kind, newer) in _OLD_FORMATS.items():
        if stream.encode("utf-16-le") in data:
            raise _no_preview(kind, newer)
    return plain_grids.of_other_workbook(data, wish)


def _of_text(data: bytes, ending: str, wish: Wish) -> dict[str, Any]:
    if ending in _NEVER_TEXT:
        raise refusals.damaged()
    try:
        content = decode(data)
    except Unreadable:
        raise _no_preview("a kind of file") from None
    if content.startswith("{\\rtf"):
        raise _no_preview("a Rich Text file", ".docx")
    if _SVG.match(content):
        return {"kind": "picture", "data": pictures.of_svg(data)}
    if ending == ".eml" or is_mail(content):
        return text.preview("html", mail.as_html(data), wish)
    return plain_grids.of_delimited(content, ending, wish) or text.preview(
        text.kind_of(content, ending), content, wish
    )


def _no_preview(kind: str, newer: str = "") -> Unreadable:
    remedy = f", or save it as {newer}" if newer else ""
    return Unreadable(f"is {kind} that has no preview. Download it to open it{remedy}.")
