"""Spelling out what Word works out for itself, for a renderer that would leave it out."""

import re
from copy import deepcopy

from lxml import etree

from dabhand_kit.previews.parts import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_WRAPPERS = [f"{W}{name}" for name in ("sdt", "sdtContent", "fldSimple", "customXml", "moveTo")]
_SYMBOLS = {0xF0A7: "▪", 0xF06E: "■", 0xF0D8: "➢", 0xF0FC: "✓", 0xF0A8: "☐", 0xF0FE: "☑"}
_LOOKS = {"firstRow": 32, "lastRow": 64, "firstColumn": 128, "lastColumn": 256, "noHBand": 512}
_EDGES = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:color="BBBBBB"/>'
    for side in ("top", "left", "bottom", "right")
)
_FRAME = (
    f'<w:tbl xmlns:w="{W[1:-1]}"><w:tblPr/><w:tr><w:tc>'
    f"<w:tcPr><w:tcBorders>{_EDGES}</w:tcBorders></w:tcPr></w:tc></w:tr></w:tbl>"
)
_PRIVATE = re.compile("[\uf000-\uf0ff]")


def spell_out(part: Element, styles: Element | None) -> None:
    etree.strip_elements(part, f"{W}sdtPr", f"{W}sdtEndPr")
    etree.strip_tags(part, *_WRAPPERS)
    for line_end in part.iter(f"{W}cr"):
        line_end.tag = f"{W}br"
    _unbox(part)
    for table in part.iter(f"{W}tbl"):
        _name_table_parts(table)
    _use_unicode(part)
    if styles is not None:
        _copy_tab_stops(part, styles)


def _unbox(part: Element) -> None:
    """Each text box becomes a framed cell after its paragraph, since the renderer would lose it."""
    for shape in list(part.iter("{*}AlternateContent", f"{W}drawing", f"{W}pict")):
        paragraph = next(shape.iterancestors(f"{W}p"), None)
        # The first choice is enough: the fallback repeats it for old versions of Word.
        boxes = shape[0].findall(f".//{W}txbxContent") if len(shape) else []
        if paragraph is None or not boxes:
            continue
        for box in reversed(boxes):
            # Its words may be white, for a fill that is not carried over.
            etree.strip_elements(box, f"{W}color")
            table = etree.fromstring(_FRAME)
            next(table.iter(f"{W}tc")).extend(box.findall("*"))
            paragraph.addnext(table)
        shape.clear()


def _name_table_parts(table: Element) -> None:
    """A table's style has looks for its first row, its bands and so on."""
    if table.find(f".//{W}cnfStyle") is not None:
        return
    look = table.find(f"{W}tblPr/{W}tblLook")
    chosen = {} if look is None else dict(look.items())
    bits = int(chosen.get(f"{W}val", "0"), 16)
    on = {n for n, bit in _LOOKS.items() if bits & bit or chosen.get(f"{W}{n}") in ("1", "true")}
    rows = table.findall(f"{W}tr")
    for index, row in enumerate(rows, 0 if "firstRow" in on else 1):
        if index == 0:
            _name(row, "trPr", {"firstRow"})
        elif row is rows[-1] and "lastRow" in on:
            _name(row, "trPr", {"lastRow"})
        elif "noHBand" not in on:
            _name(row, "trPr", {"oddHBand" if index % 2 else "evenHBand"})
        if cells := row.findall(f"{W}tc"):
            _name(cells[0], "tcPr", on & {"firstColumn"})
            _name(cells[-1], "tcPr", on & {"lastColumn"})


def _name(element: Element, properties: str, names: set[str]) -> None:
    if (found := element.find(f"{W}{properties}")) is None:
        element.insert(0, found := etree.Element(f"{W}{properties}"))
    etree.SubElement(found, f"{W}cnfStyle", {f"{W}{name}": "1" for name in names})


def _use_unicode(part: Element) -> None:
    """Word's bullets and tick boxes are letters of fonts that only Windows has."""
    for bullet in part.iter(f"{W}lvlText"):
        if _PRIVATE.fullmatch(letter := bullet.get(f"{W}val", "")):
            bullet.set(f"{W}val", _SYMBOLS.get(ord(letter), "•"))
            for font in list(bullet.iterfind(f"../{W}rPr/{W}rFonts")):
                font.attrib.clear()
    for symbol in part.iter(f"{W}sym"):
        if letter := _SYMBOLS.get(int(symbol.get(f"{W}char", "0"), 16), ""):
            symbol.tag, symbol.text = f"{W}t", letter


def _copy_tab_stops(part: Element, styles: Element) -> None:
    stops = {style.get(f"{W}styleId"): style.find(f"{W}pPr/{W}tabs") for style in styles}
    for name in list(part.iterfind(f".//{W}p/{W}pPr/{W}pStyle")):
        tabs = stops.get(name.get(f"{W}val"))
        if tabs is not None and name.find(f"../{W}tabs") is None:
            name.addnext(deepcopy(tabs))
