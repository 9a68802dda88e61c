"""A .docx: its body, its other stories, its styles and its custom properties."""

import re

from lxml import etree

from dabhand_kit.parts import Parts
from dabhand_kit.reading.document import Unreadable

Element = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# Word on the web names it document2.xml.
_BODY = re.compile(r"word/document\d*\.xml")
_STYLES = "word/styles.xml"
_CORE = "docProps/core.xml"
_OTHER_STORIES = re.compile(r"word/(header\d*|footer\d*|footnotes|endnotes|comments)\.xml")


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

    def _damaged(self) -> Unreadable:
        return Unreadable("is not a Word file, or is damaged. Make it again.")
