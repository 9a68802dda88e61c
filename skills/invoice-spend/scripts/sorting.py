"""Sorting the documents into invoices, things to review and files that do not count."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from amounts import Unclear
from dabhand_kit.figures import Document
from dabhand_kit.script import Flag
from invoices import Invoice, called, invoice_from, kind_of
from paper import Paper
from period import Period
from suppliers import key_of

ALIKE = "invoices that have the same supplier, date and total"


@dataclass
class Sorted:
    invoices: list[Invoice] = field(default_factory=list)
    review: list[Flag] = field(default_factory=list)
    not_counted: list[tuple[Document, str]] = field(default_factory=list)

    def flag(self, document: Document, reason: str, *fields: str, check: str = "") -> None:
        self.review.append(Flag(document.file, reason, document.part, fields, check))


def sort(
    documents: Sequence[Document],
    period: Period,
    currency: str = "",
    leave_out: Sequence[str] = (),
    paper_of: Callable[[str], Paper] = Paper.of,
) -> Sorted:
    """Raises `ValueError` for something to leave out that is no file."""
    result, found, paper_of = Sorted(), [], cache(paper_of)
    unwanted = {file for name in leave_out for file in _named(documents, name)}
    for document in documents:
        if why := _why_not(document, period, unwanted, paper_of):
            result.not_counted.append((document, why))
        elif not (document.readable or document.values):
            result.flag(document, document.reason)
        else:
            paper = paper_of(document.file)
            is_credit = kind_of(document, paper) == "credit note"
            try:
                found.append(invoice_from(document, paper, is_credit, currency))
            except Unclear as fault:
                reason = str(fault) if str(fault)[0] == "'" else f"'{called(document)}' {fault}"
                result.flag(document, reason, *fault.fields, check=fault.check)
    _count_once(result, _with_currencies(result, _with_one_name_each(found)))
    result.invoices.sort(key=lambda one: (one.day, one.supplier, called(one.document)))
    return result


def _why_not(
    document: Document, period: Period, unwanted: set[str], paper_of: Callable[[str], Paper]
) -> str:
    if document.left_out or document.file in unwanted:
        return "Left out"
    if document.status == "copy":
        return "Added to another file" if document.decisions else "A copy of another file"
    if not (document.readable or document.values):
        return "" if document.status == "review" else "Not an invoice"
    if kind_of(document, paper_of(document.file)) == "other":
        return "Not an invoice"
    day = document.values.get("invoice_date")
    return "Outside the period" if day is not None and day.value not in period else ""


def _named(documents: Sequence[Document], name: str) -> list[str]:
    if not (files := [d.file for d in documents if f"/{name}/" in f"/{d.file}/"]):
        raise ValueError(f"There is no file '{name}' to leave out.")
    return files


def _with_one_name_each(invoices: list[Invoice]) -> list[Invoice]:
    names: dict[str, str] = {}
    for name in sorted({one.supplier for one in invoices}, key=lambda n: (n.isupper(), -len(n), n)):
        names.setdefault(key_of(name), name)
    return [replace(one, supplier=names[key_of(one.supplier)]) for one in invoices]


def _with_currencies(result: Sorted, invoices: list[Invoice]) -> list[Invoice]:
    """Where none shows a currency, there is none to mix up."""
    shown = [one for one in invoices if one.currency]
    for document in (one.document for one in invoices if shown and not one.currency):
        result.flag(document, f"'{called(document)}' shows no currency. Give it.", "currency")
    return shown or invoices


def _count_once(result: Sorted, invoices: list[Invoice]) -> None:
    for group in _perhaps_the_same(invoices):
        first, *others = sorted(group, key=lambda one: -len(one.document.values))
        names = " and ".join(f"'{called(one.document)}'" for one in group)
        if len({*map(_terms, group)}) > 1:
            totals = " and ".join(f"{one.amounts.gross.text(',.2f')} on {one.day}" for one in group)
            reason = f"{names} have the same supplier and number, but differ ({totals}). Use one."
            for one in group:
                result.flag(one.document, reason, "gross", "invoice_date")
        elif not others or all(one.number is not None for one in group):
            result.invoices.append(first)
            result.not_counted += [(one.document, "A copy of another file") for one in others]
        elif any(ALIKE in one.document.accepted for one in group):
            result.invoices += group
        else:
            reason = (
                f"{names} may be one invoice, and a number is missing. Use one, or accept them all."
            )
            for one in group:
                result.flag(one.document, reason, check=ALIKE)


def _perhaps_the_same(invoices: list[Invoice]) -> list[list[Invoice]]:
    """By supplier and number. One with no number goes by its date and total."""
    groups: dict[object, list[Invoice]] = defaultdict(list)
    by_terms: dict[object, object] = {}
    for one in sorted(invoices, key=lambda one: one.number is None):
        terms = one.supplier, _terms(one)
        if one.number is None:
            key = by_terms.get(terms, terms)
        else:
            key = one.supplier, one.is_credit, re.sub(r"[\W_]", "", one.number.value).casefold()
            by_terms[terms] = key
        groups[key].append(one)
    return [*groups.values()]


def _terms(invoice: Invoice) -> tuple[object, ...]:
    return invoice.day, invoice.currency, invoice.amounts.gross.value
