"""One document as an invoice."""

from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from amounts import Amounts, Unclear, amounts_of
from currencies import currency_of
from dabhand_kit.figures import Document, Figure
from dabhand_kit.references import render
from paper import Kind, Paper

EARLY = "a due date before the invoice's own"


@dataclass(frozen=True)
class Invoice:
    document: Document
    supplier: str
    number: Figure | None
    day: date
    currency: str
    """A code, or "" where none is shown."""
    amounts: Amounts
    is_credit: bool


def called(document: Document) -> str:
    return PurePosixPath(document.file).name + f" ({document.part})" * bool(document.part)


def kind_of(document: Document, paper: Paper) -> Kind:
    """A reminder has an invoice's number too, so the title comes first."""
    spoken = {*document.values, *(d for d in document.doubts if d not in document.in_passing)}
    if paper.kind == "other":
        return "other"
    if "credit_note_number" in document.values:
        return "credit note"
    if paper.kind and not (document.part and "invoice_number" in spoken):
        return paper.kind
    has_sum = not spoken.isdisjoint(["gross", "net", "amount_due"])
    is_billed = "invoice_number" in spoken or (has_sum and {"supplier", "invoice_date"} <= spoken)
    is_taxed = has_sum and "vat" in spoken
    return "invoice" if is_billed or is_taxed else "other"


def invoice_from(document: Document, paper: Paper, is_credit: bool, usual: str) -> Invoice:
    """`usual` is the currency of one that shows none. Raises `Unclear`, with all that it lacks."""
    values, quotes = document.values, document.quotes
    stated = values["currency"].value if "currency" in values else ""
    currency = currency_of(stated, quotes.get("gross") or quotes.get("amount_due", ""), paper.text)
    # A file of many records has only one top.
    at_top = None if document.part or _is_disputed(document, "supplier") else paper.supplier
    found = {
        "supplier": values["supplier"].value if "supplier" in values else at_top,
        "invoice_date": values.get("invoice_date"),
        "currency": currency,
    }
    if lacking := [name for name, value in found.items() if value is None]:
        raise Unclear(_why(document, lacking), *lacking)
    day, due = values["invoice_date"].value, values.get("due_date")
    amounts = amounts_of(document, is_credit)
    if due is not None and due.value < day and not is_credit and EARLY not in document.accepted:
        reason = f"is dated {render(day)}, but is due earlier, on {due.text()}. Correct one."
        raise Unclear(reason, "invoice_date", "due_date", check=EARLY)
    number = values.get("credit_note_number", values.get("invoice_number"))
    supplier = " ".join(str(found["supplier"]).split())
    is_credit = is_credit or amounts.gross.value < 0
    return Invoice(document, supplier, number, day, currency or usual, amounts, is_credit)


def _why(document: Document, lacking: list[str]) -> str:
    if doubted := [name for name in lacking if _is_disputed(document, name)]:
        return document.doubts[doubted[0]]
    names = " or ".join(name.removeprefix("invoice_") for name in lacking)
    return f"has no {names} that is clear. Give what is missing, or leave the file out."


def _is_disputed(document: Document, field: str) -> bool:
    return field in document.doubts and field not in document.in_passing
