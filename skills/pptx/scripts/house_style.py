"""The template for a deck that has none. Its look is in its theme and layouts, as a user's is."""

import io
import re
from typing import Any

import pptx
from pptx.enum.text import MSO_ANCHOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from dabhand_kit.outline.colours import DEFAULT_ACCENT, GREY, INK, is_dark, series_colour, tint_of

_FONT = "Arial"
# Left, top, width and height in points, by each placeholder's index.
_TITLE, _BODY = (48, 26, 864, 74), (48, 118, 864, 372)
_MARGINS = {"dt": (660, 502, 150, 22), "ftr": (48, 502, 600, 22), "sldNum": (822, 502, 90, 22)}
_LAYOUTS = {
    "Title Slide": {0: (72, 130, 816, 170), 1: (72, 310, 816, 100)},
    "Title and Content": {},
    "Section Header": {0: (72, 170, 816, 120), 1: (72, 296, 816, 80)},
    "Two Content": {1: (48, 118, 418, 372), 2: (494, 118, 418, 372)},
    "Title Only": {},
    "Blank": {},
}


def house_template(accent: str) -> bytes:
    if not re.fullmatch("[0-9A-F]{6}", accent := accent.lstrip("#").upper()):
        raise ValueError(f"`accent` must be a colour written like {DEFAULT_ACCENT}.")
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    deck.element.sldSz.attrib.pop("type", None)
    about = deck.core_properties
    about.author = about.last_modified_by = about.comments = ""
    _set_theme(deck.slide_master, accent)
    _set_master(deck.slide_master)
    for layout in [*deck.slide_layouts]:
        if layout.name not in _LAYOUTS:
            deck.slide_layouts.remove(layout)
    for layout in deck.slide_layouts:
        _set_layout(layout, accent)
    # The default's thumbnail and printer settings are of another deck.
    for links in (deck.part.rels, deck.part.package._rels):
        for id in [
            i for i, link in links.items() if link.reltype.endswith(("thumbnail", "Settings"))
        ]:
            links.pop(id)
    content = io.BytesIO()
    deck.save(content)
    return content.getvalue()


def _set_theme(master: Any, accent: str) -> None:
    theme = next(
        link.target_part for link in master.part.rels.values() if link.reltype.endswith("/theme")
    )
    colours = {"dk1": INK, "lt1": "FFFFFF", "dk2": GREY, "lt2": tint_of(accent), "hlink": accent}
    colours |= {f"accent{number + 1}": series_colour(accent, number) for number in range(6)}
    xml = theme.blob.decode().replace('latin typeface="Calibri"', f'latin typeface="{_FONT}"')
    for name, colour in colours.items():
        xml = re.sub(f"(?s)(<a:{name}>).*?(</a:{name}>)", rf'\1<a:srgbClr val="{colour}"/>\2', xml)
    theme._blob = xml.encode()


def _set_master(master: Any) -> None:
    for shape in master.placeholders:
        kind = shape.element.ph.get("type")
        _move(shape, {"title": _TITLE, "body": _BODY, **_MARGINS}[kind])
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        if kind == "title":
            shape.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
        elif kind in _MARGINS:
            _restyle(shape, 11, "tx2", "l" if kind == "ftr" else "r")
    (title,) = master.element.xpath("//p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    title.find("{*}defRPr").attrib.update({"sz": "2800", "b": "1"})
    for number, level in enumerate(master.element.xpath("//p:bodyStyle/*")):
        level.find("{*}defRPr").set("sz", str(max(2400 - 400 * number, 1600)))
        level.find("{*}spcBef/*").set("val", "25000" if number else "60000")
        colour = f'<a:buClr {nsdecls("a")}><a:schemeClr val="accent1"/></a:buClr>'
        level.find("{*}spcBef").addnext(parse_xml(colour))


def _set_layout(layout: Any, accent: str) -> None:
    is_cover, is_section = layout.name == "Title Slide", layout.name == "Section Header"
    on_cover = "bg1" if is_dark(accent) else "tx1"
    for shape in layout.placeholders:
        index = shape.placeholder_format.idx
        if box := _LAYOUTS[layout.name].get(index):
            _move(shape, box)
            del shape.element.txBody.find("{*}lstStyle")[:]
        if box and (is_cover or is_section):
            colour = on_cover if is_cover else "tx2" if index else "tx1"
            _restyle(shape, 22 if index else 44 if is_cover else 36, colour, "l")
            shape.text_frame.vertical_anchor = MSO_ANCHOR.TOP if index else MSO_ANCHOR.BOTTOM
    if is_cover or is_section:
        fill = f'<a:solidFill><a:schemeClr val="{"accent1" if is_cover else "bg2"}"/></a:solidFill>'
        background = f"<p:bg {nsdecls('p', 'a')}><p:bgPr>{fill}<a:effectLst/></p:bgPr></p:bg>"
        layout.element.cSld.insert(0, parse_xml(background))
    if not is_cover and layout.name != "Blank":
        _add_rule(layout, *((72, 291) if is_section else (48, 103)))


def _add_rule(layout: Any, left: int, top: int) -> None:
    rule = layout.shapes._spTree.add_autoshape(99, "Rule", "rect", Pt(left), Pt(top), Pt(56), Pt(3))
    rule.remove(rule.find("{*}style"))
    rule.spPr.append(
        parse_xml(f'<a:solidFill {nsdecls("a")}><a:schemeClr val="accent1"/></a:solidFill>')
    )


def _move(shape: Any, box: tuple[int, int, int, int]) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)


def _restyle(shape: Any, size: int, colour: str, alignment: str) -> None:
    fill = f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'
    level = (
        f'<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="{alignment}"><a:buNone/>'
        f'<a:defRPr sz="{size * 100}">{fill}</a:defRPr></a:lvl1pPr>'
    )
    shape.element.txBody.find("{*}lstStyle")[:] = [parse_xml(level)]
