"""An Office file's parts, and the links between them."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element = etree._Element

EMU_IN_PIXEL = 9525


class Parts:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.names = dict.fromkeys(archive.namelist())

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def read(self, name: str) -> bytes:
        return self._archive.read(name)

    def xml(self, name: str) -> Element:
        return parse(self.read(name))

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of this kind, such as "theme", that `part` links to. "" is the file itself."""
        return [name for link, name in self._links(part) if link.get("Type", "").endswith(kind)]

    def linked(self, part: str) -> dict[str, str]:
        """By the ids that `part` knows them by."""
        return {link.get("Id", ""): name for link, name in self._links(part)}

    def theme(self, main: str) -> str:
        return next((written(self.xml(name)) for name in self.related(main, "/theme")), "")

    def _links(self, part: str) -> Iterator[tuple[Element, str]]:
        folder, name = posixpath.split(part)
        if (links := posixpath.join(folder, "_rels", f"{name}.rels")) in self:
            for link in self.xml(links).iterfind("{*}Relationship"):
                target = posixpath.join("/", folder, unquote(link.get("Target", "")))
                if (found := posixpath.normpath(target).lstrip("/")) in self:
                    yield link, found


def parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))


def written(element: Element) -> str:
    return etree.tostring(element, encoding="unicode")


def link_id(element: Element) -> str:
    """Its r:id or r:embed, whose namespace differs between Office's two dialects."""
    named = ((str(name), str(value)) for name, value in element.items())
    return next((value for name, value in named if name.endswith(("}id", "}embed"))), "")


def setting(element: Element | None, path: str, name: str = "val") -> str:
    """An attribute of the element at `path`, in any namespace, or "" if either is missing."""
    steps = "/".join(f"{{*}}{step}" for step in path.split("/"))
    found = None if element is None else element.find(steps)
    return "" if found is None else found.get(name, "")
