"""What is written in a form's fields, which is no part of its pages' own text."""

from collections.abc import Iterator

from pypdf import PageObject
from pypdf.generic import DictionaryObject

from dabhand_kit.handing.survey import Passage
from dabhand_kit.pdf.marks import marks_on


def widgets_on(page: PageObject) -> list[DictionaryObject]:
    """Those that hold text."""
    entries = (entry.get_object() for entry in page.annotations or ())
    annotations = (entry for entry in entries if isinstance(entry, DictionaryObject))
    return [one for one in annotations if one.get_inherited("/FT") == "/Tx"]


def fields_on(page: PageObject, number: int) -> Iterator[Passage]:
    for widget in widgets_on(page):
        if isinstance(value := widget.get_inherited("/V"), str) and value.strip():
            name = str(widget.get_inherited("/TU") or widget.get_inherited("/T") or "")
            marks = (mark for mark in marks_on(widget) if mark.description == value)
            claims = tuple(claim for mark in marks for claim in mark.claims)
            place, at = f"page {number}, form", {"page": number}
            yield Passage(str(value), place, {**at}, column=name, claims=claims)
