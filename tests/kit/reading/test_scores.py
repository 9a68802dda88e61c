import pytest

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.evidence import check
from dabhand_kit.reading.fields import Field
from tests.kit.reading.asking import DOUBT, found

SCORE = Field("score", "number", labels=("score (out of 5)",))
CALLS = Field("calls", "number", thousands=True)


@pytest.mark.parametrize(
    ("written", "value"),
    [("4.5/5", "4.5"), ("4 out of 5 (up 2%)", "4"), ("4/50", DOUBT), ("4/5/2026", DOUBT)],
)
def test_a_score_is_read_on_the_scale_that_its_label_names(written, value):
    assert found(f"Score: {written}", [SCORE]) == {"score": value}


def test_a_model_may_quote_a_score():
    document = Document("text", (Line("line 1", "They gave us 4.5/5."),))
    assert check(document, SCORE, "4.5", "gave us 4.5/5").value == "4.5"


@pytest.mark.parametrize(
    ("written", "value"), [("1,204", "1204"), ("13.5", "13.5"), ("1.204%", DOUBT)]
)
def test_thousands_settles_only_what_could_be_either(written, value):
    assert found(f"Calls: {written}", [CALLS]) == {"calls": value}
