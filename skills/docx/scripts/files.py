"""Opening and saving Word files, and reading the JSON that a script is given."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import PartFactory
from docx.parts.story import StoryPart
from lxml import etree

from dabhand_kit.outline.parsing import named, read_json
from dabhand_kit.parts import TYPES
from dabhand_kit.reading.formats.kinds import LARGEST_UNPACKED

_STORIES = {
    RELATIONSHIP_TYPE.HEADER: "header",
    RELATIONSHIP_TYPE.FOOTER: "footer",
    RELATIONSHIP_TYPE.FOOTNOTES: "footnotes",
    RELATIONSHIP_TYPE.ENDNOTES: "endnotes",
}

# Otherwise python-docx keeps the notes as bytes.
PartFactory.part_type_for |= dict.fromkeys(
    (CONTENT_TYPE.WML_FOOTNOTES, CONTENT_TYPE.WML_ENDNOTES), StoryPart
)


@dataclass(frozen=True)
class Story:
    """A part that holds text for the reader."""

    name: str
    part: Any


def stories(document: Document) -> Iterator[Story]:
    yield Story("body", document.part)
    for link in document.part.rels.values():
        if link.reltype in _STORIES:
            yield Story(_STORIES[link.reltype], link.target_part)


def open_document(path: str) -> Document:
    """A template (.dotx) opens as a document. Raises `ValueError`."""
    if not Path(path).is_file():
        raise ValueError(f"There is no file '{path}'.")
    content = Path(path).read_bytes()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            f"'{path}' has a password, or is in Word's old format. Save it as .docx, with none."
        )
    try:
        return docx.Document(_as_document(content, path))
    except (zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError, EOFError):
        raise ValueError(
            f"'{path}' is damaged, or is not a plain Word file. In Word, save it as a Word "
            "Document (.docx)."
        ) from None


def save(document: Document, path: str) -> None:
    if not path.lower().endswith(".docx"):
        raise ValueError(f"The new file's name must end in .docx, and '{path}' does not.")
    # In memory first, so that a failure cannot spoil a file that is changed in place.
    document.save(content := io.BytesIO())
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.getvalue())


def given_json(argument: str) -> Any:
    try:
        return read_json(argument)
    except ValueError as error:
        raise ValueError(f"{named(argument)}: {error}") from None


def _as_document(content: bytes, path: str) -> io.BytesIO:
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(copy, "w") as new:
        if sum(entry.file_size for entry in old.infolist()) > LARGEST_UNPACKED:
            raise OSError(f"'{path}' is over 200 MB unpacked. Split it, or compress its pictures.")
        for name in old.namelist():
            part = old.read(name)
            if name == TYPES:
                part = part.replace(b".template.main+xml", b".document.main+xml")
            new.writestr(name, part)
    return copy
