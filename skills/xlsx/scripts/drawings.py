"""Where a sheet's charts and pictures are, and adding one."""

from dataclasses import dataclass

from lxml import etree

from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.ordering import add_in_order
from dabhand_kit.workbook.package import LINK, RELATIONSHIPS, Element, Package

_OFFICE = "application/vnd.openxmlformats-officedocument"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_COLUMN, _ROW = 609_600, 190_500
"""The usual width and height of a cell, in the units of drawings."""

_FRAME = f"""<oneCellAnchor xmlns="{_DRAWING}/spreadsheetDrawing" xmlns:a="{_DRAWING}/main">
<from><col>{{column}}</col><colOff>0</colOff><row>{{row}}</row><rowOff>0</rowOff></from>
<ext cx="{10 * _COLUMN}" cy="{17 * _ROW}"/>
<graphicFrame macro="">
<nvGraphicFramePr><cNvPr id="{{id}}" name="Chart {{id}}"/><cNvGraphicFramePr/></nvGraphicFramePr>
<xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm>
<a:graphic><a:graphicData uri="{_DRAWING}/chart">
<c:chart xmlns:c="{_DRAWING}/chart" xmlns:r="{RELATIONSHIPS}" r:id="{{link}}"/>
</a:graphicData></a:graphic></graphicFrame><clientData/></oneCellAnchor>""".replace("\n", "")


@dataclass(frozen=True)
class Anchor:
    element: Element

    @property
    def area(self) -> Area:
        left, top = (
            int(self.element.findtext(f"{{*}}from/{{*}}{tag}")) + 1 for tag in ("col", "row")
        )
        if (size := self.element.find("{*}ext")) is not None:
            return Area(
                left, top, left + int(size.get("cx")) // _COLUMN, top + int(size.get("cy")) // _ROW
            )
        right, bottom = (
            int(self.element.findtext(f"{{*}}to/{{*}}{tag}")) + 1 for tag in ("col", "row")
        )
        return Area(left, top, right, bottom)

    def end_at(self, row: int) -> None:
        for end in self.element.iterfind("{*}to/{*}row"):
            end.text = str(row - 1)


def anchors(package: Package, sheet: str) -> list[Anchor]:
    drawings = map(package.tree, package.linked(package.sheets()[sheet], "drawing"))
    tags = ("{*}oneCellAnchor", "{*}twoCellAnchor")
    return [Anchor(element) for drawing in drawings for element in drawing.iter(*tags)]


def place_chart(package: Package, sheet: str, chart: Element, at: Area, description: str) -> None:
    part = package.sheets()[sheet]
    if not package.linked(part, "drawing"):
        empty = etree.fromstring(f'<wsDr xmlns="{_DRAWING}/spreadsheetDrawing"/>')
        link = package.add(part, "drawing", f"{_OFFICE}.drawing+xml", empty)
        add_in_order(package.tree(part), "drawing").set(LINK, link)
    (drawing,) = package.linked(part, "drawing")
    link = package.add(drawing, "chart", f"{_OFFICE}.drawingml.chart+xml", chart)
    id = max((int(e.get("id")) for e in package.tree(drawing).iter("{*}cNvPr")), default=1) + 1
    frame: Element = etree.fromstring(
        _FRAME.format(column=at.left - 1, row=at.top - 1, id=id, link=link)
    )
    frame.find(".//{*}cNvPr").set("descr", description)
    package.tree(drawing).append(frame)
