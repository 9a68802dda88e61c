"""A slide's paragraphs, as their reader sees them."""

from collections.abc import Iterator
from dataclasses import replace

from dabhand_kit.handing.pptx.claims import claim_of
from dabhand_kit.handing.pptx.deck import A, P
from dabhand_kit.handing.survey import Claim, Passage
from dabhand_kit.workbook.package import Element


def paragraphs_in(holder: Element, pattern: Passage) -> Iterator[Passage]:
    """A field, such as the slide's number or the date, is no part of a paragraph's text."""
    for number, paragraph in enumerate(holder.iter(f"{A}p"), 1):
        text, claims = "", []
        for run in paragraph.iterchildren(f"{A}r", f"{A}br"):
            words = "\n" if run.tag == f"{A}br" else run.findtext(f"{A}t") or ""
            if words.strip() and (reference := claim_of(run)):
                claims.append(Claim(len(text), len(text) + len(words), reference))
            text += words
        if text.strip():
            at = {**pattern.at, "paragraph": number}
            yield replace(pattern, text=text, at=at, claims=tuple(claims))


def texts_in(holder: Element) -> list[str]:
    return [passage.text.strip() for passage in paragraphs_in(holder, Passage("", ""))]


def shapes_in(slide: Element) -> Iterator[Element]:
    """Those in groups too, but not the copy of one that is kept for older programs."""
    for shape in slide.iter(f"{P}sp", f"{P}pic", f"{P}graphicFrame", f"{P}grpSp"):
        if next(shape.iterancestors("{*}Fallback"), None) is None:
            yield shape


def role_of(shape: Element) -> str:
    """For a placeholder: "title", "body", "sldNum" and so on."""
    placeholder = shape.find(f"*/{P}nvPr/{P}ph")
    role: str = "" if placeholder is None else placeholder.get("type", "body")
    return "title" if role == "ctrTitle" else role


def title_of(slide: Element) -> str:
    titles = (shape for shape in shapes_in(slide) if role_of(shape) == "title")
    return " ".join(text for shape in titles for text in texts_in(shape))
