"""A deck that is being made or changed, and the order of its slides."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pptx
from pptx.parts.chart import ChartPart
from pptx.parts.slide import BaseSlidePart
from pptx.shapes.group import GroupShape

from dabhand_kit.parts import add_child
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.workbook.package import LINK, Package
from settling import settle

Slide = Any
Shape = Any
"""python-pptx has many classes of each, and types few of their members."""

_OFFICE = "application/vnd.openxmlformats-officedocument.presentationml"
_KINDS = {
    ".pptx": f"{_OFFICE}.presentation.main+xml",
    ".potx": f"{_OFFICE}.template.main+xml",
    ".ppsx": f"{_OFFICE}.slideshow.main+xml",
    ".pptm": "application/vnd.ms-powerpoint.presentation.macroEnabled.main+xml",
    ".potm": "application/vnd.ms-powerpoint.template.macroEnabled.main+xml",
}


class Deck:
    def __init__(self, content: bytes) -> None:
        """Raises `Unreadable`."""
        package = Package(content)
        if package.kind not in _KINDS.values():
            raise Unreadable("is not a .pptx or .potx file. Save it as .pptx.")
        package.kind = _KINDS[".pptx"]  # python-pptx refuses a template.
        try:
            self.file: Any = pptx.Presentation(io.BytesIO(package.to_bytes()))
            self.named = {str(number): s for number, s in enumerate(self.file.slides, 1)}
            """Slides by the numbers that they had at first, and by names given since."""
        except (KeyError, ValueError, SyntaxError):
            raise refusals.damaged() from None
        self.latest_after: dict[str, Slide] = {}
        """So that slides which are added after the same one stand in the order given."""
        footers = (
            s
            for slide in self.file.slides
            for s in slide.placeholders
            if s.element.ph.get("type") == "ftr"
        )
        self.footer: str = next((shape.text for shape in footers), "")
        self.notes: list[str] = []
        self.overflowing: list[tuple[Slide, str]] = []

    def slide(self, name: int | str) -> Slide:
        if str(name) not in self.named:
            raise ValueError(f"There is no slide {name}. There are: {', '.join(self.named)}.")
        return self.named[str(name)]

    def shape(self, slide: int | str, name: int | str | None, kind: str = "") -> Shape:
        """By its number or name. Neither is needed for a slide's only table, chart or picture."""
        page = self.slide(slide)
        shapes = [s for s in shapes_of(page) if not kind or kind_of(s) == kind]
        found = [s for s in shapes if name is None or str(name) in (str(s.shape_id), s.name)]
        if name == "title" and page.shapes.title is not None:
            return page.shapes.title
        if len(found) != 1:
            choices = ", ".join(f"{shape.shape_id} ({shape.name})" for shape in shapes)
            raise ValueError(
                f"`shape` must be one of: {choices}."
                if shapes
                else f"Slide {slide} has no {kind or 'shape'}."
            )
        return found[0]

    def place(self, slide: Slide, after: Slide | None) -> None:
        """It joins the section of the slide before it. With none, it goes first."""
        entry = self._unlist(slide)
        if after is None:
            self.file.slides._sldIdLst.insert(0, entry)
        else:
            self.entry(after).addnext(entry)
        for section in self.file.element.iterfind(".//{*}section/{*}sldIdLst"):
            ids = [listed.get("id") for listed in section]
            if after is None or str(after.slide_id) in ids:
                place = ids.index(str(after.slide_id)) + 1 if after else 0
                section.insert(place, add_child(section, "sldId", id=entry.get("id")))
                break

    def delete(self, slide: Slide) -> None:
        """A link to it would keep its content in the file, so those go too."""
        self._unlist(slide)
        self.named = {name: other for name, other in self.named.items() if other is not slide}
        for part in [self.file.part, *(other.part for other in self.file.slides)]:
            for id, link in [*part.rels.items()]:
                if not link.is_external and link.target_part is slide.part:
                    for element in part._element.findall(f".//*[@{LINK}='{id}']"):
                        element.getparent().remove(element)
                    part.rels.pop(id)

    def save(self, target: Path) -> dict[str, Any]:
        """Raises `ValueError`."""
        if (ending := target.suffix.lower()) not in _KINDS:
            raise ValueError("The name must end in .pptx.")
        slides, content = [*self.file.slides], io.BytesIO()
        for number, slide in enumerate(slides, self.first_number):
            for shown in slide.element.iterfind(".//{*}fld[@type='slidenum']/{*}t"):
                shown.text = str(number)
        for part in self.file.part.package.iter_parts():
            if isinstance(part, BaseSlidePart | ChartPart):
                settle(part._element)
        self.file.save(content)
        package = Package(content.getvalue())
        if package.linked(package.main, "vbaProject") and not ending.endswith("m"):
            raise ValueError("The deck has macros. To keep them, give a name that ends in .pptm.")
        package.kind = _KINDS[ending]
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(package.to_bytes())
        problems = [
            f"On slide {slides.index(slide) + 1}, '{text[:40]}…' does not fit. Shorten it."
            for slide, text in self.overflowing
            if slide in slides
        ]
        notes = [*dict.fromkeys(self.notes)]
        return {"deck": str(target), "slides": len(slides), "problems": problems, "notes": notes}

    @property
    def first_number(self) -> int:
        return int(self.file.element.get("firstSlideNum", 1))

    def entry(self, slide: Slide) -> Any:
        return self.file.slides._sldIdLst[self.file.slides.index(slide)]

    def _unlist(self, slide: Slide) -> Any:
        entry = self.entry(slide)
        for listed in self.file.element.findall(f".//{{*}}sldId[@id='{entry.get('id')}']"):
            listed.getparent().remove(listed)
        return entry


def shapes_of(holder: Any) -> Iterator[Shape]:
    """Those in groups too."""
    for shape in holder.shapes:
        yield from shapes_of(shape) if isinstance(shape, GroupShape) else [shape]


def kind_of(shape: Shape) -> str:
    if shape.has_text_frame:
        is_for_picture = shape.element.ph is not None and shape.element.ph.get("type") == "pic"
        return "picture" if is_for_picture else "text"
    if shape.element.tag.endswith("}pic"):
        return "picture"
    return (
        "table" if getattr(shape, "has_table", False) else "chart" if shape.has_chart else "shape"
    )


def remove(shape: Shape) -> None:
    """With its picture or chart, and its animations, which PowerPoint would call damage."""
    part, element = shape.part, shape.element
    links = {value for value in element.xpath(".//@r:*") if value}
    element.getparent().remove(element)
    for id in links - {*part._element.xpath("//@r:*")}:
        part.rels.pop(id)
    for timing in part._element.xpath(f"p:timing[.//*[@spid='{shape.shape_id}']]"):
        timing.getparent().remove(timing)
