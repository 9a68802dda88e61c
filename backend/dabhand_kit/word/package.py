"""A .docx: its body, its other stories, its styles and its custom properties."""

import re

from lxml import etree

from dabhand_kit.parts import TYPES, Parts, add_child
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


class Package(Parts):
    @property
    def body(self) -> Element:
        name = min(filter(_BODY.fullmatch, self.parts), default="")
        body: Element | None = self.tree(name).find(f"{W}body")
        if body is None:
            raise self._damaged()
        return body

    def stories(self) -> list[tuple[str, Element]]:
        """Each part that holds text for the reader, with its name: "", "header", "footnotes"."""
        others = filter(None, map(_OTHER_STORIES.fullmatch, sorted(self.parts)))
        return [("", self.body), *((m[1].rstrip("0123456789"), self.tree(m[0])) for m in others)]

    @property
    def styles(self) -> Element | None:
        return self.tree(_STYLES) if _STYLES in self.parts else None

    @property
    def title(self) -> str:
        return self.tree(_CORE).findtext("{*}title") or "" if _CORE in self.parts else ""

    def style_id(self, name: str) -> str | None:
        """A built-in style's id differs with Word's language, but its name does not."""
        if self.styles is not None:
            for style in self.styles.iter(f"{W}style"):
                if any(n.get(f"{W}val", "").lower() == name for n in style.findall(f"{W}name")):
                    return style.get(f"{W}styleId")
        return None

    def get_property(self, name: str) -> str | None:
        if _PROPERTIES not in self.parts:
            return None
        properties: Element = self.tree(_PROPERTIES)
        return properties.findtext(f"*[@name='{name}']/*")

    def set_property(self, name: str, text: str) -> None:
        """Custom properties outlast a save in Word or LibreOffice."""
        if _PROPERTIES not in self.parts:
            self._add_properties_part()
        properties = self.tree(_PROPERTIES)
        for old in properties.findall(f"*[@name='{name}']"):
            properties.remove(old)
        pid = max((int(other.get("pid", "1")) for other in properties), default=1) + 1
        new = add_child(properties, "property", name=name, pid=str(pid))
        new.set("fmtid", "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}")
        etree.SubElement(new, f"{{{_OFFICE}/docPropsVTypes}}lpwstr").text = text

    def _damaged(self) -> Unreadable:
        return Unreadable("is not a Word file, or is damaged. Make it again.")

    def _add_properties_part(self) -> None:
        self.parts[_PROPERTIES] = (
            f'<Properties xmlns="{_OFFICE}/custom-properties" xmlns:vt="{_OFFICE}/docPropsVTypes"/>'
        ).encode()
        add_child(
            self.tree(TYPES),
            "Override",
            PartName=f"/{_PROPERTIES}",
            ContentType="application/vnd.openxmlformats-officedocument.custom-properties+xml",
        )
        add_child(
            self.tree("_rels/.rels"),
            "Relationship",
            Id="rIdDabhand",
            Type=f"{_OFFICE}/relationships/custom-properties",
            Target=_PROPERTIES,
        )
