"""A bundled report, customised in the wizard."""

import io

import docx
import openpyxl

from tests.harness import library
from tests.harness.dabhand import cards, skill_md
from tests.harness.drafts import Draft
from tests.harness.samples import ROOT, word_text

MONTHLY, INVOICES = "customer-service-monthly-report", "invoice-spend"


def settings_of(draft):
    """Labels go by their field's name, which a text may have too."""
    return {
        f"{one['key']} labels" if one["kind"] == "labels" else one["key"]: one
        for group in draft["customisation"]["groups"]
        for one in group["settings"]
    }


def answered(draft, values):
    for key, value in values.items():
        settings_of(draft)[key]["value"] = value
    return draft.answer()


def untraced(server, run):
    (file,) = server.get(f"/runs/{run['id']}/files")
    return server.get(f"/deliveries/{file['id']}/figures")["untraced"]


def old_report():
    document, content = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "Harbour Ltd, 12 Quay Street, Leith"
    document.sections[0].footer.paragraphs[0].text = "[Total calls] calls, signed by [Your name]"
    document.add_heading("Monthly review", 0)
    document.add_paragraph("September 2026", "Subtitle")
    document.add_paragraph("We answered 5,120 queries, and passed 190 on, which is 3.7%.")
    document.add_paragraph("Everyone expects that a new phone system will bring 900 fewer soon.")
    document.save(content)
    return content.getvalue()


def weekly(day, calls):
    figures = f"Rings: {calls}\nCases: 3\nEscalations: 40\nCallbacks: 10\n"
    return {f"{day}.txt": f"Week ending: {day} November 2026\n{figures}".encode()}


def test_the_monthly_report_is_renamed_throughout_and_stays_traced(server, chat):
    draft = Draft.start(server, skill=MONTHLY)
    draft.files.upload({"template/Ours.docx": old_report()})
    (problem,) = answered(draft, {"tickets": "Calls", "escalations": "calls"}).check()["problems"]
    assert "“Tickets” and “Escalations” cannot both be" in problem["message"]

    names = {"title": "Help desk: 24/7 review", "escalations": "Tier 2 handovers"}
    names |= {"rate": "Handover rate", "week_ending": '*Week* "to" {{f1}}', "by_week": "=A1*B1*C1"}
    parts = {"sections": ["Key figures", "Summary", "Trend", "Week by week"], "chart": "Bar"}
    # The skill's own tests run on samples that have no callbacks.
    read = {"tickets labels": ["rings"], "further": ["Callbacks: Total", "Backlog", ""]}
    skill = library.publish_draft(server, answered(draft, names | parts | read).build()["skill"])
    for day in (1, 8, 15, 22, 29):
        chat.upload(weekly(day, 1000 + day))
    run = chat.run(MONTHLY, month="2026-11")
    assert run["outputs"]["totals"] == {"tickets": 5075, "escalations": 200}
    for words in (
        "**5,075 calls** and **200 tier 2 handovers** over 5 weeks, a handover rate",
        "Callbacks came to **50**",
        "“Backlog” could not be read for any week, so it is left out.",
    ):
        assert words in run["answer"]
    report = run["files"][name := "Help desk 24 7 review, November 2026.docx"]
    text = word_text(report).partition("Sources")[0]
    assert text.startswith("Help desk: 24/7 review\nNovember 2026\n")
    assert (
        '=A1*B1*C1\n*Week* "to" { {f1}} | Calls | Tier 2 handovers | Handover rate | Callbacks'
        in text
    )
    assert "Calls a week" in text
    assert not any(old in text.lower() for old in ("ticket", "escalation", "notes", "5,120"))
    document = docx.Document(io.BytesIO(report))
    assert document.element.xpath("//wp:docPr/@descr")[0].startswith("Bar chart. Calls: ")
    page = document.sections[0]
    assert page.header.paragraphs[0].text == "Harbour Ltd, 12 Quay Street, Leith"
    assert page.footer.paragraphs[0].text == "5,075 calls, signed by [Your name]"
    assert untraced(server, run) == []

    changed = chat.upload({name: report}).run(
        MONTHLY, month="2026-11", report=name, sections=["no Week by week"]
    )
    assert "*Week*" not in word_text(changed["files"][name]).partition("Sources")[0]

    (form,) = cards(chat.ask("Make the help desk 24/7 review")["events"], "form")
    assert form["skill"] == MONTHLY

    again = Draft.start(server, skill=skill["key"])
    kept = settings_of(again)
    assert (kept["tickets"]["value"], kept["tickets labels"]["usual"]) == ("Calls", ["rings"])
    assert "template/Ours.docx" in again.files.paths()


