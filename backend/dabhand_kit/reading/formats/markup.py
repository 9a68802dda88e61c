"""The XML inside documents. Namespaces are ignored, because each dialect has its own."""

from lxml import etree

Element = etree._Element


def parsed(xml: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(xml, parser)


def name_of(element: Element) -> str:
    return local(element.tag)


def local(name: object) -> str:
    return str(name).rpartition("}")[2]
