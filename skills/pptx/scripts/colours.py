"""Colours are named from the theme, so that they are the template's and follow it if it changes."""

from copy import deepcopy
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from dabhand_kit.outline.colours import is_dark
from deck import Slide


def themed(name: str, opacity: int = 100) -> Any:
    """A fill, such as "accent1"."""
    alpha = f'<a:alpha val="{opacity * 1000}"/>' * (opacity < 100)
    return parse_xml(
        f'<a:solidFill {nsdecls("a")}><a:schemeClr val="{name}">{alpha}</a:schemeClr></a:solidFill>'
    )


def on_accent(slide: Slide) -> Any:
    """A fill for text that can be read on the first accent."""
    theme = slide.slide_layout.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    accent = etree.fromstring(theme.blob).find(".//{*}accent1/{*}srgbClr")
    return themed("lt1" if accent is None or is_dark(str(accent.get("val"))) else "dk1")


def paint(font: Any, fill: Any) -> None:
    font._element._remove_eg_fillProperties()
    font._element.insert(0, deepcopy(fill))
