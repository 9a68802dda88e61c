"""The job that tells a file's format by its content, and makes its preview."""

import io
import re
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.previews import lines, mail, pictures, plain_grids, text, word
from dabhand_kit.previews.parts import Parts
from dabhand_kit.previews.wish import Wish
from dabhand_kit.previews.workbook import grid
from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats import json_values, refusals
from dabhand_kit.reading.formats.kinds import Kind, kind_of, parsing
from dabhand_kit.reading.formats.members import members_of
from dabhand_kit.reading.formats.read import LARGEST_UNPACKED, read_document
from dabhand_kit.reading.formats.text import decode

_SVG = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b")
_NEVER_TEXT = (".docx", ".xlsx", ".pptx", ".pdf", ".ods", ".png", ".jpg", ".jpeg")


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
    with parsing():
        if picture := pictures.as_address(data):
            return {"kind": "picture", "data": picture}
        match kind := _kind(data):
            case "docx" | "xlsx" | "pptx":
                return _of_package(data, kind, wish)
            case "xls" | "xlsb" | "ods":
                return plain_grids.of_other_workbook(data, wish)
            case "doc" | "odt" | "rtf":
                return _of_lines(data, name, wish)
            case "eml" | "msg":
                return text.preview("html", mail.as_html(data), wish)
            case "zip":
                return text.preview("html", lines.listing(members_of(data)), wish)
        return _of_text(data, name, wish)


def _kind(data: bytes) -> Kind:
    try:
        return kind_of(data)
    except NotADocument:
        return "text"  # A drawing may be SVG.


def _of_package(data: bytes, kind: Kind, wish: Wish) -> dict[str, Any]:
    archive = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise refusals.too_large(LARGEST_UNPACKED)
    parts = Parts(archive)
    main = parts.related("", "officeDocument")[0]
    if kind == "docx":
        return word.preview(parts, main, wish)
    if kind == "xlsx":
        return grid.preview(data, parts, main, wish)
    parts.xml(main)
    return {"kind": "slides"}


def _of_lines(data: bytes, name: str, wish: Wish) -> dict[str, Any]:
    return text.preview("html", lines.as_html(read_document(data, name).lines), wish)


def _of_text(data: bytes, name: str, wish: Wish) -> dict[str, Any]:
    if (ending := PurePath(name).suffix.lower()) in _NEVER_TEXT:
        raise refusals.damaged()
    try:
        content = decode(data)
    except Unreadable:
        raise Unreadable("is a kind of file that has no preview. Download it to open it.") from None
    if _SVG.match(content):
        return {"kind": "picture", "data": pictures.of_svg(data)}
    if ending == ".eml":
        return text.preview("html", mail.as_html(data), wish)
    # A passage of JSON is a row of a table, which cannot be found in the file's own text.
    if wish.passage and json_values.parse(content):
        return _of_lines(data, name, wish)
    return plain_grids.of_delimited(content, ending, wish) or text.preview(
        text.kind_of(content, ending), content, wish
    )
