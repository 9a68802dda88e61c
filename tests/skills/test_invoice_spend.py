import io
import zipfile
from datetime import datetime

import openpyxl

from tests.harness.samples import ROOT

SKILL = "invoice-spend"
SAMPLES = ROOT / "skills" / SKILL / "examples/invoices"


def workbook_of(chat, run):
    """With what its download card says."""
    (file,) = chat.server.get(f"/runs/{run['id']}/files")
    book = openpyxl.load_workbook(io.BytesIO(run["files"][file["name"]]), data_only=True)
    return book, chat.server.get(f"/deliveries/{file['id']}/figures")


def rows(sheet, first=4):
    return [*sheet.iter_rows(min_row=first, values_only=True)]


def test_the_sample_invoices_become_a_fully_traced_workbook_with_no_model(chat):
    run = chat.upload(SAMPLES).run(SKILL)
    assert (run["status"], run["review"]) == ("done", [])
    assert run["outputs"]["totals"] == [
        {"currency": "GBP", "invoices": 8, "spend": 9413.0},
        {"currency": "EUR", "invoices": 3, "spend": 5179.9},
        {"currency": "USD", "invoices": 1, "spend": 1080},
    ]
    assert "**GBP 9,413.00**, **EUR 5,179.90** and **USD 1,080.00**" in run["answer"]
    book, card = workbook_of(chat, run)
    assert (card["untraced"], card["caveats"]) == ([], [])
    assert {"sheet Summary, F4", "sheet Invoices, J2"} <= {one["place"] for one in card["traced"]}
    assert rows(book["Summary"])[0] == ("GBP", 8, 7052.5, 1410.5, 950, 9413)
    assert rows(book["By supplier"])[0] == ("Northwind Paper Ltd", 3, 3099, 0, 0)
    assert rows(book["By month"])[1] == (datetime(2026, 10, 1), 3478.4, 1728, 1080)
    assert dict(rows(book["Not counted"], 2)) == {
        "northwind portal copy.html": "A copy of another file",
        "quote-office-chairs.txt": "Not an invoice",
    }


def test_an_invoice_that_does_not_add_up_waits_for_a_person(chat):
    def invoice(supplier, number, day, vat):
        amounts = f"Subtotal: 100.00\nVAT: {vat}\nTotal: 120.00"
        return f"{supplier}\n1 Mill Lane\n\nInvoice no: {number}\nDate: {day}\n{amounts}\n"

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", invoice("Studio 54 Ltd", "007", "3 March 2026", "20.00"))
        archive.writestr("b.txt", invoice("=Star* Ltd", "B-2", "9 March 2026", "12.00"))
        archive.writestr("c.txt", invoice("Late Ltd", "C-3", "1 April 2026", "1.00"))
    first = chat.upload({"bills.zip": packed.getvalue()}).run(SKILL, month="2026-03")
    assert (first["status"], first["files"]) == ("review", {})
    assert [one["file"] for one in first["review"]] == ["bills.zip/b.txt"]

    review = f"/runs/{first['id']}/review"
    chat.server.post(
        f"{review}/decisions", action="correct", file="bills.zip/b.txt", field="vat", value="20"
    )
    run = chat.server.ended(chat.server.post(f"{review}/continue")["run"])
    assert run["outputs"]["totals"] == [{"currency": None, "invoices": 2, "spend": 240}]
    book, card = workbook_of(chat, run)
    assert rows(book["By supplier"]) == [
        ("=Star* Ltd", 1, 120),
        ("Studio 54 Ltd", 1, 120),
        ("Total", 2, 240),
    ]
    assert (card["untraced"], len(card["decisions"]), book["Invoices"]["C2"].value) == (
        [],
        1,
        "007",
    )


def test_each_request_finds_its_own_skill(chat):
    for request, skill in {
        "Make a spend workbook from these invoices": SKILL,
        "Make the monthly report for November 2026": "customer-service-monthly-report",
        "Total tickets and escalations for the last two months": "customer-service-monthly-report",
        "Say hello world": "hello-world",
    }.items():
        assert chat.ask(request)["outputs"]["form"]["skill"] == skill
