"""Code that a model wrote for one month, rewritten as saving does and run for another."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from dabhand_kit.saved import python
from dabhand_kit.saved.calendar import spelt
from dabhand_kit.saved.dating import places_dated
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.picking import Picker
from dabhand_kit.saved.typed import Known, Typed

TODAY = date(2027, 6, 9)
DAYS = [date(2025, 1, 1) + timedelta(n) for n in range(1000)]
SPAN = "\nfound = f'{min(some)} {max(some)}'"


def saved(code, month="2026-11", shown=()):
    typed = Typed(Known(month, str(TODAY), "en", {}, {}, [], {}, {}, {}, [], [], [], shown))
    return python.rewritten(code, typed), typed.found


@pytest.fixture
def run(monkeypatch):
    def run(code, month):
        monkeypatch.setenv("GIVEN_month", month)
        names = {"days": DAYS, "date": date, "this_month": SimpleNamespace(Hours=11)}
        exec(code, names)
        return names["found"]

    return run


NEXT = """\
year, month = 2026, 12
end = date(year + 1, 1, 1) if month == 12 else date(year, month + 1, 1)
some = [d for d in days if date(year, month, 1) <= d < end]"""
BEFORE = """\
YEAR = 2026
MONTH = 11
if MONTH == 1:
    prev_year, prev_month = YEAR - 1, 12
else:
    prev_year, prev_month = YEAR, MONTH - 1
