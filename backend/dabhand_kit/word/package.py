"""A .docx as a zip of XML parts, which is written back as the same bytes every time."""

import io
import re
import zipfile
import zlib

from lxml import etree

from dabhand_kit.reading.document import Unreadable

Element = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# Word on the web names it document2.xml.
_BODY = re.compile(r"word/document\d*\.xml")
_STYLES = "word/styles.xml"
_CORE = "docProps/core.xml"
_OTHER_STORIES = re.compile(r"word/(header\d*|footer\d*|footnotes|endnotes)\.xml")
_PROPERTIES = "docProps/custom.xml"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_DAMAGED = "is not a Word file, or is damaged. Make it again."


class Package:
    def __init__(self, content: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                self._parts = {name: archive.read(name) for name in archive.namelist()}
        except (zipfile.BadZipFile, zlib.error):
            raise Unreadable(_DAMAGED) from None
        self._trees: dict[str, Element] = {}

    def part(self, name: str) -> Element:
        if name not in self._trees:
            parser = etree.XMLParser(resolve_entities=False)
            try:
                self._trees[name] = etree.fromstring(self._parts[name], parser)
            except (KeyError, etree.XMLSyntaxError):
                raise Unreadable(_DAMAGED) from None
        return self._trees[name]

    @property
    def body(self) -> Element:
        name = min(filter(_BODY.fullmatch, self._parts), default="")
        if (body := self.part(name).find(f"{W}body")) is None:
            raise Unreadable(_DAMAGED)
        return body

    def stories(self) -> list[tuple[str, Element]]:
        """Each part that holds text for the reader, with its name: "", "header", "footnotes"."""
        others = filter(None, map(_OTHER_STORIES.fullmatch, sorted(self._parts)))
        return [("", self.body), *((m[1].rstrip("0123456789"), self.part(m[0])) for m in others)]

    @property
    def styles(self) -> Element | None:
        return self.part(_STYLES) if _STYLES in self._parts else None

    @property
    def title(self) -> str:
        return self.part(_CORE).findtext("{*}title") or "" if _CORE in self._parts else ""

    def style_id(self, name: str) -> str | None:
        """A built-in style's id differs with Word's language, but its name does not."""
        if self.styles is not None:
            for style in self.styles.iter(f"{W}style"):
                if any(n.get(f"{W}val", "").lower() == name for n in style.findall(f"{W}name")):
                    return style.get(f"{W}styleId")
        return None

    def get_property(self, name: str) -> str | None:
        if _PROPERTIES not in self._parts:
            return None
        return self.part(_PROPERTIES).findtext(f"*[@name='{name}']/*")

    def set_property(self, name: str, text: str) -> None:
        """Custom properties outlast a save in Word or LibreOffice."""
        if _PROPERTIES not in self._parts:
            self._add_properties_part()
        properties = self.part(_PROPERTIES)
        for old in properties.findall(f"*[@name='{name}']"):
            properties.remove(old)
        pid = max((int(other.get("pid", "1")) for other in properties), default=1) + 1
        new = _add_child(properties, "property", name=name, pid=str(pid))
        new.set("fmtid", "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}")
        etree.SubElement(new, f"{{{_OFFICE}/docPropsVTypes}}lpwstr").text = text

    def to_bytes(self) -> bytes:
        for name, tree in self._trees.items():
            self._parts[name] = etree.tostring(
                tree, xml_declaration=True, encoding="UTF-8", standalone=True
            )
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, part in self._parts.items():
                # A bare ZipInfo is dated 1980, and not now.
                archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    def _add_properties_part(self) -> None:
        self._parts[_PROPERTIES] = (
            f'<Properties xmlns="{_OFFICE}/custom-properties" xmlns:vt="{_OFFICE}/docPropsVTypes"/>'
        ).encode()
        _add_child(
            self.part("[Content_Types].xml"),
            "Override",
            PartName=f"/{_PROPERTIES}",
            ContentType="application/vnd.openxmlformats-officedocument.custom-properties+xml",
        )
        _add_child(
            self.part("_rels/.rels"),
            "Relationship",
            Id="rIdDabhand",
            Type=f"{_OFFICE}/relationships/custom-properties",
            Target=_PROPERTIES,
        )


def _add_child(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, f"{{{etree.QName(parent).namespace}}}{tag}", attributes)
