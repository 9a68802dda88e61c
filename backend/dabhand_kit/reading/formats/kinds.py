"""Telling a file's format by its content."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal
from zipfile import ZipFile

from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats import refusals

Kind = Literal[
    "docx", "doc", "odt", "rtf", "xlsx", "xlsb", "xls", "ods", "pptx", "pdf", "picture",
    "eml", "msg", "zip", "text",
]  # fmt: skip

LARGEST_UNPACKED = 200 << 20
PACKAGES: tuple[Kind, ...] = ("docx", "odt", "xlsx", "xlsb", "ods", "pptx")
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
WORD_BODY = re.compile(r"word/document\d*\.xml")

_GLANCE = 200_000
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}", re.DOTALL
)
_MEDIA = re.compile(
    rb"RIFF.{4}(?:WAVE|AVI )|\0\0\0.ftyp|ID3[\x02-\x04]|OggS\0|fLaC|\x1aE\xdf\xa3|\0\0\x01\0"
    rb"|\0\0\0\x01Bud1|\0\x05\x16\x07|(?:<\?xml[^>]{0,99}>\s{0,9})?<svg\b",
    re.DOTALL,
)
_ARCHIVE = re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar", re.DOTALL)
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,999}%PDF-")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,999}\{\\rtf")
_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t]++\S.*\n)*+)++[ \t]*\n")
_TECHNICAL = {"mime-version", "message-id", "received", "content-type"}
_EVERYDAY = {"from", "to", "cc", "date", "subject"}
_PARTS: dict[str, Kind] = {
    "xl/workbook.xml": "xlsx",
    "xl/workbook.bin": "xlsb",
    "ppt/presentation.xml": "pptx",
}
_STREAMS: dict[str, Kind] = {
    "worddocument": "doc",
    "workbook": "xls",
    "book": "xls",
    "__properties_version1.0": "msg",
}


@contextmanager
def parsing() -> Iterator[None]:
    """On a broken file, the parsers raise anything from KeyError to zlib.error."""
    try:
        yield
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("is too large to read. Split it into smaller files.") from None
    except Exception as error:
        raise refusals.damaged() from error


def kind_of(data: bytes) -> Kind:
    """Raises `Unreadable`. "text" is whatever else there is."""
    if not data:
        raise Unreadable("is empty. Save or download it again.")
    refusals.raise_if_stand_in(data)
    if _PICTURE.match(data):
        return "picture"
    if _MEDIA.match(data):
        raise NotADocument("is a picture, a recording or a system file, and has no text to read.")
    if _ARCHIVE.match(data):
        raise refusals.not_read_yet("an archive other than a zip", "Unpack it and add the files")
    with parsing():
        if data.startswith((b"PK\3\4", b"PK\5\6")):
            return _of_package(ZipFile(io.BytesIO(data)))
        if data.startswith(COMPOUND_FILE):
            return _of_compound_file(data)
    if _PDF.match(data):
        return "pdf"
    if _RTF.match(data):
        return "rtf"
    return "eml" if _is_mail(data) else "text"


def _of_package(archive: ZipFile) -> Kind:
    names = archive.namelist()
    if any(map(WORD_BODY.fullmatch, names)):
        return "docx"
    if part := next((name for name in _PARTS if name in names), None):
        return _PARTS[part]
    if "META-INF/manifest.xml" in names and "mimetype" in names:
        return _of_open_document(archive)
    return "zip"


def _of_open_document(archive: ZipFile) -> Kind:
    if b"encryption-data" in archive.open("META-INF/manifest.xml").read(_GLANCE):
        raise refusals.locked()
    media_type = archive.open("mimetype").read(_GLANCE)
    if b"spreadsheet" in media_type:
        return "ods"
    if b"opendocument.text" in media_type:
        return "odt"
    raise refusals.not_read_yet("an OpenDocument presentation or drawing", "Save it as PDF")


def _of_compound_file(data: bytes) -> Kind:
    """Only the top level counts: a document may have a workbook or a message inside it."""
    from dabhand_kit.reading.formats.compound import CompoundFile

    try:
        streams = {name.lower() for name in CompoundFile(data).names()}
    except OSError:
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise (refusals.locked() if is_locked else refusals.damaged()) from None
    if "encryptedpackage" in streams:
        raise refusals.locked()
    if "powerpoint document" in streams:
        raise refusals.not_read_yet("an old PowerPoint file (.ppt)", "Save it as .pptx or PDF")
    if stream := next((name for name in _STREAMS if name in streams), None):
        return _STREAMS[stream]
    raise refusals.unknown() if streams else refusals.damaged()


def _is_mail(data: bytes) -> bool:
    """Lines of "Label: value" look like headers too, and must not be dropped as such."""
    # Headers are ASCII, which is what remains of UTF-16 without its mark and its zeros.
    start = data[:_GLANCE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1")
    headers = _HEADERS.match(re.sub(r"\r\n?", "\n", start))
    names = set(re.findall(r"^([\w-]+):", headers[0].lower(), re.MULTILINE)) if headers else set()
    return bool(names & _TECHNICAL) or {"from", "subject"} <= names <= _EVERYDAY
