"""Editing a Word file as a person does, and looking inside one."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn


def opened(content):
    return docx.Document(io.BytesIO(content))


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def part(content, name="word/document.xml"):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return package.read(name).decode()


def chart_description(content):
    (chart,) = opened(content).inline_shapes
    return chart._inline.docPr.get("descr")


def runs_with(document, text):
    return document.element.xpath(f'//w:r[w:t="{text}"]')


def retype_with_tracking(run, text):
    change = f'{nsdecls("w")} w:author="Sam" w:id="{9000 + len(text)}"'
    run.addnext(parse_xml(f"<w:ins {change}><w:r><w:t>{text}</w:t></w:r></w:ins>"))
    run.addprevious(deletion := parse_xml(f"<w:del {change}/>"))
    deletion.append(run)
    run.find(qn("w:t")).tag = qn("w:delText")


def scramble_as_word_does(document):
    """It splits runs anywhere, numbers the bookmarks afresh, and saves a page's number."""
    for code in document.sections[0].footer._element.xpath("//w:r[w:instrText]"):
        result = '<w:fldChar w:fldCharType="separate"/><w:t>3</w:t>'
        code.addnext(parse_xml(f"<w:r {nsdecls('w')}>{result}</w:r>"))
    for run in document.element.xpath("//w:r[count(*[not(self::w:rPr)]) = 1][w:t]"):
        if len(text := run.text) > 1:
            run.addnext(rest := parse_xml(run.xml))
            run.text, rest.text = text[:1], text[1:]
    for edge in document.element.xpath("//w:bookmarkStart | //w:bookmarkEnd"):
        edge.set(qn("w:id"), str(5000 - int(edge.get(qn("w:id")))))
