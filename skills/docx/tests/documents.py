"""Word files as people make them, for the tests."""

import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from dabhand_kit.word.text import all_text

NAMESPACES = (
    f'{nsdecls("w", "w14")} xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"'
)


def add_xml(document, xml):
    for element in list(parse_xml(f"<w:body {NAMESPACES}>{xml}</w:body>")):
        document.element.body.sectPr.addprevious(element)


def runs(*texts):
    return "".join(f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>' for text in texts)


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def add_table(document, *rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def picture(colour="red"):
    Image.new("RGB", (60, 30), colour).save(content := io.BytesIO(), "PNG")
    return content


def reopened(document):
    document.save(content := io.BytesIO())
    return docx.Document(content)


def lines(document):
    return all_text(document.element.body).split("\n")


def rows(table):
    return [[cell.text for cell in row.cells] for row in table.rows]
