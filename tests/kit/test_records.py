from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pytest

from dabhand_kit.records.loading import load


def column(*cells, name="Value", **options):
    (found,) = load({"rows": [[name], *([cell] for cell in cells)], **options}).columns
    return found


@pytest.mark.parametrize(
    ("cells", "values", "format"),
    [
        (["£1,200.50", "(£3)"], [1200.5, -3], '"£"#,##0.00'),
        (["1.200 €", "3,5 €"], [1200, 3.5], '#,##0.0" €"'),
        (["12.5%", "-50%"], [0.125, -0.5], "0.0%"),
        ([1.125, 2], [1.125, 2], "#,##0.000"),
        (["２４．５０", "n/a", ""], [24.5, "n/a", None], "#,##0.00"),
        (["2025", "2026"], [2025, 2026], "0"),
        (["00123", "456"], ["00123", "456"], "General"),
        (["4111111111111111"], ["4111111111111111"], "General"),
        (["+447700900123"], ["+447700900123"], "General"),
        (["£5", "$5"], ["£5", "$5"], "General"),
        (["3/4/2026", "3/14/2026"], [date(2026, 3, 4), date(2026, 3, 14)], "d mmm yyyy"),
        (["2026-03-04T09:30:00Z"], [datetime(2026, 3, 4, 9, 30)], "d mmm yyyy hh:mm"),
        (["2:15 PM"], [time(14, 15)], "hh:mm"),
        (["TRUE", "false"], [True, False], "General"),
    ],
)
def test_a_column_gets_its_real_type_and_shows_as_it_was_written(cells, values, format):
    found = column(*cells)
    assert (found.values, found.format) == (values, format)


def test_what_could_be_read_in_two_ways_is_asked_about_and_what_is_left_out_is_noted():
    with pytest.raises(ValueError, match=r"1\.204 could have thousands.*`decimal_mark`"):
        column("1.204")
    with pytest.raises(ValueError, match=r"03/04/2026 could have.*`month_first`"):
        column("03/04/2026")
    assert column("1.204", decimal_mark=",").values == [1204]
    assert column("03/04/2026", month_first=True).values == [date(2026, 3, 4)]
    assert column("46083", name="Due date").values == [date(2026, 3, 2)]
    assert "totals leave out: ['about 3']" in column(1, 2, "about 3").note


def test_a_csv_file_and_a_workbook_that_was_never_calculated_give_the_same_rows(tmp_path):
    (tmp_path / "a.csv").write_bytes(
        "März\n\nOrt;Preis\nKöln;1,5\nUlm;3\nTotal;4,5".encode("cp1252")
    )
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet()
    for row in (["Ort", "Preis"], ["Köln", 1.5], ["Ulm", "=B2*2"], ["Total", "=SUM(B2:B3)"]):
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    for name in ("a.csv", "a.xlsx"):
        records = load(str(tmp_path / name))
        assert records.rows == [("Köln", Decimal("1.5")), ("Ulm", 3)]
        assert "total row" in records.notes[0]
