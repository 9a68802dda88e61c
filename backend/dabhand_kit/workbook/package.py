"""A workbook's or a deck's parts, found by their content types and their links."""

import posixpath
from collections.abc import Iterator
from itertools import count
from typing import Any

from dabhand_kit.parts import TYPES, Parts, add_child
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals

Element = Any
"""lxml's stubs make nearly every look-up optional, where the file format does not."""

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK = f"{{{RELATIONSHIPS}}}id"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_OTHER_FORMAT = "is empty, or in another or an older format. Save it as .xlsx or .pptx."
_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'


class Package(Parts):
    _CLOCK_TIMES = ("created", "modified")

    def __init__(self, content: bytes) -> None:
        """Raises `Unreadable`."""
        if not content.startswith(b"PK"):
            is_locked = "EncryptedPackage".encode("utf-16-le") in content
            raise refusals.locked() if is_locked else Unreadable(_OTHER_FORMAT)
        super().__init__(content)
        if not (main := self.linked("", "officeDocument")):
            raise Unreadable(_OTHER_FORMAT)
        self.main = main[0]

    def trees(self, pattern: str) -> Iterator[Element]:
        """Of the parts whose content type ends in `pattern`, such as "chart+xml"."""
        for entry in self.tree(TYPES).iterfind("{*}Override"):
            part = entry.get("PartName").lstrip("/")
            if entry.get("ContentType").endswith(f".{pattern}") and part in self.parts:
                yield self.tree(part)

    @property
    def kind(self) -> str:
        """The main part's content type, which is all that tells a template from a document."""
        return str(self._type_entry().get("ContentType"))

    @kind.setter
    def kind(self, content_type: str) -> None:
        self._type_entry().set("ContentType", content_type)

    def sheets(self, kind: str = "worksheet") -> dict[str, str]:
        """The part of each, by its name."""
        parts = self._links(self.main, kind)
        listed = self.tree(self.main).iterfind("{*}sheets/{*}sheet")
        return {one.get("name"): parts[one.get(LINK)] for one in listed if one.get(LINK) in parts}

    def linked(self, source: str, relationship: str) -> list[str]:
        return list(self._links(source, relationship).values())

    def add(
        self, source: str, relationship: str, content_type: str, tree: Element, part: str = ""
    ) -> str:
        """Add a part, such as a "chart", and give the id by which `source` refers to it."""
        names = (f"xl/{relationship}s/{relationship}{number}.xml" for number in count(1))
        part = part or next(name for name in names if name not in self.parts)
        self.parts[part], self._trees[part] = b"", tree
        add_child(self.tree(TYPES), "Override", PartName=f"/{part}", ContentType=content_type)
        self.parts.setdefault(_links_part(source), _NO_LINKS)
        links = self.tree(_links_part(source))
        taken = {link.get("Id") for link in links}
        id = next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        target = posixpath.relpath(part, posixpath.dirname(source))
        add_child(
            links, "Relationship", Id=id, Type=f"{RELATIONSHIPS}/{relationship}", Target=target
        )
        return id

    def remove(self, source: str, part: str) -> None:
        """If there is such a part."""
        if self.parts.pop(part, None) is None:
            return
        self._trees.pop(part, None)
        name = posixpath.basename(part)
        entries = self.tree(TYPES).findall(f"*[@PartName='/{part}']")
        links = (one for one in self.tree(_links_part(source)) if one.get("Target").endswith(name))
        for entry in [*entries, *links]:
            entry.getparent().remove(entry)

    def _type_entry(self) -> Element:
        types = self.tree(TYPES)
        entry = types.find(f"*[@PartName='/{self.main}']")
        if entry is None:
            usual = types.find(f"*[@Extension='{self.main.rpartition('.')[2]}']")
            if usual is None:
                raise refusals.damaged()
            kind = usual.get("ContentType")
            entry = add_child(types, "Override", PartName=f"/{self.main}", ContentType=kind)
        return entry

    def _links(self, source: str, relationship: str) -> dict[str, str]:
        if _links_part(source) not in self.parts:
            return {}
        folder = "/" + posixpath.dirname(source)
        return {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target")))[1:]
            for link in self.tree(_links_part(source))
            if link.get("Type", "").endswith(f"/{relationship}")
        }


def _links_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")
