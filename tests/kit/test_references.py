from datetime import date
from decimal import Decimal

import pytest

from dabhand_kit.figures import Figure
from dabhand_kit.formulas import leaves
from dabhand_kit.references import render


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (Decimal(6224), "", "6,224"),
        (Decimal("1204.50"), "", "1,204.50"),
        (Decimal(1000) / 3, "", "333.33"),
        (Decimal(1) / 3000, "", "0.00033"),
        (Decimal(100) / Decimal("0.1"), "", "1,000"),
        (Decimal("2.5"), ",.0f", "3"),
        (Decimal(1204), ",d", "1,204"),
        (Decimal("0.0403"), ".1%", "4.0%"),
        (Decimal("-0.0001"), "+.1%", "+0.0%"),
        (Decimal("0.5"), "%", "50%"),
        (date(2026, 11, 1), "", "1 November 2026"),
        (date(2026, 11, 1), "short", "1 Nov"),
    ],
)
def test_a_value_is_written_as_people_expect(value, format, text):
    assert render(value, format) == text


def test_a_long_chain_of_additions_stays_one_exact_sum():
    total = sum(Figure(Decimal("0.1"), ["figure", f"f{n}"]) for n in range(1000))
    assert total.value == 100
    assert len(list(leaves(total.formula))) == 1000
