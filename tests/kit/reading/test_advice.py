import pytest

from tests.kit.reading.asking import findings


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Week ending: 11/6/2026", "with the month's name and the year."),
        ("Report for the week ending 6 November", "Add the year to the date."),
        ("Period: 1 to 30 November 2026", "make one report for each week."),
        ("Week ending: [date]", "if it is a blank template."),
        ("Tickets: about 400", "Replace it with the exact figure."),
        ("Tickets | 300 | 112", '"Tickets:" and then the exact figure.'),
        ("We had 412 tickets.", '"Tickets:" and then the exact figure.'),
        ("Top issues\n- Late: 35%\n- Lost: 20%", "or take it off the list."),
    ],
)
def test_a_doubt_ends_with_what_to_do(text, ending):
    assert next(iter(findings(text).values())).reason.endswith(ending)
