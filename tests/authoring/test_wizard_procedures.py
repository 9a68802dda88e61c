"""First drafts from what people have written, with no model."""

from textwrap import wrap

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.harness.drafts import Draft
from tests.harness.office_files import saved

TITLE, PURPOSE = "Paying a refund", "Refunds are paid quickly, and only once."
STEPS = [
    "Find the order.",
    "Check that the goods came back within thirty days, and that they are in a state to be sold "
    "again.",
    "Pay it back.",
]


def word(*blocks):
    """Each block is a paragraph, a style with its paragraphs, or a table's rows."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Internal"
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        else:
            style, *texts = (None, block) if isinstance(block, str) else block
            for text in texts:
                document.add_paragraph(text, style)
    return saved(document.save)


def pdf(*pages):
    def draw(file):
        canvas = Canvas(file)
        for number, lines in enumerate(pages, 1):
            for at, line in enumerate([*lines, "Internal", f"Page {number} of {len(pages)}"]):
                canvas.drawString(60, 780 - 16 * at, line)
            canvas.showPage()
        canvas.save()

    return saved(draw)


LINES = [
    *("Finance", f"SOP-014 {TITLE}", "Version 3, approved in May 2026", "1 Purpose", PURPOSE),
    "STEPS",
    *(line for n, step in enumerate(STEPS, 1) for line in wrap(f"Step {n}: {step}", 60)),
    *("3 Notes", "1. Finance pays."),
]
ROWS = "".join(f"<tr><td>{n}<td>{step}" for n, step in enumerate(STEPS, 1))
LAYOUTS = {
    "styled.docx": word(
        ("Title", "Standard Operating Procedure"),
        [("Title", TITLE), ("Owner", "Finance")],
        *("1.\tPurpose\t1", "2.\tProcedure\t2"),
        *(("Heading 1", "1. Purpose"), PURPOSE),
        *(("Heading 1", "2. Procedure"), ("List Number", *STEPS)),
        *(("Heading 1", "3. Common mistakes"), ("List Bullet", "Finance pays.")),
    ),
    "unstyled.docx": word(
        *(TITLE, "Why we do this", PURPOSE, "What to do"),
        [("Step", "Action"), *((f"Step {n}", step) for n, step in enumerate(STEPS, 1))],
        *("If the till is shut", "Finance pays."),
    ),
    "headed.docx": word(
        *(("Title", TITLE), PURPOSE),
        *(("Heading 2", f"Step {n}: {step}") for n, step in enumerate(STEPS, 1)),
        *(("Heading 2", "Questions?"), "Finance pays."),
    ),
    "prose.docx": word(TITLE, f"Purpose: {PURPOSE}", " ".join(STEPS), "Notes", "Finance pays."),
    "paged.pdf": pdf(LINES[:7], LINES[7:]),
    "wide.txt": "\r\n".join(LINES).encode("utf-16"),
    "table.html": f"<h1>{TITLE}</h1><p>{PURPOSE}<table>{ROWS}</table><p>Finance pays.".encode(),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_procedure_gives_its_title_purpose_and_steps_in_any_layout(server, name):
    draft = Draft.from_procedure(server, name, LAYOUTS[name])
    assert (draft["title"], draft["purpose"], draft["steps"]) == (TITLE, PURPOSE, STEPS)
    assert "Finance pays." in draft["notes"] and "Internal" not in draft["notes"]


def test_a_step_keeps_its_own_list_and_the_other_columns_of_its_row(server):
    nested = word(("List Number", "Pay by:"), ("List Bullet 2", "card"), ("List Number", "File."))
    assert Draft.from_procedure(server, "a.docx", nested)["steps"] == ["Pay by:\n- card", "File."]
    table = word([("Who", "Task"), ("HR", "Send the letter"), ("", "File it")])
    draft = Draft.from_procedure(server, "new_leavers.docx", table)
    assert (draft["title"], draft["steps"]) == (
        "New leavers",
        ["Send the letter (Who: HR)", "File it"],
    )


def test_a_file_that_is_cut_short_is_refused_by_name(server):
    content = LAYOUTS["styled.docx"][:900]
    cut = server.http.post("/library/wizard/procedures?name=a.docx", content=content)
    assert cut.status_code == 422 and "a.docx" in cut.text


@pytest.mark.parametrize(
    ("description", "title", "steps"),
    [
        (
            "I want a skill to chase late invoices. Find them, then write to Mr. Shah.",
            "Chase late invoices",
            ["Chase late invoices.", "Find them", "Write to Mr. Shah."],
        ),
        (
            "When a parcel is lost, check the tracking page and tell the customer so. "
            "If it was insured, find the receipt and make a claim.",
            "Parcel is lost",
            [
                "Check the tracking page",
                "Tell the customer so.",
                "If it was insured, find the receipt and make a claim.",
            ],
        ),
        ("Add a supplier:\n1. Ring them\n2. Pay", "Add a supplier", ["Ring them", "Pay"]),
        ("Answer reports from tenants", "Answer reports", ["Answer reports from tenants"]),
        ("Every Friday I total the hours from our timesheets", "Hours report", []),
        ("Turn depot returns into a monthly report", "Depot returns report", []),
    ],
)
def test_a_description_gives_steps_or_else_a_report(server, description, title, steps):
    draft = Draft.start(server, description=description)
    assert (draft["title"], draft["steps"], bool(draft["report"])) == (title, steps, not steps)
