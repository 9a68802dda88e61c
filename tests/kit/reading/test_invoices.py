"""The rules know nothing of weekly reports, so they must read an invoice just as well."""

import pytest

from dabhand_kit.reading.fields import Field
from tests.kit.reading.asking import DOUBT, found, records
from tests.kit.reading.test_tables import table
from tests.kit.reading.writers import Heading, as_docx, as_html, as_pdf, as_unruled_pdf, mail

FIELDS = [
    Field("supplier", "text", labels=("vendor",), required=False),
    Field("invoice_number", "text", labels=("credit note number",)),
    Field("invoice_date", "date", labels=("date", "date of issue")),
    Field("due_date", "date", labels=("payment due",), required=False),
    Field("net", "number", labels=("subtotal", "total net", "net amount"), thousands=True),
    Field("vat", "number", labels=("sales tax",), thousands=True),
    Field("gross", "number", labels=("total", "total amount", "total gross", "total incl VAT")),
]
TRUTH = {
    "invoice_number": "A-17",
    "invoice_date": "2026-11-13",
    "due_date": "2026-12-13",
    "net": "1000",
    "vat": "200",
    "gross": "1200",
}
HEADS = [
    ["Invoice no.: A-17", "Invoice date: 13/11/2026", "Due date: 13/12/2026"],
    ["Invoice #A-17", "Date 13 November 2026", "Payment due 13 December 2026"],
    [Heading("Invoice A-17"), "Date of issue: Nov 13, 2026", "Date due: Dec 13, 2026"],
    ["Invoice number", "A-17", "Invoice date", "13 Nov 2026", "Due date", "13 Dec 2026"],
    [table("Invoice # | Date of issue | Due date / A-17 | 2026-11-13 | 2026-12-13")],
    [
        table(
            "Bill to | Invoice number | A-17 / Fernhill Ltd | Invoice date | 13 Nov 2026"
            " / 4 Mill Lane | Due date | 13 Dec 2026 / Leeds | Order date | 2 Nov 2026"
        )
    ],
    ["Rechnungsnummer: A-17", "Rechnungsdatum: 13. November 2026", "Fälligkeit: 13.12.2026"],
    ["Facture n° A-17", "Date de facture : 13 novembre 2026", "Date d'échéance : 13/12/2026"],
]
ITEMS = (
    "Description | Qty | Price | Total / Paper | 2 | 300.00 | 600.00 / Ink | 4 | 100.00 | 400.00"
)
FEET = [
    [
        table(ITEMS),
        "Subtotal: £1,000.00",
        "VAT (20%): £200.00",
        "Total: £1,200.00",
        "VAT 123456789",
    ],
    [table(f"{ITEMS} / Subtotal | | | 1,000.00 / VAT @ 20% | | | 200.00 / Total | 6 | | 1,200.00")],
    [table(f"{ITEMS} /  | | Subtotal | $1,000 /  | | Sales tax | $200 /  | | Total USD | $1,200")],
    [table(ITEMS), "Net amount CHF 1'000.–", "VAT 20% CHF 200.–", "Total CHF 1'200.–"],
    [table("Subtotal | | 1,000.00 / VAT | 20% | 200.00 / Total | | 1,200.00"), "Paid: 300.00"],
    [table("Net | VAT | Total / 1,000.00 | 200.00 | 1,200.00"), "VAT no. 123 4567 89"],
    [table("Nettobetrag | 1.000,00 € / zzgl. 20 % MwSt. | 200,00 € / Gesamtbetrag | 1.200,00 €")],
    [
        table("Date | Work | Total / 2 Nov 2026 | Design | 600.00 / 9 Nov 2026 | Print | 400.00"),
        *("Total HT : 1 000,00 €", "TVA 20 % : 200,00 €", "Total TTC : 1 200,00 €"),
    ],
]


@pytest.mark.parametrize("write", [as_docx, as_pdf, as_unruled_pdf])
@pytest.mark.parametrize("way", range(len(HEADS)))
def test_an_invoice_is_one_record_however_it_is_laid_out(write, way):
    blocks = ["Northwind Paper Ltd", *HEADS[way], *FEET[way]]
    [result] = records(write(blocks), FIELDS).values()
    assert result == TRUTH


@pytest.mark.parametrize("written", ["-£120.00", "(£120.00)", "£120.00 CR", "120,00- €"])
def test_a_credit_note_keeps_its_sign(written):
    text = f"Credit note no: CN-4\nOriginal invoice number: A-17\nTotal: {written}"
    assert found(text, FIELDS) == {"invoice_number": "CN-4", "gross": "-120"}


@pytest.mark.parametrize("text", ["VAT: 20%", "VAT 20%: 200.00\nVAT 5%: 10.00", "VAT: 123456789"])
def test_a_rate_or_a_registration_is_not_the_tax(text):
    assert found(text, FIELDS)["vat"] == DOUBT


def test_a_fuller_label_outweighs_a_bare_one():
    text = "Total: 1,000.00\nVAT: 200.00\nTotal incl. VAT: 1,200.00"
    assert found(text, FIELDS)["gross"] == "1200"


def test_the_day_that_an_email_was_sent_is_not_its_invoices():
    message = mail("Date: 13 Nov 2026\nTotal: 5.00")
    message["Date"] = "Mon, 16 Nov 2026 09:12:00 +0000"
    assert found(message.as_bytes(), FIELDS)["invoice_date"] == "2026-11-13"


def test_a_supplier_may_stand_below_its_label():
    assert found(as_docx(["Supplier", "Acme Ltd", "4 Mill Lane"]), FIELDS)["supplier"] == "Acme Ltd"


def test_a_statement_has_a_record_for_each_invoice():
    rows = table(
        "Invoice no | Date | Total / A-17 | 2026-11-13 | 120.00 / A-18 | 2026-11-13 |"
        " / CN-4 | 2026-11-20 | (20.00) / Total | | 100.00"
    )
    result = records(as_html(["Supplier: Acme", "Date: 30 Nov 2026", rows]), FIELDS)
    assert [tuple(each.values()) for each in result.values()] == [
        ("Acme", "2026-11-13", "A-17", "120"),
        ("Acme", "2026-11-13", "A-18", DOUBT),
        ("Acme", "2026-11-20", "CN-4", "-20"),
    ]


def test_invoices_that_follow_one_another_keep_their_own_suppliers():
    text = "\n\n".join(
        f"Supplier: {name}\nInvoice no: {number}\nTotal: {total}.00"
        for name, number, total in [("Acme", "A-1", 10), ("Bolt", "B-2", 20), ("Cog", "C-3", 30)]
    )
    assert [tuple(each.values()) for each in records(text, FIELDS).values()] == [
        ("Acme", "A-1", "10"),
        ("Bolt", "B-2", "20"),
        ("Cog", "C-3", "30"),
    ]
