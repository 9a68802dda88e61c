from tests.harness.plays import SKILL
from tests.harness.samples import SETS, expected, word_text


def test_the_monthly_report_comes_out_right_on_the_back_end_that_is_named(server, chat, backend):
    right, run = expected("mixed"), chat.upload(SETS["mixed"]).run(SKILL, month="2026-11")
    assert run["outputs"] == {"weeks": right["weeks"], "totals": right["totals"]}
    (report,) = run["files"].values()
    assert f"{right['totals']['tickets']:,}" in word_text(report)
    assert server.get("/status")["sandbox"]["backend"] == backend
