from tests.harness import word
from tests.harness.samples import TIDY, word_lines


def test_the_form_takes_sections_fields_and_a_chart(tab, server):
    tab.open(server)
    tab.attach(sorted(TIDY.iterdir()))
    tab.send("Make the monthly report for November 2026")
    tab.press("More options")
    for section in ("Summary", "Trend"):
        tab.page.get_by_role("checkbox", name=section).check()
    tab.page.get_by_label("Further figures").fill("response time")
    tab.page.get_by_label("Chart", exact=True).select_option("Bar")
    tab.check_looks()
    tab.press("Run")

    report = tab.download()
    assert "Week by week" not in word_lines(report)
    assert word.chart_description(report).startswith("Bar chart")
    assert "Hours to first response: 4 Oct: 3.4" in word.chart_description(report)
