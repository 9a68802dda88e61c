import pytest

from dabhand_kit.values import csv_rows


@pytest.mark.parametrize("mark", [";", "\t"])
def test_commas_in_sentences_do_not_outvote_the_delimiter(mark):
    text = "Report, support\nBusy, as ever\nSee below, thanks\nTickets;1,204\nEscalations;31\n"
    rows = csv_rows(text.replace(";", mark).encode())
    assert rows[2:] == [["See below, thanks"], ["Tickets", "1,204"], ["Escalations", "31"]]


def test_a_comma_and_a_space_still_part_cells_that_hold_semicolons():
    assert csv_rows(b"Id, Tags\n1, a;b\n2, c;d\n")[1] == ["1", "a;b"]
