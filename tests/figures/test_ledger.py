import io
import zipfile

import docx
import pytest

from tests.harness.samples import word_lines

PREAMBLE = (
    "import docx; from dabhand_kit import figures, host\n"
    "a, b = figures.get('f1'), figures.get('f2'); document = docx.Document()\n"
)


@pytest.fixture(scope="module")
def chat(_plain_server):
    """Its ledger holds f1 = 1,200 and f2 = 34.5."""
    chat = _plain_server.conversation().upload(
        {"in/a 7.txt": b"Amount: 1200", "in/b.txt": b"Amount: 34.5"}
    )
    chat.tool("extract", files=["."], fields=[{"name": "amount", "type": "number"}])
    return chat


def hand_over(chat, code):
    made = chat.python(f"{PREAMBLE}{code}\ndocument.save('out.docx')")
    assert made["exit_code"] == 0, made["stderr"]
    result = chat.tool("hand_over", path="out.docx")
    return result, chat.server.http.get(f"/deliveries/{result['file']['id']}").content


def test_references_are_filled_counted_and_sourced(chat):
    result, content = hand_over(
        chat, "document.add_paragraph(f'{a} + {b} = {a + b:,.2f}, or {b / a:.1%}')"
    )
    assert [place["text"] for place in result["traced"]] == ["1,200", "34.5", "1,234.50", "2.9%"]
    assert result["untraced"] == []
    lines = word_lines(content)
    assert lines[:2] == ["1,200 + 34.5 = 1,234.50, or 2.9%", "Sources"]
    assert lines[4:6] == ["a 7.txt | Amount: 1,200\tline 1", "b.txt | Amount: 34.5\tline 1"]
    assert word_lines(chat.file("out.docx"))[0].startswith("{{f1}} + {{f2}}")


def test_a_reference_split_across_runs_keeps_the_formatting_round_it(chat):
    _, content = hand_over(
        chat,
        "p = document.add_paragraph('Paid ')\n"
        "p.add_run('{{f').bold = True; p.add_run('1}')\n"
        "p.add_run('} and\\t{{f2}} now').italic = True",
    )
    runs = docx.Document(io.BytesIO(content)).paragraphs[0].runs
    assert [(run.text, run.bold, run.italic) for run in runs if run.text] == [
        ("Paid ", None, None),
        ("1,200", True, None),
        (" and\t", None, True),
        ("34.5", None, True),
        (" now", None, True),
    ]


def test_tables_and_headers_are_filled_and_each_place_is_bookmarked(chat):
    result, content = hand_over(
        chat,
        "document.add_table(2, 1).cell(1, 0).text = f'{a}'\n"
        "document.sections[0].header.paragraphs[0].text = f'{b}'",
    )
    assert [place["place"] for place in result["traced"]] == ["table 1, row 2", "header"]
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        assert b'"_Dabhand1"' in package.read("word/document.xml")
        assert b'"_Dabhand2"' in package.read("word/header1.xml")
        assert b"DabhandDigest" in package.read("docProps/custom.xml")


def test_a_typed_number_is_untraced_even_if_it_equals_a_figure(chat):
    text = (
        "1. On 8 November 2026 (2026-11-08, 09:30) in 2026, INV-204 and a 7.txt "
        "gave 1,200 and 12% and 2026 orders; in November 31 orders"
    )
    result, _ = hand_over(chat, f"document.add_paragraph({text!r})")
    found = [(number["text"], number["resembles"][:1]) for number in result["untraced"]]
    assert found == [("1,200", ["f1"]), ("12%", []), ("2026", []), ("31", [])]
    assert result["traced"] == []


def test_the_server_works_out_a_formula_from_its_own_rows(chat):
    result, _ = hand_over(chat, "a.value += 1000; document.add_paragraph(f'{a - b}')")
    assert result["traced"][0]["text"] == "1,165.5"


def test_a_constant_from_the_models_code_is_marked_and_the_mark_is_inherited(chat):
    result, _ = hand_over(chat, "c = a * 3; document.add_paragraph(f'{c} {c + b} {sum([a, b])}')")
    assert [place["typed_by_model"] for place in result["traced"]] == [["3"], ["3"], []]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (["constant", "6224"], "at least one other figure"),
        (["sum", ["figure", "f999"]], "no figure f999"),
        (["quotient", ["figure", "f1"], ["constant", "0"]], "divides by zero"),
        (["sum", ["figure", "f1"], ["constant", "1e999999"]], "too large"),
        (["power", ["figure", "f1"]], "no 'power'"),
        ([1, 2], "malformed"),
    ],
)
def test_a_bad_formula_is_refused(chat, formula, reason):
    result = chat.python(f"{PREAMBLE}host.ask('figures.record', formula={formula}, label='')")
    assert reason in result["stderr"]


@pytest.mark.parametrize(
    ("text", "reason"), [("{{f999}}", "no figure f999"), ("{{f1:>99}}", "number format")]
)
def test_a_bad_reference_stops_the_hand_over(chat, text, reason):
    chat.python(f"{PREAMBLE}document.add_paragraph({text!r}); document.save('bad.docx')")
    assert reason in chat.try_tool("hand_over", path="bad.docx").json()["error"]


def test_another_conversation_cannot_use_the_figures(chat):
    assert "no figure f1" in chat.server.conversation().python(PREAMBLE)["stderr"]


def test_other_formats_are_handed_over_as_they_are_and_a_false_docx_is_not(chat):
    chat.python("open('out.csv', 'w').write('a,1'); open('false.docx', 'w').write('a,1')")
    file = chat.tool("hand_over", path="/conversation/out.csv")["file"]
    assert chat.server.http.get(f"/deliveries/{file['id']}").content == b"a,1"
    assert "not a Word file" in chat.try_tool("hand_over", path="false.docx").json()["error"]


def test_a_typed_constant_and_a_source_made_by_code_are_shown_to_the_reader(chat):
    chat.python("open('made.txt', 'w').write('Amount: 99999')")
    row = chat.tool("extract", files=["made.txt"], fields=[{"name": "amount", "type": "number"}])[
        "rows"
    ][0]
    made = row["values"]["amount"].split()[1]
    result, content = hand_over(chat, f"document.add_paragraph(f'{{a * 0 + 77777}}' + {made!r})")
    caveats = [
        "77,777 was worked out with 0 and 77777, which the model typed.",
        "'made.txt' was made by code in this conversation, and not attached.",
    ]
    assert result["file"]["caveats"] == word_lines(content)[-2:] == caveats


def test_a_reference_that_would_not_be_filled_in_stops_the_hand_over(chat):
    chat.python(
        f"{PREAMBLE}import pandas; t = pandas.DataFrame([str(a)])\n"
        "t.to_json('r.json'); t.to_html('r.html')"
    )
    for path in ("r.json", "r.html"):
        assert "holds {{f1}}" in chat.try_tool("hand_over", path=path).json()["error"]
