import docx
import pytest

from dabhand_kit.handing.numbers import amount, figures_in
from tests.harness.word import saved


@pytest.mark.parametrize(
    "text",
    [
        "On 8 November 2026, 08/11/2026, 2026-11-08, 8.11.26, Nov 8, 2026 or 8–14 Nov",
        "Am 8. November 2026, le 1er août, el 8 de noviembre de 2026, 08-Nov-26, 11/2026",
        "In 2026, Q4 2026, 2026-W45, 2026 Q4, FY2026 and 2025/26, at 09:30 or 5pm",
        "2. See page 3 of 12, table 2, row 4 and step 1, on the 3rd floor, for tier 2",
        "INV-2026-204, B2B, #4471, No. 18, Tel: 020 7946 0000, +44 20 7946 0000",
        "8.11.26",
        "Rechnung 2026-0815",
        "2026.11.08, 2026-11-08T10:30:00Z, w/e 8/11, Nov '26, FY 2026/27, Q4/2026, the 1990s",
        "Annual report 2026, the 2027 budget, the end of 2026, 1, 8 and 15 November, 9–5pm, 14h30",
        "Spend by supplier, 2026",
        "Page 120 of 500, Page 1/3, Seite 2 von 5, pp. 4-6, weeks 45–48, KW 45, Week 45, 2026",
        "Note 2: see section 2.1, Fig. 2, 2.1.3 and [1], ISO 9001, SW1A 1AA, 020 7946 0958",
        "a1@example.org, https://example.org/2/40",
    ],
)
def test_dates_and_names_are_not_figures(text):
    assert [number.text for number in figures_in(text)] == []


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("In November 31 orders came, and in 2026 orders we lost 12", ["31", "2026", "12"]),
        ("12 may close, 3 out of 5, this week 40 tickets", ["12", "3", "5", "40"]),
        ("£1,204.50, EUR12, 1.204,5 and 1\u00a0204", ["1204.5", "12", "1204.5", "1204"]),
        ("In November 25 were late, and last week 12 left, for 2000 people", ["25", "12", "2000"]),
        ("Phone 120 (35), Total-6,224, up-5%, £5 May", ["120", "35", "6224", "0.05", "5"]),
        ("JPY1200, Rs500, 售出1200件, 4.0 per cent", ["1200", "500", "1200", "0.04"]),
        ("-3.5%, +2 % and 1.2k, from 10-20", ["-0.035", "0.02", "1200", "10", "20"]),
    ],
)
def test_figures_are_found_among_them(text, amounts):
    assert [amount(number.text) for number in figures_in(text)] == amounts


@pytest.mark.parametrize(
    ("column", "text", "is_figure"),
    [
        ("Year", "2026", False),
        ("Last year", "1845", True),
        ("Order no.", "10442", False),
        ("No", "41", True),
        ("Invoice", "£1,200", True),
        ("Supplier", "Studio 54", False),
        ("Customer", "54", True),
    ],
)
def test_a_columns_heading_can_make_digits_a_name(column, text, is_figure):
    assert any(figures_in(text, column=column)) == is_figure


def test_a_templates_numbers_are_given_but_not_a_number_that_only_equals_one(chat):
    template = docx.Document()
    template.add_paragraph("Our promise is to answer 95% of calls within 20 seconds.")
    template.add_paragraph("Calls this month: [Calls]")
    chat.upload({"template.docx": saved(template)})
    chat.python(
        "import docx; d = docx.Document('template.docx')\n"
        "d.paragraphs[1].text = 'Calls this month: 4,321'; d.add_paragraph('We lost 20 staff.')\n"
        "d.save('out.docx')"
    )
    result = chat.tool("hand_over", path="out.docx")
    assert [(one["text"], one["kind"]) for one in result["traced"]] == [
        ("95%", "given"),
        ("20", "given"),
    ]
    assert [one["text"] for one in result["untraced"]] == ["4,321", "20"]
    trail = chat.server.get(f"/conversations/{chat.id}/figures/{result['traced'][0]['figure']}")
    assert "answer 95% of calls" in str(trail) and "template.docx" in str(trail)
