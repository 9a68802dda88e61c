"""Reading a file of any format.

Each format's module is imported when it is needed, since some of their libraries load slowly.
"""

import io
import re
from importlib import import_module
from pathlib import PurePath
from zipfile import ZipFile

from dabhand_kit.reading.document import Document, Unreadable
from dabhand_kit.reading.formats import delimited, json_values, mail, markdown, refusals
from dabhand_kit.reading.formats.kinds import LARGEST_UNPACKED as LARGEST_UNPACKED
from dabhand_kit.reading.formats.kinds import PACKAGES, Kind, kind_of, parsing
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.members import members_of
from dabhand_kit.reading.formats.text import decode

_READERS: dict[Kind, str] = {
    "docx": "word",
    "doc": "doc.reader",
    "odt": "odt",
    "rtf": "rtf.reader",
    "xlsx": "xlsx",
    "xlsb": "workbook",
    "xls": "xls",
    "ods": "ods",
    "pptx": "slides",
    "pdf": "pdf",
    "picture": "scans.pictures",
}
"""Modules that each have `read(data, lines)`."""
_HTML = re.compile(
    r"\s*+(?:<[?!][^>]*+>\s*+)*?<(?:!doctype html|html|head|body|meta|table|div|h[1-6]|p|ul)\b",
    re.IGNORECASE,
)
_PASTED = re.compile(r"(?:word/media|ppt/media|Pictures)/.*\.(?:png|jpe?g|tiff?)$", re.IGNORECASE)
_BINARY_ENDINGS = (".docx", ".xlsx", ".pdf", ".ods", ".odt", ".pptx", ".doc", ".msg", ".zip")


def read_document(data: bytes, name: str, *, ocr: bool = True) -> Document:
    """Raises `Unreadable`. The name only decides between kinds of plain text that look alike."""
    lines = Lines(wants_ocr=ocr)
    with parsing():
        format_ = _read(data, PurePath(name).suffix.lower(), lines)
    if not lines.kept:
        raise Unreadable("has no text in it. Check that it is the right file.")
    return Document(format_, tuple(lines.kept), name, unread=tuple(lines.unread))


def _read(data: bytes, ending: str, lines: Lines) -> str:
    kind = kind_of(data)
    # The declared sizes can be trusted: zipfile stops reading a member where it says it ends.
    parts = ZipFile(io.BytesIO(data)).infolist() if kind in PACKAGES else []
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise refusals.too_large(LARGEST_UNPACKED)
    if kind == "text":
        return _read_text(decode(data), ending, lines)
    if kind == "zip":
        for path, content in members_of(data).items():
            lines.add_file("file", path, content, read_document)
    elif kind in ("eml", "msg"):
        mail.read(data, lines, read_document)
    else:
        import_module(f"{__package__}.{_READERS[kind]}").read(data, lines)
    if not lines.kept:  # It may be a scan that was pasted into a document.
        for part in filter(lambda part: _PASTED.match(part.filename), parts):
            picture = ZipFile(io.BytesIO(data)).read(part)
            lines.add_file("picture", PurePath(part.filename).name, picture, read_document)
    return kind


def _read_text(text: str, ending: str, lines: Lines) -> str:
    if _HTML.match(text) or (ending in (".html", ".htm") and "</" in text):
        from dabhand_kit.reading.formats import html

        html.read(text, lines)
        return "html"
    if values := json_values.parse(text):
        json_values.read(values, lines)
        return "json"
    if ending in _BINARY_ENDINGS and len(text.split()) < 2:
        raise refusals.damaged()
    is_prose = ending in (".md", ".markdown") or markdown.has_pipe_table(text)
    if not is_prose and (delimited.is_delimited(text) or ending in (".csv", ".tsv")):
        delimited.read(text, lines)
        return "csv"
    markdown.read(text, lines)
    return "text"
