"""The page, fonts and colours. They are set in styles, so that edits in Word keep to them."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor

from dabhand_kit.outline.colours import GREY, INK

_FONT = "Calibri"
_PAPERS = {"a4": (Mm(210), Mm(297)), "letter": (Mm(215.9), Mm(279.4))}
_MARGIN = Mm(22)


def new_document(paper: str, accent: str, footer: str) -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.page_width, page.page_height = _PAPERS[paper]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    _set_styles(document, accent)
    _set_footer(document, footer)
    # Left at python-docx's value, Word opens the file in compatibility mode.
    for setting in document.settings.element.xpath(
        "//w:compatSetting[@w:name='compatibilityMode']"
    ):
        setting.set(qn("w:val"), "15")
    return document


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})


def house_styles(accent: str) -> dict[str, tuple[float, str, bool, float, float]]:
    """Size, colour, bold, and the space before and after, in points."""
    return {
        "Normal": (10.5, INK, False, 0, 7),
        "Title": (26, INK, True, 0, 0),
        "Subtitle": (14, accent, False, 0, 14),
        "Heading 1": (14, accent, True, 16, 6),
        "Heading 2": (11.5, INK, True, 11, 4),
        "Caption": (9, GREY, False, 5, 4),
        "Footer": (8.5, GREY, False, 0, 0),
        "Table Text": (9.5, INK, False, 3, 3),
        "Table Heading": (9.5, "FFFFFF", True, 3.5, 3.5),
        "Tile Value": (20, accent, True, 8, 0),
        "Tile Label": (9.5, GREY, False, 0, 9),
    }


def _set_styles(document: Document, accent: str) -> None:
    for name, (size, colour, bold, before, after) in house_styles(accent).items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style = document.styles[name]
        # The template's theme fonts, letter spacing and rules would win over what is set here.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold = _FONT, Pt(size), bold
        font.color.rgb = RGBColor.from_string(colour)
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.1 if name == "Normal" else 1.0


def _set_footer(document: Document, text: str) -> None:
    stops = document.styles["Footer"].paragraph_format.tab_stops
    stops.clear_all()
    stops.add_tab_stop(
        Emu((document.sections[0].page_width or 0) - 2 * _MARGIN), WD_TAB_ALIGNMENT.RIGHT
    )
    paragraph = document.sections[0].footer.paragraphs[0]
    paragraph.add_run(f"{text}\t")
    instruction = element("instrText")
    instruction.text = "PAGE"
    begin, end = (element("fldChar", fldCharType=edge) for edge in ("begin", "end"))
    for part in (begin, instruction, end):
        paragraph.add_run().element.append(part)
