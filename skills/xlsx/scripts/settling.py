"""Writing out the references that stand in texts and formulas, and claiming each as its figure."""

from datetime import date
from decimal import Decimal

from book import Book
from dabhand_kit import figures
from dabhand_kit.handing.survey import Claim
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.figure_names import literal, name_of, with_names
from dabhand_kit.workbook.texts import substitute, texts_in


def settle_texts(book: Book) -> None:
    if texts := [text for text in texts_in(book.package()) if REFERENCE.search(text)]:
        book.claims.texts |= dict(map(_claimed, texts))
        with book.parts() as package:
            substitute(package, REFERENCE, lambda found: figures.preview(found[0]))


def settled_formula(book: Book, formula: str) -> str:
    for found in REFERENCE.finditer(formula):
        value, name = figures.get(found[0]).value, name_of(found)
        type = (
            "number"
            if isinstance(value, Decimal)
            else "date"
            if isinstance(value, date)
            else "text"
        )
        meaning = literal(type, str(value))
        book.change("set_defined_name", name=name, formula=f"={meaning}", hidden=False)
        book.claims.names[name] = "{{" + found["id"] + "}}"
    return with_names(formula)


def _claimed(written: str) -> tuple[str, list[Claim]]:
    text, done, claims = "", 0, []
    for found in REFERENCE.finditer(written):
        text, shown = text + written[done : found.start()], figures.preview(found[0])
        claims.append(Claim(len(text), len(text) + len(shown), found[0]))
        text, done = text + shown, found.end()
    return text + written[done:], claims
