import subprocess
import sys
import time

import pytest

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.evidence import Unsupported, check
from dabhand_kit.reading.fields import Field, Value

COUNT = Field("tickets", "number", whole=True)
AMOUNT = Field("amount", "number")
WEEK = Field("week_ending", "date", of_range="last")
NAME = Field("supplier", "text")


def document(text):
    lines = text.split("\n")
    return Document("text", tuple(Line(f"line {n}", x) for n, x in enumerate(lines, 1)))


def test_the_value_comes_back_with_the_documents_own_words_and_place():
    source = document("Notes\nThis week’s “Tickets” – total | 1,227 | fine")
    value = check(source, COUNT, "1227.0", 'this  WEEK\'S "tickets" - total 1,227', line=0)
    assert value == Value("1227", "line 2", "This week’s “Tickets” – total | 1,227")


def test_a_quote_may_run_over_lines():
    source = document("Notes on the week ending 8\nNovember 2026, which was busy")
    value = check(source, WEEK, "2026-11-08", "week ending 8 November 2026")
    assert value == Value("2026-11-08", "line 1", "week ending 8\nNovember 2026")


def test_the_line_that_was_named_is_preferred():
    source = document("Tickets: 48\nTickets: 48\nTickets: 48")
    assert check(source, COUNT, "48", "Tickets: 48", line=1).locator == "line 2"
    assert check(source, COUNT, "48", "Tickets: 48", line=99).locator == "line 1"


def test_a_place_that_bears_the_value_out_is_preferred_to_one_that_cuts_it():
    assert (
        check(document("1,227 in all\n227 in all"), COUNT, "227", "227 in all").locator == "line 2"
    )


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        (COUNT, "took in 1.227.", "1227"),
        (COUNT, "Tickets | 1 | 227", "227"),
        (COUNT, "Login trouble (286)", "286"),
        (COUNT, "Twelve went to second line", "12"),
        (COUNT, "There were no escalations", "0"),
        (COUNT, "we handed over 48", "48"),
        (AMOUNT, "Refund | (35.50)", "-35.5"),
        (AMOUNT, "we paid €1 204,50", "1204.5"),
        (AMOUNT, "Revenue was 1,204", "1204"),
        (WEEK, "2–8 November 2026", "2026-11-08"),
        (WEEK, "Sunday 08/11/2026", "2026-11-08"),
        (NAME, "Billed by Acme Ltd.", "Acme Ltd"),
    ],
)
def test_a_value_is_found_however_the_document_spells_it(field, text, value):
    assert check(document(text), field, value, text).value == value


@pytest.mark.parametrize(
    ("field", "text", "value", "quote", "message"),
    [
        (COUNT, "took in 1,227", "1227", "received 1,227", "not in the document"),
        (COUNT, "took in 1,227", "1227", " | ", "empty"),
        (COUNT, "took in 1,227", "1,227", "1,227", "plain decimal"),
        (COUNT, "took in 1,227", "1272", "1,227", "not in the quote"),
        (COUNT, "took in 1,227", "1.227", "1,227", "not in the quote"),
        (COUNT, "took in 1,227", "1227", "took in", "not in the quote"),
        (COUNT, "1,227 this time", "227", "227 this time", 'the document says "1,227"'),
        (COUNT, "1 227 this time", "227", "227 this time", "cuts a number short"),
        (COUNT, "took in 1,227", "1", "took in 1", "cuts a number short"),
        (COUNT, "Tickets | 1 | 227", "1227", "1227", "not in the quote"),
        (COUNT, "about 1,200 came", "1200", "1,200 came", "roughly"),
        (COUNT, "about\n1,200 came", "1200", "1,200 came", "roughly"),
        (COUNT, "1.2k came", "1200", "1.2k", "rounded"),
        (COUNT, "up 12%", "12", "up 12", "not a whole count"),
        (COUNT, "on 8 November 2026", "8", "8", "not in the quote"),
        (COUNT, "order INV-227", "227", "227", "not in the quote"),
        (COUNT, "twenty-two came", "2", "two came", "not in the quote"),
        (AMOUNT, "Change: -35", "35", "35", "not in the quote"),
        (AMOUNT, "Refund | (35)", "35", "35", "not in the quote"),
        (AMOUNT, "Sum: 1.204\nTax: 3,40", "1.204", "1.204", "not in the quote"),
        (AMOUNT, "Sum: 1.204", "1204", "1.204", "Nothing shows"),
        (AMOUNT, "Sum: 1,204", "1.204", "1,204", "Nothing shows"),
        (WEEK, "18 November 2026", "2026-11-08", "8 November 2026", "gives 2026-11-18"),
        (WEEK, "2–8 November 2026", "2026-11-02", "2–8 November", "gives 2026-11-08"),
        (WEEK, "08/11/2026", "2026-11-08", "08/11/2026", "could mean"),
        (WEEK, "8 November", "2026-11-08", "8 November", "has no year"),
        (WEEK, "8 November 2026", "8 Nov", "8 November", "2026-11-08"),
        (NAME, "Acmeco Ltd", "Acme", "Acme", "not in the quote"),
        (NAME, "INV-0042", "INV-004", "INV-004", "not in the quote"),
        (NAME, "Acme", "", "Acme", "not in the quote"),
    ],
)
def test_a_claim_that_the_document_does_not_bear_out_is_refused(field, text, value, quote, message):
    with pytest.raises(Unsupported, match=message):
        check(document(text), field, value, quote)


@pytest.mark.parametrize("quote", ["1", "1 " * 20_000])
@pytest.mark.parametrize("field", [COUNT, WEEK, NAME])
def test_a_repetitive_document_is_checked_quickly(field, quote):
    started = time.process_time()
    with pytest.raises(Unsupported):
        check(document("1 " * 100_000), field, "2026-11-08" if field is WEEK else "7", quote)
    assert time.process_time() - started < 5


def test_checking_needs_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import dabhand_kit.reading.evidence;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"{'dabhand_kit'}"
