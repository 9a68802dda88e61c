"""Bullets and numbers, in a document that may never have had a list."""

from typing import Any

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.parts.numbering import NumberingPart

from dabhand_kit.word.structure import setting

_ABSTRACT = f"""
<w:abstractNum {nsdecls("w")} w:abstractNumId="{{id}}"><w:lvl w:ilvl="0">
  <w:start w:val="1"/><w:numFmt w:val="{{format}}"/><w:lvlText w:val="{{mark}}"/>
  <w:pPr><w:ind w:left="360" w:hanging="360"/></w:pPr>
</w:lvl></w:abstractNum>"""


def start_list(document: Document, style: Any, numbered: bool) -> int | None:
    """The numbering for a new list's paragraphs, or None where their style's will do."""
    numbering = _numbering(document)
    shared = numbering.xpath(
        f"w:num[@w:numId={int(setting(style.element, 'pPr/numPr/numId') or 0)}]"
    )
    if shared and not numbered:
        return None
    own = numbering.add_num(shared[0].abstractNumId.val if shared else _define(numbering, numbered))
    # Without this, it counts on from the list before.
    own.add_lvlOverride(0).add_startOverride(1)
    return int(own.numId)


def _define(numbering: Any, numbered: bool) -> int:
    id = max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0) + 1
    format, mark = ("decimal", "%1.") if numbered else ("bullet", "•")
    definition = parse_xml(_ABSTRACT.format(id=id, format=format, mark=mark))
    numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
    return id


def _numbering(document: Document) -> Any:
    main: Any = document.part
    if all(link.reltype != RELATIONSHIP_TYPE.NUMBERING for link in main.rels.values()):
        empty = parse_xml(f"<w:numbering {nsdecls('w')}/>")
        name = PackURI("/word/numbering.xml")
        part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, empty, main.package)
        main.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
    return main.numbering_part.element
