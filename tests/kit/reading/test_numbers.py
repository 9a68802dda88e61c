from decimal import Decimal

import pytest

from dabhand_kit.reading.numbers import AmbiguousNumber, NotANumber, decimal_mark_of, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1204", "1204"),
        ("1 204", "1204"),
        ("1\u202f204,50", "1204.5"),
        ("1'204.50", "1204.5"),
        ("1.204,50", "1204.5"),
        ("1,204,500", "1204500"),
        ("12,34,567", "1234567"),
        ("3,4", "3.4"),
        ("0,125", "0.125"),
        ("1234.567", "1234.567"),
        (".5", "0.5"),
        ("(35)", "-35"),
        ("($1,204.00)", "-1204"),
        ("£(35.50)", "-35.5"),
        ("35-", "-35"),
        ("−35", "-35"),
        ("-$5", "-5"),
        ("$-5", "-5"),
        ("£1,204", "1204"),
        ("1.204,50 €", "1204.5"),
        ("EUR 12", "12"),
        ("12 %", "12"),
        ("1.2k", "1200"),
        ("£1.2m", "1200000"),
        ("1,2 Mio. €", "1200000"),
        ("CHF 1'204.–", "1204"),
        ("USD $1,204.50", "1204.5"),
        ("1 204 Kč", "1204"),
        ("(35,50) €", "-35.5"),
        ("12 percent", "12"),
        ("1.5E+03", "1500"),
    ],
)
def test_a_number_is_read_as_people_write_it(text, value):
    assert read_number(text) == Decimal(value)


@pytest.mark.parametrize(
    "text", ["", "n/a", "NaN", "1,2,3", "12 34", "10-20", "09:30", "8.11.2026", "A12", "12 apples"]
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(NotANumber):
        read_number(text)


def test_three_digits_after_a_mark_need_something_to_settle_them():
    with pytest.raises(AmbiguousNumber, match=r"could mean 1\.204 or 1204"):
        read_number("1.204")
    assert read_number("1.204", ",") == read_number("1.204", whole=True) == 1204
    assert read_number("1.204", ".") == Decimal("1.204")


@pytest.mark.parametrize("text", ["1.2k", "3.4", "12%", "1.2E+03"])
def test_a_count_is_exact_and_whole(text):
    with pytest.raises(NotANumber):
        read_number(text, whole=True)


def test_other_numbers_show_the_decimal_mark_only_if_they_agree():
    assert decimal_mark_of(["1.204", "3,4", "text"]) == ","
    assert decimal_mark_of(["1.204", "12"]) is None
    assert decimal_mark_of(["3.4", "3,4"]) is None