def test_the_invoice_workbook_keeps_its_formulas_under_any_headings(server, chat):
    vendor, tax = "Vendor's 6\" name", "税 [20%]"
    names = {"supplier": vendor, "total": "Gross, # (£)", "net": "=SUM(A1)", "vat": tax}
    names |= {"currency": "{{f1}}", "spend": "Cost", "listed": "Bills 2026", "summary": "Bob's"}
    further = ["PO number", "Discount: Amount", "VAT %: Amount", "VAT #"]
    parts = {"sheets": ["By supplier", "By month"], "further": further}
    draft = answered(Draft.start(server, skill=INVOICES), names | parts | {"month_chart": "Line"})
    # Its own test would read all the samples again, which the monthly report's has shown to work.
    library.save(server, key := draft.build()["skill"], {"evals/evals.json": None})
    library.publish_draft(server, key)
    late = "Late Ltd\n1 Mill Lane\n\nInvoice no: C-3\nPO number: 0042\nDate: 30 November 2026\n"
    for sample in (ROOT / "skills" / INVOICES / "examples/invoices").glob("harbour-*.txt"):
        chat.upload({sample.name: sample.read_bytes()})
    run = chat.upload({"late.txt": f"{late}VAT #: GB 123\nTotal: £100.00\n".encode()}).run(INVOICES)
    assert run["outputs"]["totals"] == [{"currency": "GBP", "invoices": 2, "spend": 1906}]
    content = run["files"]["Cost, November 2026.xlsx"]
    book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    summary, vendors, _, bills, _ = ([*sheet.iter_rows(values_only=True)] for sheet in book)
    assert book.sheetnames == ["Bob's", "By vendor's 6\" name", "By month", "Bills 2026", "Sources"]
    assert summary[2:4] == [
        ("{ {f1}}", "Invoices", "=SUM(A1)", tax, f"With no {tax} shown", "Gross, # (£)"),
        ("GBP", 2, 1505, 301, 100, 1906),
    ]
    assert vendors[2:4] == [
        (vendor, "Invoices", "Cost in GBP"),
        ("Harbour Cleaning Services", 1, 1806),
    ]
    headings, harbours, lates = (row[-4:] for row in bills[:3])
    assert headings == ("PO number", "Discount", "VAT %", "VAT #")
    assert (lates, {301, "301.00"} & {*harbours}) == (("0042", None, None, "GB 123"), set())
    assert untraced(server, run) == []


def test_anyones_skill_can_have_settings_and_damaged_ones_are_named(server, chat):
    declared = (
        '{"groups": [{"heading": "Names", "settings": [{"key": "title", "label": "Title"}]}]}'
    )
    script = (
        "import os, pathlib\nfrom dabhand_kit.customised import settings\n"
        "print(settings(pathlib.Path(os.environ['SKILL_DIR']))['title'])"
    )
    files = {"SKILL.md": skill_md("visits"), "customise.json": f"\ufeff{declared}", "a.py": script}
    server.write_skill(files)
    title = "Visits\u200cها"  # With the joiner that Persian is spelled with.
    draft = answered(Draft.start(server, skill="visits"), {"title": title})
    library.publish_draft(server, draft.build()["skill"])
    assert chat.tool("run_script", skill="visits", script="a.py")["stdout"] == f"{title}\n"

    of_labels = {
        "customise.json": declared.replace('"key"', '"kind": "labels", "key"'),
        "references/fields.json": '[{"name": "title", "labels": 5}]',
    }
    for name, files, said in (
        ("odd", {"customise.json": '{"groups": [{}]}'}, "groups.0.heading"),
        ("odder", of_labels, "labels of title"),
    ):
        server.add_skill(name, {"SKILL.md": skill_md(name), **files})
        refusal = server.http.post("/library/wizard/drafts", json={"skill": name})
        assert (refusal.is_client_error, said in refusal.text) == (True, True)
