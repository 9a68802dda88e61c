"""How files are cut up, in process: the sandbox adds nothing to it."""

import io

import pptx
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand_kit.passages.cutting import cut
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.formats.read import read_document


def passages(text, name):
    return list(cut(read_document(text.encode(), name).lines))


def test_a_heading_begins_a_passage_and_is_the_context_of_the_next():
    paragraph = "Staff may claim for trains and buses. " * 8
    text = f"# Leave\n\nAsk first.\n\n# Travel\n\n{paragraph}\n\nTaxis need a receipt.\n"
    leave, travel, taxis = passages(text, "policy.md")
    assert (leave.place, leave.text, leave.context) == ("line 1", "Leave\nAsk first.", "")
    assert travel.text.startswith("Travel\nStaff may claim")
    assert (taxis.place, taxis.text, taxis.context) == ("line 9", "Taxis need a receipt.", "Travel")


def test_rows_far_down_a_table_keep_their_column_names():
    rows = "".join(f"INV-{number},Acme,{number}\n" for number in range(100))
    last = passages(f"Invoice,Customer,Amount\n{rows}", "invoices.csv")[-1]
    assert last.context == "Invoice | Customer | Amount"
    assert last.text.endswith("INV-99 | Acme | 99")


def test_a_passage_keeps_to_one_page():
    lines = [Line("page 1, line 9", "It ends"), Line("page 2, line 1", "overleaf.")]
    assert [passage.place for passage in cut(lines)] == ["page 1, line 9", "page 2, line 1"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.text("ab .。", min_size=1), st.integers(1, 400), st.booleans())))
def test_nothing_is_lost_and_no_passage_is_long(parts):
    lines = [Line("line 1", text * times, heading=heading) for text, times, heading in parts]
    texts = [passage.text for passage in cut(lines)]
    assert "".join("".join(texts).split()) == "".join(line.text for line in lines).replace(" ", "")
    assert all(len(text) <= 700 for text in texts)


def test_slides_give_their_groups_tables_and_notes():
    deck, file = pptx.Presentation(), io.BytesIO()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Plans"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Open in Leeds"
    table = slide.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Rent", "900"
    slide.notes_slide.notes_text_frame.text = "Thank the landlord."
    hidden = deck.slides.add_slide(deck.slide_layouts[5])
    hidden.shapes.title.text = "Last year's"
    hidden.element.set("show", "0")
    deck.save(file)
    lines = read_document(file.getvalue(), "a.pptx").lines
    assert [(one.place, one.text) for one in cut(lines)] == [
        ("slide 2", "Plans\nOpen in Leeds\nRent | 900"),
        ("slide 2, notes", "Thank the landlord."),
    ]
