"""What a person is offered where no value is taken, and what a folder settles instead."""

from dataclasses import replace

import pytest

from dabhand_kit.reading.evidence import Undecided, check
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.habits import Hints, habits_of, hints_for
from dabhand_kit.reading.rules.find import find
from tests.kit.reading.asking import WEEKLY, findings
from tests.kit.reading.test_evidence import AMOUNT, COUNT, WEEK, document


@pytest.mark.parametrize(
    ("field", "text", "offered"),
    [
        (WEEK, "Week ending: 08/11/2026", ["2026-11-08", "2026-08-11"]),
        (WEEK, "Week ending: Week 45, 2026", ["2026-11-08"]),
        (AMOUNT, "Amount: 1.204", ["1204", "1.204"]),
        (COUNT, "Tickets: 1.2k", ["1200"]),
        (COUNT, "Tickets: about 1,200", ["1200"]),
        (COUNT, "Tickets: 1,200–1,300", ["1200", "1300"]),
        (COUNT, "Tickets: 1,204\nTotal tickets: 1,240", ["1204", "1240"]),
        (COUNT, "Metric,Email,Phone\nTickets,700,504", ["700", "504"]),
        (COUNT, "It snowed 3 times. On 2 November we had 412 tickets, up 4%.", ["412"]),
    ],
)
def test_a_doubt_offers_each_reading(field, text, offered):
    assert [each.value for each in findings(text, [field])[field.name].candidates] == offered


@pytest.mark.parametrize(
    ("field", "text", "claim", "offered"),
    [
        (WEEK, "08/11/2026", "2026-11-08", ["2026-11-08", "2026-08-11"]),
        (COUNT, "1.2k came", "1200", ["1200"]),
        (COUNT, "about 1,200 came", "1200", ["1200"]),
    ],
)
def test_a_sound_quote_that_leaves_its_value_open_is_for_a_person(field, text, claim, offered):
    with pytest.raises(Undecided) as raised:
        check(document(text), field, claim, text)
    assert [each.value for each in raised.value.doubt.candidates] == offered


def test_a_rounded_amount_is_taken_and_marked():
    for value in (
        findings("Amount: £1.2k", [AMOUNT])["amount"],
        check(document("£1.2k"), AMOUNT, "1200", "1.2k"),
    ):
        assert (value.value, value.rounded) == ("1200", True)


def test_a_value_says_its_cell_and_whether_it_was_scanned():
    source = read_document(b"Metric,Last week,This week\nTickets,7,7", "a.csv")
    scan = replace(source, lines=tuple(replace(line, ocr=True) for line in source.lines))
    value = find(scan, WEEKLY)["tickets"]
    assert (value.cell, value.ocr) == (2, True)
    assert check(scan, COUNT, "7", "Tickets | 7 | 7").ocr


def in_folder(field: Field, *texts: str):
    documents = [document(text) for text in texts]
    hints = hints_for([habits_of(each) for each in documents])
    return getattr(find(hints[0].given_to(documents[0]), [field])[field.name], "value", None)


@pytest.mark.parametrize(
    ("field", "texts", "value"),
    [
        (WEEK, ["Week ending: 8 Nov", "Week ending: 1 Nov 2026"], "2026-11-08"),
        (WEEK, ["Week ending: 3 Jan", "Week: 2026-W52"], "2027-01-03"),
        (WEEK, ["Week ending: 8 Nov", "1 Nov 2026", "2 Nov 2025"], None),
        (WEEK, ["Week ending: 08/11/2026", "15/11/2026"], "2026-11-08"),
        (WEEK, ["Week ending: 08/11/2026", "15/11/2026", "11/22/2026"], None),
        (WEEK, ["Week ending: 08/11/2026\nIssued: 9 Nov 2026"], "2026-11-08"),
        (WEEK, ["Support 2026\nWeek ending: 8 Nov"], "2026-11-08"),
        (WEEK, ["Support 2027\nWeek ending: 27 Dec"], None),
        (AMOUNT, ["Amount: 1.204", "Amount: 3,40"], "1204"),
        (AMOUNT, ["Amount: 1.204", "Amount: 3,40", "Amount: 3.40"], None),
        (WEEK, ["Support\nW/E 6 Sept\nSame week in 2025"], None),
        (AMOUNT, ["Amount: 1,204", "Amount: 1,500", "Amount: 3,40"], None),
        (AMOUNT, ["Amount: 1.204 €", "Amount: £3.40"], None),
    ],
)
def test_the_document_or_its_folder_settles_what_it_can(field, texts, value):
    assert in_folder(field, *texts) == value


def test_a_document_gets_only_the_hints_that_it_lacks():
    folder = [document("Week ending: 8 Nov 2026"), document("15/11/2026\nTax: 3,40")]
    assert hints_for([habits_of(each) for each in folder]) == [Hints(), Hints()]
