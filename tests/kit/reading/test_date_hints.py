from dataclasses import replace

import pytest

from dabhand_kit.reading.document import DateOrder
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.rules.find import find
from tests.kit.reading.asking import DOUBT, WEEKLY, found


@pytest.mark.parametrize(
    ("written", "name", "day"),
    [
        ("Friday 6th Nov", "2026-11-06.txt", "2026-11-06"),
        ("6 Nov", "weekly/support_20261106.txt", "2026-11-06"),
        ("28 Dec - 3 Jan", "from 28 December 2026.txt", "2027-01-03"),
        ("11/6/2026", "report_2026_11_06.txt", "2026-11-06"),
        ("06/11/2026", "6 Nov 2026.txt", "2026-11-06"),
        ("6 Nov", "2026-11-09.txt", DOUBT),
        ("6 Nov", "2026-11-06/report.txt", DOUBT),
        ("06/11/2026", "06-11-2026.txt", DOUBT),
        ("11/6/2026\nSent: 15/6/2026", "2026-11-06.txt", "2026-06-11"),
    ],
)
def test_a_full_date_in_the_name_settles_a_date_that_it_equals(written, name, day):
    assert found(f"Week ending: {written}", name=name)["week_ending"] == day


def test_a_documents_own_dates_outweigh_those_of_the_others():
    document = read_document(b"Week ending: 06/11/2026\nSent: 13/11/2026", "report.txt")
    hinted = replace(document, usual_orders=(DateOrder("/", month_first=True),))
    assert find(hinted, WEEKLY)["week_ending"].value == "2026-11-06"