some = [d for d in days if d.year == prev_year and d.month == prev_month]"""


@pytest.mark.parametrize(
    ("then", "code", "span"),
    [
        ("2026-12", NEXT, "2027-01-01 2027-01-31"),
        ("2026-11", BEFORE, "2026-12-01 2026-12-31"),
        ("2026-11", "y, m = 2026, 11\nsome = [date(y, m, 1), date(y, m, 30)]", None),
        ("2026-11", "some = [date(2026, 11, n) for n in range(1, 31)]", None),
        ("2026-11", "m = '2026-11'\nsome = [f'{m}-01', f'{m}-30']", None),
        ("2026-11", "some = [d for d in days if d.year == 2026 and str(d)[5:7] == '11']", None),
        ("2026-11", "some = [d for d in days if d.year == 2026 and '-11-' in str(d)]", None),
        ("2026-11", "some = [d for d in days if d.strftime('%b-%y') == 'Nov-26']", None),
        ("2026-11", "some = [d for d in days if d.strftime('%m/%y') == '11/26']", None),
        ("2026-11", "some = [date(2026, m, 1) for m in range(1, 12)]", "2027-01-01 2027-01-01"),
        (
            "2026-11",
            "some = [d for d in days if (d.year == 2025) & (d.month == 11)]",
            "2026-01-01 2026-01-31",
        ),
        (
            "2026-11",
            "some = [d for d in days if (d.year == 2026) & (d.month == 10)]",
            "2026-12-01 2026-12-31",
        ),
    ],
)
def test_each_way_to_pick_days_picks_the_right_ones_in_january(run, then, code, span):
    new, found = saved(code + SPAN, then)

    assert run(new, "2027-01") == (span or "2027-01-01 2027-01-31")
    assert found.doubts == found.copied == []


def test_in_january_the_same_month_last_year_moves_too(run):
    assert run(saved("found = '2026-01'", "2027-01")[0], "2027-02") == "2026-02"


def test_a_daily_average_is_over_each_months_own_days(run):
    assert run(saved("total = 840\nfound = total / 30")[0], "2027-02") == 30


def test_a_number_that_only_stands_near_the_word_month_stays(run):
    code = "monthly_fee, per_month, months = 10, 9, 12\n"
    code += "found = monthly_fee, per_month, months, this_month.Hours > 10"

    assert run(saved(code)[0], "2027-01") == (10, 9, 12, True)


@pytest.mark.parametrize(
    "code",
    [
        "Y, M = 2026, 11\nsome = [d for d in days if (d.year == Y) & (d.month == M - 1)]",
        "ours = [d for d in days if d.year == 2026]\nnow = [d for d in ours if d.month == 11]\n"
        "some = [d for d in ours if d.month == 10]",
    ],
)
def test_code_that_knows_no_new_year_stops_in_january(run, code):
    new, found = saved(code + SPAN)

    assert found.doubts[0].startswith("It will stop in January,")
    assert run(new, "2027-02") == "2027-01-01 2027-01-31"
    with pytest.raises(SystemExit, match="does not allow for the new year"):
        run(new, "2027-01")


@pytest.mark.parametrize(
    ("code", "doubt"),
    [
        ("end = start + timedelta(days=30)", "The 30 in “timedelta(days=30)” stays 30"),
        ("ours = [row for row in rows if row[1] == 11]", "If it stands for the month,"),
        ("ours = weeks.tail(5)", "how many weeks the month has"),
        ("since = '2026-04-01'", "April 2026 moves along"),
        ("qtd = rows[rows.Sold >= '2026-10-01']", "October 2026 moves along"),
    ],
)
def test_what_may_be_of_that_month_is_pointed_out(code, doubt):
    assert doubt in "".join(saved(code)[1].doubts)


def test_small_results_that_were_typed_again_are_noticed():
    def found(code):
        return saved(code, shown=["11", "21", "45", "62"])[1]

    assert found("counts = {'North': 45, 'South': 62}").copied == ["45", "62"]
    assert "“[45, 62]” stays the same" in found("bar(teams, [45, 62])").doubts[0]
    assert "“degrees = 21” stays the same" in found("degrees = 21").doubts[0]
    assert not found("bins = [0, 45, 90]\nmonth = 11\ncolumn.width = 21").doubts


def test_sizes_and_orders_are_not_doubted():
    code = "font.size = Pt(11)\nxticks(rotation=30)\nfigure(figsize=(11, 5))\n"

    assert not saved(code + "weeks = sorted(rows, key=lambda row: row[0])")[1].doubts


@pytest.mark.parametrize(
    "code",
    [
        "per_week = total / 5",
        "n_weeks = 5",
        "ours = rows[rows.Week.isin([45, 46, 47, 48])]",
        f"so_far = {[f'2026-{n:02}' for n in range(1, 12)]}",
    ],
)
def test_weeks_and_months_that_were_counted_by_hand_cannot_be_repeated(code):
    assert saved(code)[1].copied


@pytest.mark.parametrize(
    "words", ["Across five weeks we took {n}.", "Weeks 45 to 48", "North sold the most, {n}."]
)
def test_words_that_fit_only_that_month_are_left_out(words):
    assert saved(f"add_paragraph(f'{words}')")[1].left_out == [words.replace("{n}", "…")]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("We spent {total} in all, up {change} from {before}.", ["We spent … in all."]),
        ("Spend rose by {change.named('Change in spend')}.", ["Change in spend: …."]),
        ("Software was the largest category, at {cats[0][1]}.", []),
        ("Software was the largest category, at {it.ref(label='Software')}.", []),
    ],
)
def test_a_figure_goes_with_its_sentence_unless_it_has_a_label_that_holds(words, left):
    assert saved(f'add_paragraph(f"{words}")')[1].repeated == left


def test_the_twelfth_of_november_is_no_day_in_december():
    table = b"Sold,Paid,Amount\n12/11/2026,30/11/2026,1\n25/11/2026,02/12/2026,2\n"

    assert places_dated(table, "sales.csv", "2026-11") == ["Sold", "Paid"]
    assert places_dated(table, "sales.csv", "2026-12") == ["Paid"]


def december(*paths):
    return Picker(paths, Months("2026-12", TODAY), lambda name: spelt(name, "2026-12", TODAY))


def test_a_document_is_found_by_its_name_wherever_it_is_listed():
    picker = december("refunds.csv", "sales.csv")

    assert [picker.one(x, False) for x in ("sales.csv", "costs.csv")] == ["sales.csv", None]


def test_another_months_document_never_stands_in():
    assert december("S/2026-11/sales.csv").one("⟦month⟧/sales.csv", True) is None
    assert december("Umsatz März.csv").one("Umsatz ⟦month_name_de⟧.csv", True) is None
    assert december("Dec/sales.csv", "Nov/sales.csv").one("⟦month⟧/sales.csv", True) == (
        "Dec/sales.csv"
    )
    years = december("2025/December/a.csv", "2026/December/a.csv", "2026/November/a.csv")
    assert december("1.txt", "2.txt", "a.csv").several(["⟦month⟧"], [".txt"]) == ["1.txt", "2.txt"]
    assert years.several(["⟦month_name⟧"], [".csv"]) == ["2026/December/a.csv"]
