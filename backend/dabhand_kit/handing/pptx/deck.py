"""A deck's slides, and the parts that hang from them."""

from dabhand_kit.workbook.package import LINK, RELATIONSHIPS, Element, Package

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"


class Deck(Package):
    def slides(self) -> list[str]:
        parts = self._links(self.main, "slide")
        listed = self.tree(self.main).iterfind(f"{P}sldIdLst/{P}sldId")
        return [parts[one.get(LINK)] for one in listed if one.get(LINK) in parts]

    def chart_in(self, slide: str, frame: Element) -> Element | None:
        return self._held(slide, frame.find(f"{A}graphic/*/{{*}}chart"), LINK, "chart")

    def diagram_in(self, slide: str, frame: Element) -> Element | None:
        link = frame.find(f"{A}graphic/*/{{*}}relIds")
        return self._held(slide, link, f"{{{RELATIONSHIPS}}}dm", "diagramData")

    def _held(self, slide: str, link: Element | None, attribute: str, kind: str) -> Element | None:
        part = None if link is None else self._links(slide, kind).get(link.get(attribute))
        return self.tree(part) if part in self.parts else None
