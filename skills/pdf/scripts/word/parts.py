"""A Word file's parts, and their XML. Namespaces are ignored, as Strict has its own."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from zipfile import BadZipFile, ZipFile

from lxml import etree

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.read import LARGEST_UNPACKED, read_document

Element = etree._Element

# What a reader does not see: deleted text, and the second copy that is kept for older programs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"}


@dataclass(frozen=True)
class Part:
    archive: ZipFile
    name: str

    @property
    def content(self) -> bytes:
        try:
            return self.archive.read(self.name)
        except (KeyError, BadZipFile, zlib.error):
            raise refusals.damaged() from None

    @cached_property
    def root(self) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.content, parser)
        except etree.XMLSyntaxError:
            raise refusals.damaged() from None

    @cached_property
    def _links(self) -> dict[str, Element]:
        folder, file = posixpath.split(self.name)
        name = posixpath.join(folder, "_rels", f"{file}.rels")
        links = Part(self.archive, name).root if name in self.archive.namelist() else ()
        return {link.get("Id", ""): link for link in links}

    def address(self, link: str) -> str:
        return self._links[link].get("Target", "") if link in self._links else ""

    def linked(self, link: str) -> "Part | None":
        path = posixpath.join("/", posixpath.dirname(self.name), self.address(link))
        name = posixpath.normpath(path).lstrip("/")
        return Part(self.archive, name) if name in self.archive.namelist() else None

    def related(self, kind: str) -> "Part | None":
        ids = (id for id, link in self._links.items() if link.get("Type", "").endswith(f"/{kind}"))
        return self.linked(next(ids, ""))


def main_part(content: bytes) -> Part:
    """Raises `Unreadable`."""
    try:
        archive = ZipFile(io.BytesIO(content))
    except BadZipFile:
        read_document(content, "file.docx")  # It knows a locked, an old or an empty file.
    else:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise refusals.too_large(LARGEST_UNPACKED)
        main = Part(archive, "").related("officeDocument")
        if main and child(main.root, "body") is not None:
            return main
    raise Unreadable("is not a Word file, whatever its name says. Save it as .docx.")


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


def attribute(element: Element | None, name: str = "val") -> str:
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), "")


def outermost(parent: Element, *names: str) -> Iterator[Element]:
    """Through whatever wraps them: content controls, insertions, smart tags."""
    for element in parent:
        if tag(element) in names:
            yield element
        elif tag(element) not in _UNSEEN:
            yield from outermost(element, *names)
