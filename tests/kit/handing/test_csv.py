import pytest

from dabhand_kit.handing import csv
from dabhand_kit.handing.survey import Filled, Filling

FILLING = Filling(
    {
        "{{f1}}": Filled("1,204.50", "number", "1204.50", ""),
        "{{f1:,.0f}}": Filled("1,205", "number", "1204.50", ",.0f"),
        "{{f2}}": Filled("-0.33", "number", "-0.3333333333333333333333333333", ""),
        "{{f2:.1%}}": Filled("-33.3%", "number", "-0.3333333333333333333333333333", ".1%"),
        "{{f3}}": Filled("8 November 2026", "date", "2026-11-08", ""),
        "{{f4}}": Filled('=cmd|"x", Zoë', "text", '=cmd|"x", Zoë', ""),
        "{{f5}}": Filled("Łódź", "text", "Łódź", ""),
    },
    "digest",
    {"a.txt": [("Amount: 1,204.50", "line 1")]},
    [],
)


@pytest.mark.parametrize(
    ("written", "filled", "encoding"),
    [
        ("a,b\n{{f1}},{{f3}}\n", "a,b\n1204.50,2026-11-08\n", "utf-8"),
        ("a,b\r\n{{f1:,.0f}},{{f2:.1%}}", "a,b\r\n1205,-33.3%", "utf-8-sig"),
        ('a,b\n"x\ny",Sum {{f1}}\n', 'a,b\n"x\ny","Sum 1,204.50"\n', "utf-8"),
        ("é;b\r\n2,5;{{f1}}\r\n", "é;b\r\n2,5;1204,50\r\n", "cp1252"),
        ("a;b\n2.5;{{f1}}\n", "a;b\n2.5;1204.50\n", "utf-8"),
        ('a,b\n"2,5",{{f1}}\n', 'a,b\n"2,5","1204,50"\n', "utf-8"),
        ("a\tb\n{{f4}}\t{{f2}}\n", 'a\tb\n"\'=cmd|""x"", Zoë"\t-0.333333333333333\n', "utf-16"),
        ('sep=|\n"a"|"b"\n"x"|"{{f1}}"\n', 'sep=|\n"a"|"b"\n"x"|"1204.50"\n', "utf-8"),
        ("Amount\n{{f1:,.0f}}\n", "Amount\n1205\n", "utf-8"),
    ],
)
def test_a_file_is_filled_in_its_own_dialect(written, filled, encoding):
    content = csv.fill(written.encode(encoding), FILLING)
    assert content == filled.encode(encoding)
    before, after = (csv.survey(one).passages for one in (written.encode(encoding), content))
    assert [one.at for one in before] == [one.at for one in after]


def test_a_name_that_its_encoding_lacks_is_not_lost():
    content = csv.fill("é,b\n{{f5}},1\n".encode("cp1252"), FILLING)
    assert content == "é,b\nŁódź,1\n".encode("utf-8-sig")


def test_each_number_has_its_value_row_and_heading():
    passages = csv.survey(b"No;Name;Sum\n1;Ann;1,2045E+03\n2;Bo;12%\n").passages
    numbers = [(p.value, p.row, p.column, p.at) for p in passages if p.value and not p.counted]
    assert numbers == [
        ("1204.5", ("Ann",), "Sum", {"row": 2, "column": 3}),
        ("0.12", ("Bo",), "Sum", {"row": 3, "column": 3}),
    ]
