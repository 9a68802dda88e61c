import unittest
from datetime import date
from decimal import Decimal

from amounts import UNEVEN
from currencies import currency_of
from dabhand_kit.figures import Document, Figure
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.formats.read import read_document
from paper import Paper
from period import Period
from sorting import sort

TOP = "Acme Ltd\n1 High Street\n\nINVOICE\n\nTotal: £120"
USUAL = {"invoice_number": "A-1", "invoice_date": date(2026, 3, 5), "gross": 120}


def paper(text):
    return Paper(read_document(text.encode(), "a.txt").lines)


def document(file="a", doubts=(), accepted=(), **values):
    figures = {
        name: Figure(Decimal(str(one)) if isinstance(one, int | float) else one, ["figure", "f1"])
        for name, one in (USUAL | values).items()
        if one is not None
    }
    return Document(
        file, "read", "", figures, dict.fromkeys(doubts, "'a' is unclear."), accepted=[*accepted]
    )


def sorted_(*documents, period=None, currency="", **texts):
    return sort(
        documents, period or Period(), currency, (), lambda file: paper(texts.get(file, TOP))
    )


def amounts(**values):
    found = sorted_(document(**values))
    if found.review:
        return found.review[0].reason
    one = found.invoices[0].amounts
    return tuple(
        None if amount is None else amount.value for amount in (one.net, one.vat, one.gross)
    )


class Amounts(unittest.TestCase):
    def test_any_two_give_the_third(self):
        self.assertEqual(amounts(vat=20), (100, 20, 120))
        self.assertEqual(amounts(net=100, vat=20, gross=None, amount_due=0), (100, 20, 120))
        self.assertEqual(amounts(net=100, doubts=["vat"]), (100, 20, 120))
        self.assertEqual(amounts(net=95, delivery=10, discount=-5, vat=20), (100, 20, 120))
        self.assertEqual(amounts(gross=100, vat=20, amount_due=120), (100, 20, 120))
        self.assertEqual(amounts(), (None, None, 120))

    def test_what_does_not_add_up_waits_for_a_person(self):
        self.assertIn("100.00 and VAT of 19.00, but a total of 120.00", amounts(net=100, vat=19))
        self.assertEqual(amounts(net=100, vat=19, accepted=[UNEVEN]), (100, 19, 120))
        self.assertIn("but a total of 70.00", amounts(net=100, vat=20, gross=None, amount_due=70))
        self.assertIn("no total", amounts(gross=None, paid=50, amount_due=70))
        self.assertIn("but 150.00 is due", amounts(amount_due=150))
        self.assertIn("no total", amounts(gross=None, net=100))
        self.assertIn("due earlier", amounts(due_date=date(2026, 3, 4)))

    def test_a_credit_note_is_taken_off_however_it_is_signed(self):
        for sign in (1, -1):
            credit = amounts(
                credit_note_number="C1", net=100 * sign, vat=20 * sign, gross=120 * sign
            )
            self.assertEqual(credit, (-100, -20, -120))


class Counting(unittest.TestCase):
    def test_the_same_invoice_counts_once_and_a_different_one_is_asked_about(self):
        twin = document("b", supplier="ACME LIMITED", invoice_number="a 1")
        found = sorted_(document(net=100, vat=20), twin, document("c", supplier="Other"))
        self.assertEqual([one.supplier for one in found.invoices], ["Acme Ltd", "Other"])
        self.assertEqual(found.not_counted, [(twin, "A copy of another file")])
        for other in (document("b", gross=121), document("b", invoice_date=date(2026, 3, 6))):
            self.assertEqual([flag.file for flag in sorted_(document(), other).review], ["a", "b"])
        self.assertEqual(len(sorted_(document(), document("b", invoice_number=None)).review), 2)
        self.assertEqual(len(sorted_(document(), document("b", invoice_number="A-2")).invoices), 2)

    def test_other_papers_and_other_months_do_not_count(self):
        late = document("c", invoice_date=date(2026, 4, 1), gross=None)
        found = sorted_(
            document(),
            document("b"),
            late,
            period=Period.of("2026-03", None),
            b="Acme Ltd PAYMENT REMINDER",
        )
        self.assertEqual(
            [why for _, why in found.not_counted], ["Not an invoice", "Outside the period"]
        )
        self.assertEqual((len(found.invoices), found.review), (1, []))

    def test_a_currency_is_not_guessed_from_the_other_invoices(self):
        both = document(), document("b", invoice_number="A-2")
        self.assertEqual(sorted_(*both, b="Acme Ltd").review[0].fields, ("currency",))
        told = sorted_(*both, b="Acme Ltd", currency="EUR")
        self.assertEqual([one.currency for one in told.invoices], ["GBP", "EUR"])


class Papers(unittest.TestCase):
    def test_the_supplier_is_never_the_customer(self):
        for text, supplier in {
            "Acme, Inc. Invoice\nBill to: Us Ltd": "Acme, Inc.",
            "INVOICE\nBlau GmbH · Ring 3 · 50674 Köln": "Blau GmbH",
            "Invoice 17\nTo: Us Ltd\nFrom: Jo Bloggs": "Jo Bloggs",
            "Jo Bloggs\n3 Hill Road\nInvoice": "Jo Bloggs",
            "INVOICE\nBill to\nUs Ltd\n18 Quay Street": None,
            "Us GmbH\nRing 1\nRechnung Nr. 5 vom 3.3.2026\nBlau AG, Ring 2": None,
            "Blau AG\nRing 2\nUs GmbH\nRing 1\nRechnung\nBlau AG, Köln": "Blau AG",
            "Thank you for your order\nTotal: £5": None,
        }.items():
            self.assertEqual(paper(text).supplier, supplier, text)

    def test_a_sheets_name_is_not_the_supplier(self):
        lines = [Line("sheet Sheet1", "Sheet1"), Line("sheet Sheet1, row 1", "Oak Joinery Ltd")]
        self.assertEqual(Paper(lines).supplier, "Oak Joinery Ltd")

    def test_a_currency_is_the_one_beside_the_total(self):
        for total, text, currency in [
            ("Total 10,00 €", "About £9", "EUR"),
            ("Total $10", "All prices in CAD", "CAD"),
            ("Total $10", "", "USD"),
            ("Total $10", "GST included", None),
            ("Total 10 kr", "", None),
            ("Total 10", "£5 or €6", None),
            ("Total 10", "Kraków", ""),
        ]:
            self.assertEqual(currency_of("", total, text), currency, (total, text))
