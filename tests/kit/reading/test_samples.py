import json

import pytest

from tests.kit.reading.asking import DOUBT, ROOT, SKILL, found

DATA = ROOT / "tests/data/weekly-reports"


def weeks_in(folder):
    files = [path for path in folder.rglob("*.*") if not path.name.startswith("~$")]
    results = [found(path.read_bytes(), name=path.name) for path in files]
    return {result["week_ending"]: result for result in results if result}


def expected(name):
    return json.loads((DATA / f"{name}.expected.json").read_text())["weeks"]


@pytest.mark.parametrize(
    ("name", "folder"), [("tidy", SKILL / "examples/weekly-reports"), ("mixed", DATA / "mixed")]
)
def test_labelled_reports_are_read_exactly(name, folder):
    weeks = weeks_in(folder)
    for week in expected(name):
        assert week.keys() <= weeks[week["week_ending"]].keys()
        assert all(weeks[week["week_ending"]][key] == str(week[key]) for key in week)
        assert len(weeks[week["week_ending"]]["top_issues"]) == 3


def test_prose_gives_its_dates_and_leaves_its_figures_in_doubt():
    assert weeks_in(DATA / "prose") == {
        day: {"week_ending": day, "tickets": DOUBT, "escalations": DOUBT}
        for day in (week["week_ending"] for week in expected("prose"))
    }
