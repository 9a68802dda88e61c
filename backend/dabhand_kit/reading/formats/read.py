"""Telling a file's format by its content, and reading it.

Each format's module is imported when it is needed, since some of their libraries load slowly.
"""

import io
import re
from pathlib import PurePath
from zipfile import ZipFile

from dabhand_kit.reading.document import Document, NotADocument, Unreadable
from dabhand_kit.reading.formats import delimited, mail, markdown, refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.text import decode

LARGEST_UNPACKED = 200 << 20

_MEDIA = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}(?:WEBP|WAVE|AVI )|BM.{4}\0{4}"
    rb"|\0\0\0.ftyp|ID3[\x02-\x04]|OggS\0|fLaC|\x1aE\xdf\xa3|\0\0\x01\0|\0\0\0\x01Bud1|\0\x05\x16\x07"
    rb"|(?:<\?xml[^>]{0,99}>\s{0,9})?<svg\b",
    re.DOTALL,
)
_ARCHIVE = re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar", re.DOTALL)
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,999}%PDF-")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_HTML = re.compile(
    r"\s*+(?:<[?!][^>]*+>\s*+)*?<(?:!doctype html|html|head|body|meta|table|div|h[1-6]|p|ul)\b",
    re.IGNORECASE,
)
_BINARY_ENDINGS = (".docx", ".xlsx", ".pdf", ".ods", ".pptx")
_UNPACK = "Unpack it and add the files"


def read_document(data: bytes, name: str) -> Document:
    """Raises `Unreadable`. The name only decides between kinds of plain text that look alike."""
    lines = Lines()
    try:
        format_ = _read(data, PurePath(name).suffix.lower(), lines)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("is too large to read. Split it into smaller files.") from None
    except Exception as error:
        # On a broken file, the parsers raise anything from KeyError to zlib.error.
        raise refusals.damaged() from error
    if not lines.kept:
        raise Unreadable("has no text in it. Check that it is the right file.")
    return Document(format_, tuple(lines.kept), name)


def _read(data: bytes, ending: str, lines: Lines) -> str:
    if not data:
        raise Unreadable("is empty. Save or download it again.")
    if _MEDIA.match(data):
        raise NotADocument("is a picture, a recording or a system file, and has no text to read.")
    if _ARCHIVE.match(data):
        raise refusals.not_read_yet("an archive", _UNPACK)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        with ZipFile(io.BytesIO(data)) as archive:
            return _read_package(data, archive, lines)
    if data.startswith(_COMPOUND_FILE):
        return _read_compound_file(data, lines)
    if _PDF.match(data):
        from dabhand_kit.reading.formats import pdf

        pdf.read(data, lines)
        return "pdf"
    return _read_text(data, ending, lines)


def _read_package(data: bytes, archive: ZipFile, lines: Lines) -> str:
    # The declared sizes can be trusted: zipfile stops reading a member where it says it ends.
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise refusals.too_large(LARGEST_UNPACKED)
    names = archive.namelist()
    if main := next((x for x in names if re.fullmatch(r"word/document\d*\.xml", x)), None):
        from dabhand_kit.reading.formats import word

        word.read(archive, main, lines)
        return "docx"
    if "xl/workbook.xml" in names:
        from dabhand_kit.reading.formats import xlsx

        xlsx.read(data, archive, lines)
        return "xlsx"
    if "ppt/presentation.xml" in names:
        from dabhand_kit.reading.formats import slides

        slides.read(data, lines)
        return "pptx"
    if "META-INF/manifest.xml" in names and "mimetype" in names:
        return _read_open_document(archive, lines)
    if "xl/workbook.bin" in names:
        from dabhand_kit.reading.formats import workbook

        workbook.read(data, lines)
        return "xlsb"
    raise refusals.not_read_yet("a zip archive", _UNPACK)


def _read_open_document(archive: ZipFile, lines: Lines) -> str:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise refusals.locked()
    if b"spreadsheet" not in archive.read("mimetype"):
        raise refusals.not_read_yet("an OpenDocument text or presentation")
    from dabhand_kit.reading.formats import workbook

    workbook.read_ods(archive, lines)
    return "ods"


def _read_compound_file(data: bytes, lines: Lines) -> str:
    def has_stream(name: str) -> bool:
        return name.encode("utf-16-le") in data

    if has_stream("EncryptedPackage\0"):
        raise refusals.locked()
    if has_stream("__substg1.0_"):
        raise refusals.not_read_yet("an Outlook message", "Save it as .eml or PDF")
    if has_stream("WordDocument\0"):
        raise refusals.not_read_yet("an old Word file (.doc)")
    if has_stream("PowerPoint Document\0"):
        raise refusals.not_read_yet("an old PowerPoint file (.ppt)", "Save it as PDF")
    from dabhand_kit.reading.formats import workbook

    workbook.read(data, lines)
    return "xls"


def _read_text(data: bytes, ending: str, lines: Lines) -> str:
    text = decode(data)
    if text.startswith("{\\rtf"):
        raise refusals.not_read_yet("a Rich Text file")
    if _HTML.match(text) or (ending in (".html", ".htm") and "</" in text):
        from dabhand_kit.reading.formats import html

        html.read(text, lines)
        return "html"
    if mail.is_mail(text):
        mail.read(text.encode() if data[:1] > b"\x7f" else data, lines, read_document)
        return "eml"
    if ending in _BINARY_ENDINGS and len(text.split()) < 2:
        raise refusals.damaged()
    is_prose = ending in (".md", ".markdown") or markdown.has_pipe_table(text)
    if not is_prose and (delimited.is_delimited(text) or ending in (".csv", ".tsv")):
        delimited.read(text, lines)
        return "csv"
    markdown.read(text, lines)
    return "text"
