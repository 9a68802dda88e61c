import pytest

from dabhand_kit.records.columns import headings_of
from dabhand_kit.records.finding import find_table
from dabhand_kit.records.zones import on_one_clock


def rows_kept(text):
    return list(find_table(line.split(",") for line in text.split("/")).row_numbers)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Team,N/a,1/b,2/North total,3/c,4/d,5/South total,9/Grand total,12", [2, 3, 5, 6]),
        ("Team,N/a,1/Subtotal,1/c,4/Gesamt,5", [2, 4]),
        ("Team,N/a,1/b,2/c,3/,6", [2, 3, 4]),
        ("Week,N,Rate/a,1,5%/b,2,7%/All weeks,3,6%", [2, 3]),
        ("Team,N,M/a,1,5/b,2,7/c,4,1/The company,7,13", [2, 3, 4]),
        ("Team,N,M/a,1,5/b,2,7/c,3,1/d,6,2", [2, 3, 4, 5]),
        ("Team,N/a,1/b,2/Total,3/Source: the help desk", [2, 3]),
        (",Sales so far/,Team,N/,a,1//,Exported on Monday", [3]),
        ("Team,N/,(EUR)/a,1", [3]),
        ("Supplier,N/a,1/Total Gas Ltd,1/b,2/Total Gas Ltd,9", [2, 3, 4, 5]),
        ("Team,N/a,1/b,2/,3", [2, 3, 4]),
        ("Team,N/a,1/b,2/South East,", [2, 3, 4]),
    ],
)
def test_totals_and_remarks_are_no_rows_but_what_only_looks_like_them_is(text, kept):
    assert rows_kept(text) == kept


def test_times_from_either_side_of_a_change_of_the_clocks_are_put_on_one():
    texts = ["2026-10-24T23:00:00+02:00", "2026-10-25T23:00+0100", "2026-10-26 08:00 +01:00", "-"]
    assert on_one_clock(texts) == [
        "2026-10-24 22:00:00",
        "2026-10-25 23:00:00",
        "2026-10-26 08:00:00",
        "-",
    ]


def test_sharepoints_escapes_are_undone_in_headings_but_half_a_character_is_not():
    table = find_table([["Due_x0020_date", "Sum_xD83D_"], ["a", "1"]])
    assert headings_of(table) == ["Due date", "Sum_xD83D_"]
